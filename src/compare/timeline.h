/* The runs that share one set of labels, in order, and each series' values along them. */
#pragma once

#include "store/store.h"

typedef struct {
    Metric latest;   /* as the last run that had it gave it */
    size_t last_run; /* that run's index */
    GArray *values;  /* double, one a run; NaN where it is missing or failed */
} Track;

typedef struct {
    const char *labels;
    GArray *runs;       /* StoredRun */
    GPtrArray *tracks;  /* Track, in the order of their series ids */
    GHashTable *by_key; /* see series_key */
} Timeline;

/* One result in two units is two series, which cannot be compared. Interned. */
const char *series_key(const Metric *metric);

/* The timelines of a history, in the order of their labels, with changes.rename applied.
 * `current` holds a StoredRun for each set of labels that is wanted; only the runs before each
 * are loaded, and never that run itself. With NULL, every run is. */
GPtrArray *timelines_load(const char *folder, const GArray *current, const Settings *settings,
                          Diagnostics *diagnostics);

Timeline *timelines_find(const GPtrArray *timelines, const char *labels);

/* Adds a run at the end. */
void timeline_append(Timeline *timeline, const StoredRun *run, const Rows *metrics);

/* A track's values without its gaps; with `runs`, also each one's run, as size_t. */
GArray *track_values(const Track *track, GArray *runs);
