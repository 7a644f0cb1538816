#include "pipeline/declared.h"

#include "figure/numbers.h"
#include "report/own_figures.h"
#include "store/results_file.h"

bool run_make_figures(Run *run) {
    if (run->figures) /* the report is being rendered a second time */
        return true;
    g_autoptr(GPtrArray) schemas = all_schemas();
    g_autoptr(DataSources) sources =
        sources_new(run->settings, run->figure_files, run->results, schemas);
    run->datasets = datasets_make(sources, run->diagnostics);
    run->figures = declared_figures_new(sources, run->diagnostics);
    bool ok = run->datasets && run->figures &&
              own_figures_check(run->settings, run->request->config != NULL, run->diagnostics) &&
              numbers_compute(sources, run->figures, run->results, run->diagnostics);
    g_ptr_array_set_size(run->figure_files, 0); /* they can be large */
    return ok;
}
