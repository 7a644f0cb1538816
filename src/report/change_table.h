/* The table and the lists in which reports show verdicts. */
#pragma once

#include "doc/document.h"
#include "report/change_groups.h"

typedef struct {
    const Document *document; /* whose commits the rows link to */
    const Dataset *results;
    bool fold;    /* results that moved together are one row, and no commits are shown */
    bool is_wide; /* it has a page to itself */
} ChangeTable;

void change_table_fill(Grid *grid, const Rows *changes, const ChangeTable *table);

/* The group's change, which for a sweep is a range; and the key by which links find the group. */
const char *change_group_text(const ChangeGroup *group);
const ResultKey *change_group_key(const ChangeGroup *group);

/* Where "and 7 more" leads in a single file; whole_tables_add knows the address of a page. */
#define ALL_CHANGES_LINK "#all-changes"

enum { LISTED_GROUPS = 6 };

/* "a · time; b · time; and 7 more": the titles of the first few groups of `changes`, which
 * are some of `all`. */
const char *change_titles(const Rows *changes, const Rows *all, const Dataset *results);

/* Adds an item such as "Missing (2): a; b." unless there are no changes. */
void change_list_add(Node *list, const char *lead, const Rows *changes, const Dataset *results);

/* Adds an item for each range of commits, with the regressions that came in it. */
void change_list_add_commits(Node *list, const Rows *changes, const Dataset *results,
                             const RunInfo *run);
