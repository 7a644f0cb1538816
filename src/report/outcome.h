/* The gated results that a report draws attention to, by kind. All are rows of `changes`. */
#pragma once

#include "records/changes.h"
#include "table/rows.h"

typedef struct {
    Rows *failing;                 /* failed, then over budget, then regressed */
    Rows *improved, *inconclusive; /* without the open regressions */
    Rows *missing;
    Rows *undecided; /* those of the inconclusive that may well be regressions */
    /* Open regressions that are not among the failing, the latest first. They have no verdict. */
    Rows *still_open;
    Rows *undirected; /* they have neither a verdict nor a direction */
    size_t unchanged; /* without the open regressions */

    Table *open_table, *undirected_table; /* hold the rows of `still_open` and `undirected` */
} Outcome;

/* Whether any result was judged. */
bool has_verdicts(const Dataset *results);

Outcome *outcome_new(const Dataset *results);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Every row of `changes`, with the open regressions as such: what fails first, and what is
 * unchanged last. Some of the rows belong to `outcome`. */
Rows *outcome_all_changes(const Outcome *outcome, const Dataset *results);

/* The gated changes with a detectable change, the largest first. Those that regressed or improved
 * are left out, since the change itself can look like noise. So are percentages: they often lie
 * near zero, where a point is a huge relative change. */
Rows *changes_by_noise(const Dataset *results);

/* The gated changes with this verdict. Those that were tested come first, and then the largest. */
Rows *changes_with_verdict(const Dataset *results, Verdict verdict);
