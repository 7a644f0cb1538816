/* The costs of two runs that are to be compared. */
#pragma once

#include "costs/costs.h"
#include "records/causes.h"

typedef struct {
    /* The parts are scaled to its `baseline` and `current`. Its change and kind are set here. */
    CauseTotal total;
    const GPtrArray *earlier; /* Costs: a baseline's, or the last good runs' from the latest back */
    const Costs *now;
    GHashTable *renames; /* from a part's earlier name to its present one, interned; or NULL */
    const Rows *frames;  /* the CostFrame rows of `now`, which get their baselines; or NULL */
} CostComparison;
