#include "pipeline/flop_counts.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "input/flop_modules.h"
#include "records/kernels.h"

static GArray *distinct_sizes(const Rows *runs) {
    g_autoptr(GPtrArray) groups = rows_group(runs, "n");
    GArray *sizes = array_new(double);
    for (unsigned i = 0; i < groups->len; i++)
        array_push(sizes, &((const KernelRun *)rows_at(groups->pdata[i], 0))->n);
    return sizes;
}

/* `runs` are those of one variant on one architecture. */
static void run_module(Run *run, const char *folder, const Rows *runs) {
    const KernelRun *first = rows_at(runs, 0);
    const char *module = first->arch ? intern_printf("%s/%s.py", first->arch, first->variant)
                                     : intern_printf("%s.py", first->variant);
    Place place = {intern_printf("%s/%s", path_part(folder, 0), module), 0};
    g_autofree char *path = g_build_filename(folder, module, NULL);
    if (g_str_has_prefix(module, "../") || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        diag_note(run->diagnostics, "no-module", place, "there is no module for %s",
                  first->variant);
        return;
    }
    FlopCall call = {folder, module, setting_number(run->settings, "roofline.n_obs"),
                     setting_number(run->settings, "roofline.module_timeout_s")};
    g_autoptr(GArray) sizes = distinct_sizes(runs);
    g_autoptr(GArray) counts = array_new(double);
    FlopFault fault = flop_module_run(&call, sizes, counts);
    if (fault.problem) {
        diag_warn(run->diagnostics, "module-failed", (Place){place.path, fault.line},
                  "the module of %s gave no flop counts: %s", first->variant, fault.problem);
        return;
    }
    for (unsigned i = 0; i < sizes->len; i++)
        dataset_append_copy(run->records, &flop_counts_schema,
                            &(FlopCount){first->variant, first->arch, doubles(sizes)[i],
                                         doubles(counts)[i], 1, place});
}

void flop_counts_gather(Run *run, const char *given) {
    g_autofree char *folder = path_resolve(given);
    if (!folder || !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        diag_usage(run->diagnostics, "usage", NOWHERE, "--run-flopcounts: %s is not a folder",
                   given);
        return;
    }
    /* Hints that point to this flag would now mislead. */
    g_array_set_size(dataset_table(run->records, &flop_modules_schema)->rows, 0);
    g_autoptr(Rows) runs =
        rows_keep_text(rows_in(run->records, &kernel_runs_schema), "scope", NULL);
    g_autoptr(GPtrArray) variants = rows_group(rows_sort(runs, "arch variant n"), "arch variant");
    for (unsigned i = 0; i < variants->len; i++)
        run_module(run, folder, variants->pdata[i]);
}
