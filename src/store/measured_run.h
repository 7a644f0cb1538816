/* A run with its tracked results: tonight's, a baseline's, or one that is being imported. */
#pragma once

#include "store/run_file.h"

typedef struct {
    StoredRun run;
    Table *metrics;
} MeasuredRun;

/* A GArray of MeasuredRun that frees their tables. */
GArray *measured_runs_new(void);

/* The jobs that share a set of labels are one run. A run without an id gets its default one. */
GArray *measured_runs_of(const GPtrArray *jobs);
