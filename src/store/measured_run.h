/* A run with its tracked results: the current one, a baseline, or one that is being imported. */
#pragma once

#include "store/run_file.h"

/* The `source` of a result that several jobs of a run have. It matches by its id alone. */
#define SHARED_BY_JOBS "(one of several jobs)"

/* That of an imported mean, of a harness from whose own files the median is taken. */
#define IMPORTED_MEAN "(an imported mean)"

typedef struct {
    StoredRun run;
    Table *metrics;
    GPtrArray *originals; /* for a run made of jobs: the job's own Metric for each row */
    GPtrArray *owners;    /* likewise, the job's results */
} MeasuredRun;

/* A GArray of MeasuredRun that frees their tables. */
GArray *measured_runs_new(void);

/* Appends a run that has no results yet. The result is valid until the array grows again. */
MeasuredRun *measured_runs_add(GArray *runs, const RunInfo *info, double order);

/* The run with these labels, or NULL. */
MeasuredRun *measured_runs_find(const GArray *runs, const char *labels);

/* The jobs that share a set of labels are one run. A run without an id gets its default one. */
GArray *measured_runs_of(const GPtrArray *jobs);
