/* From PATHs to records: finds the files, and lets a reader take each. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

/* Fills `records` and the `inputs` table of `results`, in the same order for any number of threads.
 * With `only_figure_data`, files are read only as the plain tables that figures name. */
void ingest(const GPtrArray *paths, const Settings *settings, int threads, bool only_figure_data,
            Dataset *records, Dataset *results, Diagnostics *diagnostics);
