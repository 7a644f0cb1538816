/* The runs that share one set of labels, in order, and each series' values along them. */
#pragma once

#include "base/keyed.h"
#include "compare/account.h"
#include "store/store.h"

/* Fewer values cannot tell a series' noise. */
enum { FEW_VALUES = 8 };

/* Where a series' imported means give way to medians. */
typedef struct {
    bool is_due; /* its values so far are such means */
    size_t run;  /* the first with a median; 0 for none */
    double mean; /* of that run's samples; NaN without any */
} Changeover;

/* One series. Its id may change along the way; see compare/match.h. */
typedef struct {
    Metric latest;              /* as the last run that had it gave it */
    size_t first_run, last_run; /* indices of the first and the last run that had it */
    GArray *values;             /* double, from the first run to the last; see track_value */
    Account *account;           /* once the timeline is settled; see compare/settle.h */
    GArray *failures;           /* size_t: the stored runs in which it failed; or NULL */
    GPtrArray *few_rows;        /* each value's stored row, while they are few; else NULL */

    const Metric *predecessor; /* the result whose past it has; see compare/gained_files.h */
    Changeover changeover;
    GString *stored_row; /* only while loading: the text that `latest` comes from */
} Track;

typedef struct {
    const char *labels;
    GArray *runs;           /* StoredRun */
    GPtrArray *tracks;      /* Track, in the order of their series ids */
    GHashTable *by_key;     /* the series_key of its latest id, to a Track */
    GHashTable *by_any_key; /* the same for every id that it has had */
    Keyed *by_family;       /* the Tracks, by match_family */
    Accounts *accounts;     /* of the tracks, once it is settled */
} Timeline;

Timeline *timelines_find(const GPtrArray *timelines, const char *labels);

static inline const StoredRun *timeline_run(const Timeline *timeline, size_t index) {
    return &g_array_index(timeline->runs, StoredRun, index);
}

/* Its index among the runs before the last; SIZE_MAX if it is none of them, or either is NULL. */
size_t timeline_find_run(const Timeline *timeline, const RunInfo *run);

/* The Track that each of a new run's results continues, or NULL. `diagnostics` may be NULL. */
GPtrArray *timeline_match(const Timeline *timeline, const Rows *metrics, Diagnostics *diagnostics);

/* Adds a run at the end. `tracks` are from timeline_match; their gaps get the new tracks. */
void timeline_append(Timeline *timeline, const StoredRun *run, const Rows *metrics,
                     GPtrArray *tracks);

/* In words, how the environment differs between two of `runs`, which are StoredRuns; or NULL. What
 * the earlier run did not record is taken from those before it. */
const char *runs_environment_change_between(const GArray *runs, size_t earlier, size_t later);

/* The same between a run and the one before it. */
const char *runs_environment_change(const GArray *runs, size_t run);

/* Where a step came. Any part may be NULL. */
typedef struct {
    const char *last_good, *first_bad; /* commits */
    const char *environment_change;
} Onset;

Onset onset_of(const Timeline *timeline, const Step *step);

/* NaN where the run lacks the result, or it failed. */
static inline double track_value(const Track *track, size_t run) {
    bool is_within = run >= track->first_run && run - track->first_run < track->values->len;
    return is_within ? doubles(track->values)[run - track->first_run] : NAN;
}

bool track_failed_in(const Track *track, size_t run);

/* A track's values without its gaps; with `runs`, also each one's run, as size_t. */
GArray *track_values(const Track *track, GArray *runs);

/* The steps by which a timeline grows, for its loader. */

Timeline *timeline_new(const char *labels);
void timeline_free(Timeline *timeline);

/* The tracks that any of `metrics` could continue. */
GPtrArray *candidates_for(const Timeline *timeline, const Rows *metrics);

/* For each of the `metrics` of `run`, the candidate that it continues, or NULL. */
GPtrArray *match_tracks(const GPtrArray *candidates, size_t run, const Rows *metrics,
                        Diagnostics *diagnostics);

/* Makes `metric` the latest of `track`, or of a new track that starts at `run`. */
Track *continue_track(Timeline *timeline, Track *track, const Metric *metric, size_t run);

/* If a run gives a track several values, the first is kept. */
void track_set(Track *track, size_t run, double value);

/* Ends a track's imported means, if `metric`, its result in `run`, is the first median. */
void note_changeover(Track *track, size_t run, const Metric *metric);

void timeline_sort_tracks(Timeline *timeline);
