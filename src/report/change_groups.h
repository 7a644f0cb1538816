/* Folds the changes that belong together, so that each group can be one row of a table. */
#pragma once

#include "records/changes.h"
#include "table/rows.h"

typedef enum {
    GROUP_ONE_RESULT, /* one or more of its metrics */
    GROUP_SWEEP,
    GROUP_WHOLE_RUN,
} GroupKind;

typedef struct {
    GroupKind kind;
    const Change *shown; /* the member that moved most; for the whole run, the median one */
    Rows *members;
    const char *name;    /* such as "BM_Sort/8 to 4096" */
    GPtrArray *metrics;  /* the ids of those that moved */
    double smallest_pct; /* of a sweep: the change of the member that moved least */
} ChangeGroup;

/* Fewer results than this are no sweep, and no whole run. */
enum { FEWEST_IN_GROUP = 3 };

/* ChangeGroups in the order of their first members. Changes of one verdict belong together if they
 * moved with the whole run, are sizes of one sweep, or are metrics of one result that moved equally
 * far. With `fold` false, each is alone. */
GArray *change_groups_of(const Rows *changes, bool fold);

/* Divides the changes into the members of the first `most` folded groups, and the rest. */
void change_groups_split(const Rows *changes, size_t most, Rows *first, Rows *rest);

/* How far a result moved, as the logarithm of a ratio, so that halving and doubling are equal. */
double change_size(const Change *change);
