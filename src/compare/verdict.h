/* Turns one run's results and their past into rows of `changes`, through the judge. */
#pragma once

#include "base/settings.h"
#include "compare/judge.h"
#include "records/changes.h"
#include "records/metrics.h"

/* One series. Either side may be absent, which makes it new or missing. */
typedef struct {
    const char *labels;
    const Metric *current;
    const Metric *previous; /* in the baseline, or else in the last run that had it */
    bool is_baseline;       /* `previous` was chosen by the user */
    GArray *past;           /* double: a value for each earlier run, oldest first; NaN for a gap */
} Case;

/* changes.alpha and changes.confirm. */
JudgeOptions judge_options_of(const Settings *settings);

/* Appends one row for each case, in order. Neighbours with equal labels are judged together. */
void judge_cases(const Case *cases, size_t count, const Settings *settings, Table *changes);
