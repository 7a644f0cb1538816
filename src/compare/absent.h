/* The results and the jobs that earlier nights had, and that the last run lacks. */
#pragma once

#include "compare/case.h"
#include "compare/rules.h"
#include "store/measured_run.h"

/* Adds a Case for each track that a settled timeline's last run lacks, while it counts as missing.
 */
void absent_results_add(const Timeline *timeline, const Rules *rules, GArray *cases);

/* A set of labels that was recorded in one go with one of the current runs' until lately. */
typedef struct {
    const char *labels;
    size_t nights; /* for which it has been absent, the current one included */
} AbsentJob;

/* The AbsentJobs beside the `current` MeasuredRuns. `files` are from store_list. */
GArray *absent_jobs_find(const GArray *files, const GArray *current);
