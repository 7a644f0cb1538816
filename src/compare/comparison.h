/* What is to be compared with what. */
#pragma once

#include "compare/timeline.h"
#include "records/job.h"
#include "store/measured_run.h"

typedef struct {
    const GArray *current;     /* MeasuredRun */
    const GPtrArray *baseline; /* jobs; or NULL */
    const char *baseline_path; /* as it was given; NULL for a run of the history */
    const char *history;       /* a folder; or NULL */
    bool is_pull_request;      /* the baseline, or else the latest run, is then its base */
    bool is_of_stored_runs;    /* the current runs and the baseline are both in the history */
    bool expects_all_jobs;    /* the current runs are a night's jobs, of which some may be absent */
    const RunInfo *selection; /* without current runs: the labels that a timeline must have */
    const gint64 *since;      /* without current runs: the start of a digest; or NULL */
    const Settings *settings;
    int threads;
} Comparison;
