/* Gives the tracks of a timeline their accounts, by the `changes` settings. */
#pragma once

#include "compare/rules.h"

/* Where the entries of changes.accept for one result fall among `runs`, which are StoredRuns: its
 * AcceptedRuns, the earliest first. */
GArray *accepted_runs(const Rules *rules, const GArray *runs, const Metric *metric);

/* The given part of a track's account, over all its runs. `runs` are the timeline's. A result
 * without a direction is taken as if lower were better. */
Account account_of_track(const Track *track, const Rules *rules, const GArray *runs);

/* The `nights` of accounts_new for these StoredRuns, as a GArray of size_t. */
GArray *nights_of(const GArray *runs);

/* Once the timeline has its last run. */
void timeline_settle(Timeline *timeline, const Rules *rules, bool ends_in_trial, int threads);
