/* The ratio of two programs that were measured in turn, round after round. */
#pragma once

#include <stddef.h>

typedef struct {
    double ratio;
    double low, high; /* its 95% interval */
    double p;         /* two-sided, against a ratio of 1 */
} PairedRatio;

/* From the 20% trimmed mean of the logarithms of the rounds' ratios, and Tukey and McLaughlin's t,
 * so that a disturbed round neither makes nor hides a change. All is NaN unless there are two
 * rounds and every value is positive. */
PairedRatio stats_paired_ratio(const double *above, const double *below, size_t rounds);
