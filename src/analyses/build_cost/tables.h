/* The results of the build cost analysis; tables.c explains the columns. */
#pragma once

#include "table/rows.h"

enum { MOST_WORKERS = 1024 };

#define TOOL_CANN "CANN"
#define TOOL_NINJA "ninja"
#define TOOL_CARGO "cargo"
#define TOOL_CLANG "clang"

typedef struct {
    const char *target;
    double steps, failed, sum_s, busy_s, parallelism;
    double lanes, serial_s, paused_s;
    double units, units_80, size_bytes;
    const char *soc; /* NULL except for kernel records */
    double rebuilt, unbuilt, excluded;
    const char *build;
    double known_steps, incremental;
    const char *source, *tool, *profile;
    double frontend_s, backend_s;
    double serial_pct;
    const char *top_weighted_unit;
    double top_weighted_pct;
} BuildSummary;
extern const Schema build_summary_schema;

typedef struct {
    const char *target, *unit;
    double duration_s, size_bytes, weighted_s, failed;
    const char *part, *file_type;
    double group;
    double frontend_s, backend_s;
} BuildCost;
extern const Schema build_cost_schema;

#define BY_OPERATOR "operator"
#define BY_DIRECTORY "directory"
#define BY_FILE_TYPE "file type"
#define BY_CRATE "crate"
#define BY_KIND "kind"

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

typedef struct {
    const char *target, *kind, *name;
    double duration_s, self_s, share_pct, count, units;
} BuildHotspot;
extern const Schema build_hotspots_schema;

/* What the steps of one build tool, and their groups, are called. */
typedef struct {
    const char *tool;
    const char *title; /* "Ninja" */
    const char *step, *steps;
    const char *part, *parts; /* `part` is also the `by` of those totals */
    const char *type, *types; /* of a second grouping; or NULL */
} BuildTerms;

/* Results that were stored without a tool come from kernel records or ninja. */
const BuildTerms *build_terms(const BuildSummary *summary);

/* The name of its totals among the tracked results, such as "ninja build". */
const char *build_tracked_name(const BuildSummary *summary);
