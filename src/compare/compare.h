/* Compares a report's jobs with a baseline and a history, over the `metrics` table alone. */
#pragma once

#include "compare/timeline.h"
#include "records/job.h"
#include "store/measured_run.h"

typedef struct {
    const GArray *tonight;
    const GPtrArray *baseline; /* jobs; or NULL */
    const char *history;       /* a folder; or NULL */
    const Settings *settings;
    int threads;
} Comparison;

/* Fills the tables of records/changes.h. With no runs tonight, only the history's trends. */
void compare(const Comparison *comparison, Dataset *results, Diagnostics *diagnostics);

/* The baseline's job for one with these labels: the one labelled alike, or the only one that can
 * be meant. NULL when there is none. */
const Job *baseline_job_for(const GPtrArray *baseline, const char *labels, bool is_only_run);
