/* The model cost = fixed + slope × amount, for data that spans many orders of magnitude. */
#pragma once

#include <stddef.h>

typedef struct {
    double fixed, slope;
    double fixed_se, slope_se; /* standard errors */
    double relative_error;     /* the root mean square of residual / cost */
} CostModel;

/* Least squares on the relative residuals, so that small costs count as much as large ones.
 * Costs must be positive. All is NaN for fewer than three points, or one amount only. */
CostModel stats_fit_cost_model(const double *amounts, const double *costs, size_t n);
