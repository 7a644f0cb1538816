/* How sure a ratio of two medians is. */
#pragma once

#include "stats/summary.h"

/* The 95% interval of median(a) / median(b) by Price and Bonett (2002), which assumes no
 * distribution. Missing unless each sample has four or more values, all of them positive. */
Interval stats_median_ratio_interval(const double *a, size_t a_count, const double *b,
                                     size_t b_count);
