/* Runs of a history as jobs, so that they can be reported on and compared with. */
#pragma once

#include "records/job.h"
#include "store/store.h"

typedef struct {
    const char *folder;
    const GArray *files; /* from store_list */
    const char *labels;
    /* An id; else the latest run of a commit, or up to a day or a time. NULL for the latest. */
    const char *name;
    const char *excluded; /* the id of a run to pass over; or NULL */
    const Settings *settings;
} StoredJobQuery;

/* False unless the name is a time, or a day, which stands for its last second. */
bool run_name_as_time(const char *name, gint64 *time);

/* Adds a job with the run's metrics and environment. False when there is no such run. */
bool stored_job_add(const StoredJobQuery *query, GPtrArray *jobs, Diagnostics *diagnostics);
