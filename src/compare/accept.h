/* Where the entries of changes.accept fall on a timeline. */
#pragma once

#include "compare/rules.h"

typedef struct {
    size_t run; /* the first that shows the change */
    const Acceptance *acceptance;
} AcceptedStep;

/* The AcceptedSteps of one result among `runs`, which are StoredRuns, the earliest first. */
GArray *accepted_steps(const Rules *rules, const GArray *runs, const Metric *metric);
