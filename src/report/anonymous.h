/* --anonymous: takes whatever could name a person, a machine or a repository out of the results,
 * before any writer sees them. */
#pragma once

#include "records/job.h"

typedef struct {
    RunInfo *run;
    Dataset *results;
    Value *options;
    const GPtrArray *jobs;
    const GPtrArray *baseline; /* jobs; or NULL */
} Identified;

/* Each value of a column marked `identifies` gets a neutral name, the same wherever it occurs.
 * In other text, absolute paths, addresses and this machine's host and user names are masked. */
void anonymise(const Identified *report);
