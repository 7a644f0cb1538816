/* Python modules that count flops are only noticed here, so that a hint can point to them. */
#include "base/intern.h"
#include "readers/reader.h"
#include "records/kernels.h"

#include <string.h>

static bool probe(Source *source) {
    return g_str_has_suffix(source->name, ".py") && source_head_has(source, "def total(") &&
           source_head_has(source, "n_p");
}

static void notice(Source *source, Dataset *records) {
    FlopModule *module = dataset_append(records, &flop_modules_schema);
    module->variant = intern_n(source->name, strlen(source->name) - strlen(".py"));
    module->path = source->path;
    source->passed = "a flop-count module, which only --run-flopcounts runs";
}

const Reader flop_module_reader = {
    .name = "flop-module",
    .description = "Python flop-count modules, which only --run-flopcounts runs",
    .command = "you, as flopcounts/ARCH/VARIANT.py",
    .probe = probe,
    .read = notice,
    .reads_code = true,
};
