/* The results of the build cost analysis. */
#pragma once

#include "table/table.h"

typedef struct {
    const char *target, *unit, *group;
    double duration_s, size_bytes;
} BuildCost;
extern const Schema build_cost_schema;

typedef struct {
    const char *target, *group;
    double units, duration_s, share_pct, size_bytes;
} BuildTotal;
extern const Schema build_totals_schema;

typedef struct {
    const char *target;
    double steps, failed, sum_s, busy_s, parallelism;
} BuildSummary;
extern const Schema build_summary_schema;
