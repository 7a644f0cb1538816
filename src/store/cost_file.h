/* The largest parts of a stored run's totals, in a file beside the run's own. It is read only to
 * explain a change. docs/history.md gives the format. */
#pragma once

#include "costs/costs.h"
#include "store/run_file.h"

/* False, with nothing written, if no result has costs. */
bool cost_file_write(const StoredRun *run, const Rows *metrics, GString *out);

/* Appends a Metric with the series, unit, value and costs of each total, if the file is sound and
 * belongs to this run. */
void cost_file_read(const char *location, const RunInfo *run, const Settings *settings,
                    Table *totals);
