/* The results of the roofline analysis. */
#pragma once

#include "base/diag.h"
#include "table/table.h"

#define BY_CYCLE "flop/cycle"
#define BY_SECOND "GFLOP/s"

typedef struct {
    const char *variant, *arch;
    double n, n_iter, repeats;
    double flops, bytes, intensity;
    double cycles, flops_per_cycle, seconds, gflop_s;
    double roof_pct;
    const char *bound;
    double above_roof, peak_pct;
    const char *machine, *unit;
    double performance, performance_low, performance_high, roof;
    double spread_pct, bytes_per_iter, time_per_iter;
    const char *reference;
    double speedup;
    const char *precision;
    double threads;
    const char *label, *source;
    const char *pipe;
    double launches;
    const char *ceiling;
    double peak, ridge;
    const char *memory_machine;
    double speedup_ci_low, speedup_ci_high;

    /* Not columns: only for computing. */
    const Samples *times; /* each repeat's, for one iteration, in the measure of `unit` */
    Place place;          /* of the first repeat */
    const char *processor;
    size_t first_usage, usage_count; /* its rows in roofline_usage */
} RooflinePoint;
extern const Schema roofline_points_schema;

typedef struct {
    const char *machine, *kind, *name;
    double value;
    const char *unit, *basis;
    double specified, per_cycle, per_second, ridge, forms_roof;
    const char *source, *pipe, *tool;

    /* Not columns: only for computing. */
    const char *processor, *arch;
    double threads; /* for which it holds; 0 when unknown */
} RooflineRoof;
extern const Schema roofline_roofs_schema;

typedef struct {
    const char *variant, *arch, *kind, *name;
    double amount, rate;
    const char *unit;
    double flops_pct, intensity, ceiling, ceiling_pct;
    const char *label, *source;
} RooflineUsage;
extern const Schema roofline_usage_schema;
