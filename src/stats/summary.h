/* Summaries of plain arrays of finite numbers. What the data cannot give is NaN. */
#pragma once

#include <stddef.h>

/* The median of the absolute values of a standard normal variable. */
#define MEDIAN_ABSOLUTE_NORMAL 0.6745

typedef struct {
    size_t n;
    double mean, min, max;
    double sd;              /* of the sample: divided by n - 1 */
    double ci_low, ci_high; /* the mean's 95% interval, from Student's t */
} Summary;

Summary stats_summarise(const double *values, size_t n);

/* Interpolates between order statistics, as NumPy does by default. `values` stays as it is. */
double stats_quantile(const double *values, size_t n, double fraction);
double stats_median(const double *values, size_t n);

/* Fills `quantiles` with `count` evenly spaced order statistics, from the least to the greatest.
 * There must be at least two, and no more than `n`. */
void stats_even_quantiles(const double *values, size_t n, double *quantiles, size_t count);

/* The median absolute deviation, scaled to estimate the standard deviation of normal data. */
double stats_robust_sd(const double *values, size_t n);

/* NaN unless every value is positive. */
double stats_geometric_mean(const double *values, size_t n);

typedef struct {
    double start, end;
} Interval;

/* The length that the intervals cover, counting overlaps once. Sorts them. */
double stats_union_length(Interval *intervals, size_t n);

/* The narrowest pair of order statistics that holds the median with 95% confidence or more,
 * whatever the distribution. Fewer than six values have none. */
Interval stats_median_interval(const double *values, size_t n);
