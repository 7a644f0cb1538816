/* Runs of a history as jobs, so that they can be reported on and compared with. */
#pragma once

#include "records/job.h"
#include "store/store.h"

typedef struct {
    const char *folder;
    const GArray *files; /* from store_list */
    const char *labels;
    /* An id; else a commit, a day or a time, which mean the latest run that fits. NULL for any. */
    const char *name;
    const char *excluded; /* the id of a run to pass over; or NULL */
    const Settings *settings;
} StoredJobQuery;

/* Adds a job with the run's metrics and environment. False when there is no such run. */
bool stored_job_add(const StoredJobQuery *query, GPtrArray *jobs, Diagnostics *diagnostics);
