/* The steps by which a timeline grows, which its loader shares with timeline_append. */
#pragma once

#include "compare/timeline.h"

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
