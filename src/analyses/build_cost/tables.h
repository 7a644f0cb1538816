/* The results of the build cost analysis; tables.c explains the columns. */
#pragma once

#include "table/rows.h"

enum { MOST_WORKERS = 1024 };

typedef struct {
    const char *target;
    double steps, failed, sum_s, busy_s, parallelism;
    double lanes, serial_s, paused_s;
    double units, units_80, size_bytes;
    const char *soc; /* NULL for a ninja log */
    double rebuilt, unbuilt, excluded;
    const char *build;
    double known_steps, incremental;
    const char *source;
} BuildSummary;
extern const Schema build_summary_schema;

typedef struct {
    const char *target, *unit;
    double duration_s, size_bytes, weighted_s, failed;
    const char *part, *file_type;
    double group;
} BuildCost;
extern const Schema build_cost_schema;

#define BY_OPERATOR "operator"
#define BY_DIRECTORY "directory"
#define BY_FILE_TYPE "file type"

typedef struct {
    const char *target, *by, *name;
    double units, failed, duration_s, share_pct, weighted_s, size_bytes;
} BuildTotal;
extern const Schema build_totals_schema;

typedef struct {
    const char *target;
    double group, units, duration_s, lower_bound_s, over_bound_pct;
    const char *longest_unit;
} BuildGroup;
extern const Schema build_groups_schema;

typedef struct {
    const char *target;
    double workers, finish_s, lower_bound_s, at_limit;
} BuildScaling;
extern const Schema build_scaling_schema;

typedef struct {
    const char *target, *unit, *part;
    double lane, start_s, end_s, failed;
} BuildSpan;
extern const Schema build_timeline_schema;

typedef struct {
    const char *target;
    double time_s, running;
} BuildLoad;
extern const Schema build_parallelism_schema;
