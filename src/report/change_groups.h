/* Folds the changes that belong together, so that each group can be one row of a table. */
#pragma once

#include "records/changes.h"
#include "table/rows.h"

typedef struct {
    const Change *largest;
    Rows *members;
    const char *name;       /* such as "BM_Sort/8 to 4096" */
    GPtrArray *metrics;     /* the ids of those that moved */
    double smallest_pct;    /* the change of the member that moved least */
    bool has_several_names; /* so that it has no one value */
} ChangeGroup;

/* ChangeGroups in the order of their first members. Changes of one verdict belong together if they
 * are three or more sizes of one sweep, or metrics of one result that moved equally far. With
 * `fold` false, each is alone. */
GArray *change_groups_of(const Rows *changes, bool fold);

/* The members of the first `most` of those groups, when folded. */
Rows *change_groups_first(const Rows *changes, size_t most);

/* How far a result moved, as the logarithm of a ratio, so that halving and doubling are equal. */
double change_size(const Change *change);
