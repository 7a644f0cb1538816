#include "stats/ratio.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { FEWEST_VALUES = 4 };

/* The standard error of the median's logarithm, from two order statistics around it. */
static double log_median_error(const double *values, size_t n) {
    if (n < FEWEST_VALUES || !(gsl_stats_min(values, 1, n) > 0))
        return NAN;
    size_t rank = (size_t)fmax(1, round(((double)n + 1) / 2 - sqrt((double)n)));
    g_autofree double *scratch = g_memdup2(values, n * sizeof *values);
    double low = gsl_stats_select(scratch, 1, n, rank - 1);
    double high = gsl_stats_select(scratch, 1, n, n - rank);
    double z = gsl_cdf_ugaussian_Qinv(gsl_cdf_binomial_P((unsigned)rank - 1, 0.5, (unsigned)n));
    return log(high / low) / (2 * z);
}

Interval stats_median_ratio_interval(const double *a, size_t a_count, const double *b,
                                     size_t b_count) {
    double error = hypot(log_median_error(a, a_count), log_median_error(b, b_count));
    double ratio = stats_median(a, a_count) / stats_median(b, b_count);
    double factor = exp(gsl_cdf_ugaussian_Qinv(0.025) * error);
    return (Interval){ratio / factor, ratio * factor};
}
