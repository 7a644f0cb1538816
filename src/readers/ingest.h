/* From PATHs to records: finds the files, and lets a reader take each. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

/* Fills `records` and the `inputs` table of `results`, in the same order for any number of threads.
 * `figure_tables`, unless it is NULL, gains a TypedTable for each file that a figure names. With
 * `only_figure_data`, no other file is read. */
void ingest(const GPtrArray *paths, const Settings *settings, int threads, bool only_figure_data,
            Dataset *records, GPtrArray *figure_tables, Dataset *results, Diagnostics *diagnostics);
