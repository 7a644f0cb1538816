#include "pipeline/flop_counts.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "input/flop_modules.h"
#include "records/kernels.h"
#include "table/rows.h"

typedef struct {
    const char *folder;
    const Settings *settings;
    Dataset *records;
    Diagnostics *diagnostics;
} FlopCounter;

static GArray *distinct_sizes(const Rows *runs) {
    g_autoptr(GPtrArray) groups = rows_group(runs, "n");
    GArray *sizes = array_new(double);
    for (unsigned i = 0; i < groups->len; i++)
        array_push(sizes, &((const KernelRun *)rows_at(groups->pdata[i], 0))->n);
    return sizes;
}

/* `runs` are those of one variant on one architecture. */
static void run_module(const FlopCounter *counter, const Rows *runs) {
    const char *folder = counter->folder;
    const KernelRun *first = rows_at(runs, 0);
    const char *module = first->arch ? intern_printf("%s/%s.py", first->arch, first->variant)
                                     : intern_printf("%s.py", first->variant);
    Place place = {intern_printf("%s/%s", path_part(folder, 0), module), 0};
    g_autofree char *path = g_build_filename(folder, module, NULL);
    if (g_str_has_prefix(module, "../") || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        diag_note(counter->diagnostics, "no-module", place, "there is no module for %s",
                  first->variant);
        return;
    }
    FlopCall call = {.folder = folder,
                     .module = module,
                     .n_obs = setting_number(counter->settings, "roofline.n_obs"),
                     .timeout_s = setting_number(counter->settings, "roofline.module_timeout_s")};
    g_autoptr(GArray) sizes = distinct_sizes(runs);
    g_autoptr(GArray) counts = array_new(double);
    FlopFault fault = flop_module_run(&call, sizes, counts);
    if (fault.problem) {
        diag_warn(counter->diagnostics, "module-failed", (Place){place.path, fault.line},
                  "the module of %s gave no flop counts: %s", first->variant, fault.problem);
        return;
    }
    for (unsigned i = 0; i < sizes->len; i++)
        dataset_append_copy(counter->records, &flop_counts_schema,
                            &(FlopCount){.variant = first->variant,
                                         .arch = first->arch,
                                         .n = doubles(sizes)[i],
                                         .flops = doubles(counts)[i],
                                         .from_module = 1,
                                         .place = place});
}

void flop_counts_gather(const char *given, const Settings *settings, Dataset *records,
                        Diagnostics *diagnostics) {
    g_autofree char *folder = path_resolve(given);
    if (!folder || !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        diag_usage(diagnostics, "usage", NOWHERE, "--run-flopcounts: %s is not a folder", given);
        return;
    }
    /* These rows only give hints to use --run-flopcounts. */
    g_array_set_size(dataset_table(records, &flop_modules_schema)->rows, 0);
    g_autoptr(Rows) runs = rows_keep_text(rows_in(records, &kernel_runs_schema), "scope", NULL);
    g_autoptr(GPtrArray) variants = rows_group(rows_sort(runs, "arch variant n"), "arch variant");
    FlopCounter counter = {
        .folder = folder, .settings = settings, .records = records, .diagnostics = diagnostics};
    for (unsigned i = 0; i < variants->len; i++)
        run_module(&counter, variants->pdata[i]);
}
