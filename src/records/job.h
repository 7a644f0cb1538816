/* A job is one computation's results. A report has one, or several when stored ones are merged. */
#pragma once

#include "base/value.h"
#include "records/run_info.h"
#include "table/table.h"

typedef struct {
    const char *name; /* tells it from the report's other jobs */
    const char *path; /* of the results.json that it came from; NULL if computed now */
    RunInfo info;
    Value *options; /* those in force when it was computed, by section */
    Dataset *results;
} Job;

/* An array that frees its jobs. */
GPtrArray *jobs_new(void);

/* Adds a job that takes over `options` and `results`. */
Job *jobs_add(GPtrArray *jobs, const RunInfo *info, Value *options, Dataset *results);

/* Names each job by its labels, or else by its run id or file, and sorts them by name. */
void jobs_name(GPtrArray *jobs);

/* Appends every job's rows to `all`, each with its job's name. */
void jobs_merge(const GPtrArray *jobs, Dataset *all);
