/* The steps of the roofline analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/roofline/tables.h"
#include "base/text.h"

/* The machine of the configured ceilings that name no architecture. */
#define ANY_MACHINE "configured"

void roofline_compute(const Computation *computation);
void roofline_present(const Presentation *presentation);

/* Checks of settings, for the option table. */
const char *roofline_check_formulas(const Value *formulas);
const char *roofline_check_constants(const Value *constants);
const char *roofline_check_roofs(const Value *roofs);

/* The steps of roofline_compute, in order. */
void roofline_add_points(const Computation *computation);
void roofline_count_flops(const Computation *computation, const Rows *points);
void roofline_add_usage(const Computation *computation, const Rows *points);
void roofline_add_ceilings(const Computation *computation);
void roofline_check_plausibility(const Computation *computation, const Rows *points);
void roofline_place_points(const Computation *computation, const Rows *points);
void roofline_add_speedups(const Computation *computation, const Rows *points);

/* "simd, x86, n = 4,096", with `variant` or `label` as the start. */
const char *roofline_describe(const RooflinePoint *point, const char *start);

/* The name, metric, unit and file under which a point is tracked: its performance or, without a
 * flop count, its time. */
Metric roofline_tracked_as(const RooflinePoint *point);

static inline bool is_by_cycle(const RooflinePoint *point) {
    return text_equal(point->unit, BY_CYCLE);
}

static inline bool is_compute(const RooflineRoof *roof) {
    return text_equal(roof->kind, "compute");
}
