/* The part of `report` that looks at other runs: --baseline, --history and --junit. */
#pragma once

#include "pipeline/run.h"

typedef struct {
    GPtrArray *jobs;
    GPtrArray *baseline; /* jobs; or NULL */
    GArray *current;     /* MeasuredRun */
    Value *options;      /* of this command */
} Nightly;

/* Loads the PATHs and the baseline, compares, and leaves every table in the run's results.
 * NULL after a usage error. */
Nightly *nightly_prepare(Run *run);
void nightly_free(Nightly *nightly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Nightly, nightly_free)

/* Adds the run to the history and writes the JUnit file, as asked. False if either failed. */
bool nightly_record(const Nightly *nightly, const Run *run);
