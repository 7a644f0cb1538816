/* One measurement set against another, with the spread of both. Every speed-up in a report, and
 * every ratio in a figure, comes from here. */
#pragma once

#include "stats/summary.h"

#include <stdbool.h>

typedef enum { CENTRE_MEDIAN, CENTRE_MEAN, CENTRE_GEOMETRIC_MEAN } Centre;

/* A value, with what is known of its repeats. */
typedef struct {
    double value;
    double low, high;      /* its error bar, or NaN */
    const double *repeats; /* or NULL */
    size_t count;
    Centre centre;       /* which centre of the repeats the value is */
    bool spans_extremes; /* the error bar is the range of the repeats */
} Measured;

/* A value of which nothing more is known. */
Measured measured_value(double value);

typedef struct {
    double ratio;
    /* The 95% interval, from the repeats of both. For medians it is that of Price and Bonett
     * (2002), which assumes no distribution and needs four repeats of each; for means it is Welch's
     * on the logarithm of the ratio, and needs two. */
    double ci_low, ci_high;
    /* Both error bars together: from extreme to extreme for ranges, else with their relative
     * lengths added in squares, as independent errors add. */
    double low, high;
} Ratio;

/* All is missing unless both values are positive. */
Ratio stats_ratio(Measured above, Measured below);

/* Above 1, the candidate is better. */
Ratio stats_speedup(Measured reference, Measured candidate, bool higher_is_better);
