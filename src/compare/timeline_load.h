/* Reads a history into timelines. */
#pragma once

#include "compare/timeline.h"

/* The past of one run: the stored runs with its labels that came before it. */
typedef struct {
    const StoredRun *run;
    const char *last_id; /* of a run after which the past is cut off; or NULL */
} PastOfRun;

/* The timelines of a history, in the order of their labels, with changes.rename applied. `wanted`
 * holds a PastOfRun for each set of labels to load. With NULL, every run is loaded. */
GPtrArray *timelines_load(const char *folder, const GArray *wanted, const Settings *settings,
                          int threads, Diagnostics *diagnostics);
