/* An axis with its ends and ticks chosen: it maps values to positions. */
#pragma once

#include "doc/chart.h"

enum { MOST_TICKS = 24 };

typedef struct {
    double value;
    const char *text;
} Tick;

typedef struct {
    bool log;
    double low, high;  /* values at the ends */
    double start, end; /* their positions */
    double data_high;  /* the largest value, before any padding */
    int tick_count;
    Tick ticks[MOST_TICKS];
} Ruler;

/* What the data on one axis covers; NaN while it covers nothing. */
typedef struct {
    double least, most, least_positive;
    bool needs_zero;
    bool has_fractions; /* some value is not whole */
} Extent;

Extent extent_empty(void);
void extent_add(Extent *extent, double value);
void extent_join(Extent *extent, Extent other);

/* Whether a value is small enough to compute with. */
bool is_plottable(double value);

/* Chooses at most `most_ticks` round ticks. With `snap`, the ends move out to ticks. */
Ruler ruler_fit(const Axis *axis, Extent extent, int most_ticks, bool snap);

/* For a second axis: where it can, its ticks lie on the grid lines of the first. */
Ruler ruler_fit_beside(const Axis *axis, Extent extent, int most_ticks, const Ruler *first);

/* For ruler_fit, in date_ticks.c. */
void ruler_add_date_ticks(Ruler *ruler, int most_ticks);

/* NaN for a value that the ruler cannot show. */
double ruler_position(const Ruler *ruler, double value);

/* The title with its unit, unless the ticks carry that; NULL when there is no title. */
const char *axis_title(const Axis *axis);

/* A value as the axis's ticks would give it, with three digits. */
const char *axis_value_text(const Axis *axis, double value);

/* The same for one of many that lie in `all`: where they are alike in size, so are their decimals.
 */
const char *axis_value_text_among(const Axis *axis, double value, Extent all);
