/* Plays a timeline through the judge, a run at a time, and scores the verdicts in hindsight.
 * docs/gate.md defines the scores. */
#pragma once

#include "compare/timeline.h"

enum {
    REPLAY_WARM_UP_RUNS = 16, /* the first runs, which are not scored */
    REPLAY_LATER_RUNS = 9,    /* those after an alarm, which tell whether it lasted */
    PLANTED_SIZES = 2,
};

/* How much worse the planted regressions make a result. */
extern const double planted_percents[PLANTED_SIZES];

typedef enum { OUTCOME_UNKNOWN, OUTCOME_LASTED, OUTCOME_FALSE } AlarmOutcome;

/* A run with gated results that regressed, and had not in the run before. */
typedef struct {
    const RunInfo *run;
    size_t results;
    const Metric *worst; /* the one that changed most */
    double change_pct;
    AlarmOutcome outcome;
} Alarm;

/* Counts of runs, unless they say otherwise. */
typedef struct {
    double runs, failed;
    double scored, lasting_alarms, false_alarms;
    double young, young_false_alarms; /* in the first week of histories begun afresh */
    double plants;                    /* of each size */
    double caught_at_once[PLANTED_SIZES], caught_by_third[PLANTED_SIZES];
} ReplayScore;

typedef struct {
    const Settings *settings;
    size_t last_runs; /* earlier runs are left out */
    int threads;
} ReplayOptions;

/* Appends to `alarms`, whose Alarms borrow from the timeline. */
ReplayScore replay_timeline(const Timeline *timeline, const ReplayOptions *options, GArray *alarms);

void replay_score_add(ReplayScore *total, const ReplayScore *score);
