#include "pipeline/declared.h"

#include "figure/numbers.h"
#include "report/own_figures.h"
#include "store/results_file.h"

bool run_make_figures(Run *run) {
    if (run->figures) /* the report is being rendered a second time */
        return true;
    g_autoptr(GPtrArray) schemas = all_schemas();
    DataSources sources = {run->figure_files, run->results, schemas};
    run->figures = declared_figures_new(run->settings, &sources, run->diagnostics);
    bool ok =
        run->figures &&
        own_figures_check(run->settings, run->request->config != NULL, run->diagnostics) &&
        numbers_compute(run->settings, &sources, run->figures, run->results, run->diagnostics);
    g_ptr_array_set_size(run->figure_files->tables, 0); /* they can be large */
    return ok;
}
