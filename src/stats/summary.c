#include "stats/summary.h"

#include "base/array.h"
#include "base/number.h"
#include "stats/order.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics.h>
#include <math.h>
#include <stdlib.h>

/* GSL's mean and deviation divide for each value. Sums of the differences from the first value and
 * from the mean are as exact, and give 0 for equal values too. */
static double mean_of(const double *values, size_t n) {
    long double sum = 0;
    for (size_t i = 1; i < n; i++)
        sum += (long double)values[i] - values[0];
    return (double)(values[0] + sum / n);
}

static double sd_of(const double *values, size_t n, double mean) {
    long double squares = 0;
    for (size_t i = 0; i < n; i++)
        squares += (long double)(values[i] - mean) * (values[i] - mean);
    return sqrt((double)(squares / (n - 1)));
}

Summary stats_summarise(const double *values, size_t n) {
    Summary summary = {
        .n = n, .mean = NAN, .min = NAN, .max = NAN, .sd = NAN, .ci_low = NAN, .ci_high = NAN};
    if (n == 0)
        return summary;
    summary.mean = mean_of(values, n);
    gsl_stats_minmax(&summary.min, &summary.max, values, 1, n);
    if (n == 1)
        return summary;
    summary.sd = sd_of(values, n, summary.mean);
    double margin = gsl_cdf_tdist_Pinv(0.975, (double)n - 1) * summary.sd / sqrt((double)n);
    summary.ci_low = summary.mean - margin;
    summary.ci_high = summary.mean + margin;
    return summary;
}

double stats_quantile(const double *values, size_t n, double fraction) {
    if (n == 0)
        return NAN;
    double position = fraction * (double)(n - 1), share = position - floor(position);
    size_t below = (size_t)position;
    OrderPair around = stats_order_pair(values, n, below, MIN(below + 1, n - 1));
    return (1 - share) * around.low + share * around.high;
}

double stats_median(const double *values, size_t n) {
    if (n == 0)
        return NAN;
    OrderPair middle = stats_order_pair(values, n, (n - 1) / 2, n / 2);
    return n % 2 ? middle.low : 0.5 * (middle.low + middle.high);
}

/* Selects the middle one of quantiles[first] to quantiles[last], which leaves the values on either
 * side of it for the others. scratch[start] to scratch[end - 1] hold them all. */
static void select_quantiles(double *scratch, size_t start, size_t end, double step,
                             double *quantiles, size_t first, size_t last) {
    size_t middle = (first + last) / 2, rank = (size_t)round(step * (double)middle);
    quantiles[middle] = stats_select(scratch + start, end - start, rank - start);
    if (middle > first)
        select_quantiles(scratch, start, rank, step, quantiles, first, middle - 1);
    if (middle < last)
        select_quantiles(scratch, rank + 1, end, step, quantiles, middle + 1, last);
}

void stats_even_quantiles(const double *values, size_t n, double *quantiles, size_t count) {
    g_autofree double *scratch = g_memdup2(values, n * sizeof *values);
    select_quantiles(scratch, 0, n, (double)(n - 1) / (double)(count - 1), quantiles, 0, count - 1);
}

double stats_robust_sd(const double *values, size_t n) {
    if (n < 2)
        return NAN;
    g_autofree double *scratch = g_new(double, n);
    return gsl_stats_mad(values, 1, n, scratch);
}

double stats_geometric_mean(const double *values, size_t n) {
    double log_sum = 0;
    for (size_t i = 0; i < n; i++)
        log_sum += values[i] > 0 ? log(values[i]) : NAN;
    return n ? exp(log_sum / (double)n) : NAN;
}

static int compare_starts(const void *a, const void *b) {
    double first = ((const Interval *)a)->start, second = ((const Interval *)b)->start;
    return number_compare(first, second);
}

double stats_union_length(Interval *intervals, size_t n) {
    if (n == 0)
        return NAN;
    if (!is_sorted(intervals, n, sizeof *intervals, compare_starts))
        qsort(intervals, n, sizeof *intervals, compare_starts);
    double length = 0, reached = -INFINITY;
    for (size_t i = 0; i < n; i++) {
        if (intervals[i].end > reached) {
            length += intervals[i].end - fmax(intervals[i].start, reached);
            reached = intervals[i].end;
        }
    }
    return length;
}

Interval stats_median_interval(const double *values, size_t n) {
    /* A safe start for the search. */
    unsigned outside = (unsigned)fmax(0, (double)n / 2 - sqrt((double)n) - 2);
    while (gsl_cdf_binomial_P(outside, 0.5, (unsigned)n) <= 0.025)
        outside++;
    if (!outside)
        return (Interval){NAN, NAN};
    OrderPair ends = stats_order_pair(values, n, outside - 1, n - outside);
    return (Interval){ends.low, ends.high};
}
