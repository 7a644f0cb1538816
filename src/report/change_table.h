/* Selections of the verdicts, and the table in which reports show them. */
#pragma once

#include "doc/document.h"
#include "records/changes.h"

/* The gated changes with this verdict. Those that were tested come first, and then the largest. */
Rows *changes_with_verdict(const Dataset *results, Verdict verdict);

/* What fails the gate by its value, in the order of a report: failed, over budget and regressed. */
Rows *changes_that_fail(const Dataset *results);

/* The gated open regressions that this run's verdicts do not list already, the latest first. They
 * are rows of `changes` without a verdict. */
Table *changes_still_open(const Dataset *results);

/* The table undirected_changes as rows of `changes` without a verdict or a direction. */
Table *changes_without_direction(const Dataset *results);

typedef struct {
    const Document *document; /* whose sections the rows link to */
    const Dataset *results;
    bool fold; /* results that moved together are one row, and no commits are shown */
} ChangeTable;

void change_table_fill(Grid *grid, const Rows *changes, const ChangeTable *table);

/* Adds an item such as "Missing (2): a; b." unless there are no changes. */
void change_list_add(Node *list, const char *lead, const Rows *changes, const Dataset *results);

/* Adds an item for each range of commits, with the regressions that came in it. */
void change_list_add_commits(Node *list, const Rows *changes, const Dataset *results,
                             const RunInfo *run);
