/* Lasting steps in a series of measurements, and the noise between them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How large a change must be to matter. It must pass both parts; either may be 0. */
typedef struct {
    double percent;  /* of the earlier value's size */
    double absolute; /* in the series' unit */
} Threshold;

bool threshold_reached(Threshold threshold, double before, double after);

/* The runs that a new level must hold before it counts as a step. */
enum { STEP_RUNS = 3 };

/* A level that ends sooner and goes back is a long spike. */
enum { EXCURSION_RUNS = 5 };

/* The indices at which a new level starts, ascending, as a GArray of size_t. Spikes, slow drift
 * and steps below the threshold give none. */
GArray *stats_find_steps(const double *values, size_t n, Threshold threshold);

/* The noise's standard deviation from the differences of neighbours, which steps and drift
 * hardly touch. NaN for fewer than three values. */
double stats_neighbour_sd(const double *values, size_t n);
