#include "stats/cost_model.h"

#include <glib.h>
#include <gsl/gsl_fit.h>
#include <math.h>

CostModel stats_fit_cost_model(const double *amounts, const double *costs, size_t n) {
    const CostModel none = {
        .fixed = NAN, .slope = NAN, .fixed_se = NAN, .slope_se = NAN, .relative_error = NAN};
    if (n < 3)
        return none;
    g_autofree double *weights = g_new(double, n);
    for (size_t i = 0; i < n; i++)
        weights[i] = 1 / (costs[i] * costs[i]);
    double fixed, slope, fixed_variance, covariance, slope_variance, squares;
    gsl_fit_wlinear(amounts, 1, weights, 1, costs, 1, n, &fixed, &slope, &fixed_variance,
                    &covariance, &slope_variance, &squares);
    if (!isfinite(fixed + slope + fixed_variance + slope_variance + squares))
        return none;
    /* The weights are only relative, so the residuals give the scale of the errors. */
    double scale = squares / (double)(n - 2);
    return (CostModel){.fixed = fixed,
                       .slope = slope,
                       .fixed_se = sqrt(fixed_variance * scale),
                       .slope_se = sqrt(slope_variance * scale),
                       .relative_error = sqrt(squares / (double)n)};
}
