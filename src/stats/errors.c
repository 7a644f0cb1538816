#include "stats/errors.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#define LEAST_P 1e-10 /* well within the range in which GSL inverts Student's t */

ErrorPart stats_error_of_mean(double sd, double n) {
    return (ErrorPart){.variance = n >= 2 ? sd * sd / n : NAN, .freedom = n - 1};
}

ErrorPart stats_error_sum(ErrorPart a, ErrorPart b) {
    if (a.variance == 0)
        return b;
    if (b.variance == 0)
        return a;
    double variance = a.variance + b.variance, share = a.variance / variance;
    double freedom = 1 / (share * share / a.freedom + pow(1 - share, 2) / b.freedom);
    return (ErrorPart){.variance = variance, .freedom = freedom};
}

static double weighted_t(ErrorPart part, double alpha) {
    if (!(part.variance > 0))
        return part.variance;
    return part.variance * gsl_cdf_tdist_Qinv(alpha / 2, fmax(1, part.freedom));
}

static double margin_at(ErrorPart a, ErrorPart b, double alpha) {
    double variance = a.variance + b.variance;
    return variance == 0 ? 0 : (weighted_t(a, alpha) + weighted_t(b, alpha)) / sqrt(variance);
}

double stats_error_margin(ErrorPart a, ErrorPart b) {
    return margin_at(a, b, 0.05);
}

double stats_error_p(double estimate, ErrorPart a, ErrorPart b) {
    if (isnan(estimate + a.variance + b.variance))
        return NAN;
    double low = LEAST_P, high = 1; /* bisect for the level at which the interval just reaches 0 */
    for (int step = 0; step < 30; step++) {
        double middle = sqrt(low * high);
        if (margin_at(a, b, middle) < fabs(estimate))
            high = middle;
        else
            low = middle;
    }
    return high;
}
