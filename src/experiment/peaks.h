/* Where curves are best. */
#pragma once

#include "experiment/curves.h"
#include "records/findings.h"

typedef struct {
    const Curves *of;
    double x;
    unsigned row, base_row; /* observations at x, and at the start of its curves */
    GPtrArray *curves;      /* Curve: those that the ratios are of */
    const Curve *longest;   /* of those */
    GArray *ratios;         /* double: how many times better each is at x than its base */
    unsigned votes;         /* the curves that are best at x */
    bool is_shared;         /* at least half of all curves are best at x, or there are many */
    const Curve *weakest, *strongest; /* of all, those that gain least and most at their own best */
} Peak;

/* How many times better the curve is at its best than its base. */
double curve_best_gain(const Curves *curves, const Curve *curve);

/* Where half of the curves or more are best at one x, the x that is best on average, with the
 * ratios of all curves that have it and the same start. Where they do not agree, the peak of the
 * one that gains most. */
Peak peak_of(const Curves *curves);
void peak_clear(Peak *peak);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Peak, peak_clear)

/* A finding with the peak's dimension, values and ratios. */
Finding peak_finding(const Peak *peak, const char *kind);

/* The geometric mean, over the peak's curves that have both, of how many times better they are at
 * `x` than at `from`. */
double peak_ratio_between(const Peak *peak, double from, double x);

/* " for n = 1,000" if the metric has other cases too; else "". */
const char *curve_case(const Curves *curves, const Curve *curve);

/* The same if the peak is of one curve. */
const char *peak_case(const Peak *peak);
