/* Two-sided rank tests, and corrections for making many of them. */
#pragma once

#include <stddef.h>

/* Wilcoxon's signed-rank p against zero: zeros dropped, mid-ranks for ties, exact up to 50 values
 * and normal beyond. NaN for no values; 1 when all are zero. */
double stats_wilcoxon_p(const double *values, size_t n);

/* The Mann-Whitney p, exact with ties for up to 60 values in all, and normal beyond. */
double stats_mann_whitney_p(const double *a, size_t a_count, const double *b, size_t b_count);

/* Adjust p-values in place. A NaN stays NaN and does not count as a test. */
void stats_holm(double *p, size_t n);
void stats_benjamini_hochberg(double *p, size_t n);
