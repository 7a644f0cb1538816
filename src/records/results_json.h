/* results.json: a run's description, its options, and every table with its schema. */
#pragma once

#include "records/job.h"

enum { RESULTS_FORMAT_VERSION = 1 };

/* How a file of a history begins; its format's version follows. */
#define HISTORY_SIGNATURE "# benchfolio history "

typedef struct {
    const RunInfo *run;
    Value *summary; /* the verdict and the headline numbers */
    Value *options;
    const GPtrArray *jobs; /* described only when there are several */
} ResultsHead;

void results_json_write(const ResultsHead *head, const Dataset *results, GString *out);

/* Whether `text` is the start of such a file. */
bool results_json_begins(const char *text);
