/* results.json: a run's description, its options, and every table with its schema. */
#pragma once

#include "base/files.h"
#include "base/settings.h"
#include "records/job.h"

enum { RESULTS_FORMAT_VERSION = 1 };

typedef struct {
    const RunInfo *run;
    Value *summary; /* the verdict and the headline numbers */
    Value *options;
    const GPtrArray *jobs; /* described only when there are several */
    int threads;           /* that may write long lists; 0 means 1 */
} ResultsHead;

void results_file_write(const ResultsHead *head, const Dataset *results, TextOutput *output);

/* Whether the file at `location` starts as one that benchfolio wrote. */
bool is_results_file(const char *location, const Settings *settings);

/* Adds the file's jobs to `jobs`. A damaged file, or one of a later format, is an error. */
bool results_file_read(const char *location, const Settings *settings, GPtrArray *jobs,
                       Diagnostics *diagnostics);

/* Every table that a run can have, in the order of a report, as `const Schema *`. */
GPtrArray *all_schemas(void);
