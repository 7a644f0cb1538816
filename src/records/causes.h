/* Why a total changed. Every amount is in the unit of its series. */
#pragma once

#include "table/rows.h"

/* A total whose change was traced to its parts. */
typedef struct {
    const char *series, *analysis, *name, *metric, *labels, *source, *unit;
    double baseline, current, change;
    double runs;          /* of the history; missing against one baseline */
    const char *kind;     /* what a part is called */
    const char *tree;     /* the series whose parts were compared: its own, or its profile's */
    const char *explains; /* the series whose verdict called for it; or NULL */
    const char *part;     /* that this series measures alone; or NULL */
} CauseTotal;
extern const Schema cause_totals_schema;

typedef struct {
    const char *series, *analysis, *part;
    double baseline, current, change;
    const char *unit;
    double share_pct;
    const char *detail, *line, *within, *replaces;
    double named, merged;
    const char *labels;
} Cause;
extern const Schema causes_schema;
extern const Schema cause_groups_schema; /* its rows are Cause too */

/* The total's rows of causes or cause_groups, the largest change first and the others last. */
Rows *causes_of(const Dataset *results, const Schema *schema, const CauseTotal *total);
