/* Where curves are best. */
#pragma once

#include "experiment/curves.h"
#include "records/findings.h"

typedef struct {
    double x;
    unsigned row, base_row;      /* observations at x, and at the start of its curves */
    GArray *curves;              /* unsigned: the indexes of those that the ratios are of */
    GArray *ratios;              /* double: how many times better each is at x than its base */
    unsigned votes;              /* the curves that are best at x */
    bool is_shared;              /* at least half of all curves are best at x, or there are many */
    unsigned weakest, strongest; /* the curves that gain least and most at their own best */
    double weakest_gain, strongest_gain;
} Peak;

/* Where half of the curves or more are best at one x, the x that is best on average, with the
 * ratios of all curves that have it and the same start. Where they do not agree, the peak of the
 * one that gains most. `bases` has a value for each curve, or is NULL for each one's first. */
Peak peak_of(const Curves *curves, const double *bases);
void peak_clear(Peak *peak);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Peak, peak_clear)

/* A finding with the peak's dimension, values and ratios. */
Finding peak_finding(const Peak *peak, const Curves *curves, const char *kind);

/* The geometric mean, over the peak's curves that have both, of how many times better they are at
 * `x` than at `from`. */
double peak_ratio_between(const Peak *peak, const Curves *curves, double from, double x);

/* The longest of the peak's curves. */
const Curve *peak_curve(const Peak *peak, const Curves *curves);

/* " for n = 1,000" if the metric has other cases too; else "". */
const char *curve_case(const Curves *curves, const Curve *curve);

/* The same if the peak is of one curve. */
const char *peak_case(const Peak *peak, const Curves *curves);
