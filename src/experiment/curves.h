/* The results that differ in one number or date alone, in its order. */
#pragma once

#include "experiment/experiment.h"

typedef struct {
    double x;
    double value; /* positive: the median of any repeats, of the newest date */
    unsigned row;
} CurvePoint;

typedef struct {
    GArray *points;         /* CurvePoint, two or more */
    const Factor *follower; /* a size that changes in step with x, as in weak scaling; or NULL */
    bool is_weak;           /* it has such a size, or its file or a dimension is called weak */
    double base;            /* what a gain is measured from: its first value, or that of `serial` */
} Curve;

typedef struct {
    const Factor *along;
    const ExperimentMetric *metric;
    GPtrArray *factors; /* Factor: those that tell curves apart */
    GArray *items;      /* Curve */
    const char *serial; /* the variant that gives their bases; or NULL */
} Curves;

Curves *curves_along(const Experiment *experiment, const Factor *along,
                     const ExperimentMetric *metric);
void curves_free(Curves *curves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Curves, curves_free)

static inline const CurvePoint *curve_first(const Curve *curve) {
    return &g_array_index(curve->points, CurvePoint, 0);
}

static inline const CurvePoint *curve_last(const Curve *curve) {
    return &g_array_index(curve->points, CurvePoint, curve->points->len - 1);
}

/* NULL if it has none there. */
const CurvePoint *curve_at(const Curve *curve, double x);

/* Its value at `to` over that at `from`; missing unless it has both. */
double curve_change(const Curve *curve, double from, double to);

/* The same for each curve that has both, as a GArray of double. */
GArray *curves_changes(const Curves *curves, double from, double to);

/* The first of those with the most points. */
const Curve *curves_longest(const Curves *curves);

/* The first of those with the best value. */
const CurvePoint *curve_best(const Curve *curve, Better better);

/* The points of the curves that have `fewest` or more. */
size_t curves_count_points(const Curves *curves, unsigned fewest);

/* Drops the curves with fewer points. */
void curves_keep_long(Curves *curves, unsigned fewest);

/* The swept factor with these roles whose curves have the most points, or the one that the settings
 * name. NULL unless some curve has three points; two do for a count of resources, or where nothing
 * else is swept or compared. */
Curves *curves_of_role(const Experiment *experiment, FactorRole role,
                       const ExperimentMetric *metric);
