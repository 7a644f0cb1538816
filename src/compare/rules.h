/* What the `changes` settings say about each result. A glob matches a series id or a name. */
#pragma once

#include "compare/account.h"
#include "compare/timeline.h"
#include "stats/steps.h"

typedef struct Rules Rules;

/* Borrows the settings. Lookups change nothing, so threads may share the rules. */
Rules *rules_new(const Settings *settings);
void rules_free(Rules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rules, rules_free)

Threshold rules_threshold(const Rules *rules, const Metric *metric);

/* False for a result in changes.ignore, and for a metric that changes.metrics leaves out. */
bool rules_is_gated(const Rules *rules, const Metric *metric);

/* Whether it is in changes.ignore. A failure counts unless it is, whatever its metric. */
bool rules_is_ignored(const Rules *rules, const Metric *metric);

/* From changes.owners; NULL for none, and in an anonymous report. */
const char *rules_owner(const Rules *rules, const Metric *metric);

/* In the result's own unit; NaN when it has none. */
double rules_budget(const Rules *rules, const Metric *metric);

/* The `const Acceptance *` that name this result. */
GPtrArray *rules_acceptances(const Rules *rules, const Metric *metric);

/* Reports each glob and rename that has no effect on these results, which are `const Metric *`.
 * `changes` are their verdicts. */
void rules_report_unused(const Rules *rules, const GPtrArray *metrics, const Table *changes,
                         Diagnostics *diagnostics);
