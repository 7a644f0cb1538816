/* Sets each result of one run beside its earlier value, in a baseline or a history. */
#pragma once

#include "compare/case.h"
#include "compare/comparison.h"
#include "compare/rules.h"
#include "store/measured_run.h"

/* One current run, and what it is compared with. */
typedef struct {
    const Comparison *comparison;
    const Rules *rules;
    const MeasuredRun *current;     /* NULL for a baseline's machine that has no run now */
    const MeasuredRun *baseline;    /* or NULL */
    Timeline *timeline;             /* or NULL */
    const GPtrArray *whole_history; /* its timelines, if both runs are stored; else NULL */
    size_t absent_nights;           /* of a machine that has no run now; 0 if not known */
    Diagnostics *diagnostics;
} RunComparison;

/* The Cases: those of the current run in its order, and then the missing ones. The current run is
 * appended to its timeline, which is then settled. */
GArray *cases_of(const RunComparison *pair);

/* Warns if as many results are new as have just vanished, since they were probably renamed. */
void suggest_rename(const GArray *cases, Diagnostics *diagnostics);
