/* Turns one run's results and their past into verdicts, through the judge. */
#pragma once

#include "compare/judge.h"
#include "compare/rules.h"

/* One series. Either side may be absent, which makes it new or missing. */
typedef struct {
    const Metric *current;
    const Metric *previous; /* in the baseline, or else in the last run that had it */
    PreviousKind previous_kind;
    const Track *track; /* or NULL */
} Case;

typedef struct {
    const char *labels;
    const GArray *cases; /* Case */
    /* StoredRun: the first runs of the tracks' timeline that count as the past, then this one. */
    const GArray *runs;
    const RunInfo *baseline; /* or NULL */
    bool is_pull_request;
    const Settings *settings;
    const Rules *rules;
    int threads;
} RunToJudge;

/* changes.alpha and changes.confirm. */
JudgeOptions judge_options_of(const Settings *settings);

/* JudgeOptions.nights for these StoredRuns, as a GArray of size_t. */
GArray *nights_of(const GArray *runs);

/* Appends to the tables changes, undirected_changes and open_regressions. */
void add_verdicts(const RunToJudge *run, Dataset *results);
