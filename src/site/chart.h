/* A result's history as a chart, and as data for the page's script and for its CSV. */
#pragma once

#include "doc/chart.h"
#include "site/site.h"

void result_fill_chart(Chart *chart, const Site *site, const SiteResult *result);

/* The chart's values, bands and marks as JSON for site.js, with the night (size_t) of each row of
 * the page's table. The caller frees it. */
char *result_chart_data(const Chart *chart, const SiteResult *result, const GArray *listed_nights);

/* JSON that is safe within a script element. */
void append_script_json(GString *out, Value *value);

/* Writes runs.js: the runs, which the data of all results refers to. Returns a stamp of its
 * content, by which a page knows that it has loaded the file that it was written with. */
const char *site_runs_script(const Site *site, GString *out);

/* The cells that open each run's row in every result's CSV, by machine and run. */
typedef struct RunCells RunCells;
RunCells *run_cells_new(const Site *site);
void run_cells_free(RunCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunCells, run_cells_free)

void result_write_csv(const RunCells *cells, const SiteResult *result, GString *out);

/* The prefixes of a unit that has them, for a script whose values are multiples of `unit_size`. */
void add_unit_scales(Value *list, const char *unit, double unit_size);
