/* Compares a report's jobs with a baseline and a history, over the `metrics` table alone. */
#pragma once

#include "compare/comparison.h"

/* Fills the tables of records/changes.h, and sets `in_baseline` in the current jobs' metrics. With
 * no current runs, only the history's trends. */
void compare(const Comparison *comparison, Dataset *results, Diagnostics *diagnostics);

/* The baseline's job for one with these labels: the one labelled alike, or the only one that can
 * be meant. NULL when there is none. */
const Job *baseline_job_for(const GPtrArray *baseline, const char *labels, bool is_only_run);
