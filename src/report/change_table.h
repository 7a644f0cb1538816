/* The table and the lists in which reports show verdicts. */
#pragma once

#include "doc/document.h"
#include "records/changes.h"

typedef struct {
    const Document *document; /* whose sections the rows link to */
    const Dataset *results;
    bool fold; /* results that moved together are one row, and no commits are shown */
} ChangeTable;

void change_table_fill(Grid *grid, const Rows *changes, const ChangeTable *table);

enum { LISTED_GROUPS = 6 };

/* "a · time; b · time; and 7 more": the titles of the first few groups. */
const char *change_titles(const Rows *changes, const Dataset *results);

/* Adds an item such as "Missing (2): a; b." unless there are no changes. */
void change_list_add(Node *list, const char *lead, const Rows *changes, const Dataset *results);

/* Adds an item for each range of commits, with the regressions that came in it. */
void change_list_add_commits(Node *list, const Rows *changes, const Dataset *results,
                             const RunInfo *run);
