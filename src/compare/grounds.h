/* The tables that say what a run's verdicts rest on: its baseline, and the accepted changes. */
#pragma once

#include "compare/cases.h"

void add_baseline_row(const RunComparison *pair, Dataset *results);

/* An entry of changes.accept is listed once, with the number of results that it applies to. */
void add_accepted_changes(const RunComparison *pair, Dataset *results);

/* Warns of each entry for one of `metrics` that was not listed, as no run measured its commit. */
void warn_of_unknown_commits(const Rules *rules, const GPtrArray *metrics, const Dataset *results,
                             Diagnostics *diagnostics);
