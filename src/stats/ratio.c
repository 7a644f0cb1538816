#include "stats/ratio.h"

#include "base/number.h"
#include "stats/order.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

enum { FEWEST_FOR_MEDIANS = 4 };

Measured measured_value(double value) {
    return (Measured){.value = value, .low = NAN, .high = NAN};
}

/* The standard error of the median's logarithm, from two order statistics around it. */
static double log_median_error(const double *values, size_t n) {
    if (n < FEWEST_FOR_MEDIANS)
        return NAN;
    size_t rank = (size_t)fmax(1, round(((double)n + 1) / 2 - sqrt((double)n)));
    OrderPair around = stats_order_pair(values, n, rank - 1, n - rank);
    double z = gsl_cdf_ugaussian_Qinv(gsl_cdf_binomial_P((unsigned)rank - 1, 0.5, (unsigned)n));
    return log(around.high / around.low) / (2 * z);
}

/* The standard error of the logarithm of the value. */
static double log_error(Measured measured) {
    size_t n = measured.count;
    if (n < 2 || !(gsl_stats_min(measured.repeats, 1, n) > 0))
        return NAN;
    if (measured.centre == CENTRE_MEDIAN)
        return log_median_error(measured.repeats, n);
    if (measured.centre == CENTRE_MEAN)
        return gsl_stats_sd(measured.repeats, 1, n) / sqrt((double)n) / measured.value;
    g_autofree double *logarithms = g_new(double, n);
    for (size_t i = 0; i < n; i++)
        logarithms[i] = log(measured.repeats[i]);
    return gsl_stats_sd(logarithms, 1, n) / sqrt((double)n);
}

/* Half the width of the 95% interval of the ratio's logarithm. */
static double log_margin(Measured above, Measured below) {
    double a = log_error(above), b = log_error(below), error = hypot(a, b);
    if (above.centre == CENTRE_MEDIAN || !(error > 0))
        return gsl_cdf_ugaussian_Qinv(0.025) * error;
    double degrees = 1 / (pow(a / error, 4) / (double)(above.count - 1) +
                          pow(b / error, 4) / (double)(below.count - 1));
    return gsl_cdf_tdist_Qinv(0.025, degrees) * error;
}

static void join_error_bars(Ratio *result, Measured above, Measured below) {
    if (!has_value(above.low + above.high) && !has_value(below.low + below.high))
        return;
    /* fmin and fmax pass over a missing end. */
    double above_low = fmin(above.low, above.value), above_high = fmax(above.high, above.value);
    double below_low = fmin(below.low, below.value), below_high = fmax(below.high, below.value);
    if (above.spans_extremes) {
        result->low = above_low / below_high;
        result->high = below_low > 0 ? above_high / below_low : NAN;
        return;
    }
    double down = hypot(1 - above_low / above.value, 1 - below.value / below_high);
    double up = hypot(above_high / above.value - 1, below.value / below_low - 1);
    result->low = result->ratio * fmax(0, 1 - down);
    result->high = below_low > 0 ? result->ratio * (1 + up) : NAN;
}

Ratio stats_ratio(Measured above, Measured below) {
    Ratio result = {NAN, NAN, NAN, NAN, NAN};
    if (!(above.value > 0 && below.value > 0))
        return result;
    result.ratio = ratio(above.value, below.value);
    double factor = exp(log_margin(above, below));
    result.ci_low = result.ratio / factor;
    result.ci_high = result.ratio * factor;
    join_error_bars(&result, above, below);
    return result;
}

Ratio stats_speedup(Measured reference, Measured candidate, bool higher_is_better) {
    return higher_is_better ? stats_ratio(candidate, reference) : stats_ratio(reference, candidate);
}
