/* Lasting steps in a series of nights, found one night at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How large a change must be to matter. It must pass both parts; either may be 0. */
typedef struct {
    double percent;  /* of the earlier value's size */
    double absolute; /* in the series' unit */
} Threshold;

bool threshold_reached(Threshold threshold, double before, double after);

/* The nights that a new level must hold before it counts as a step. */
enum { STEP_RUNS = 3 };

/* A step is judged by at most this many nights on each side. A change that they do not show is
 * left to the test for drift. */
enum { SIDE_NIGHTS = 16 };

/* A better level that ends sooner and goes back was luck. */
enum { LUCKY_NIGHTS = 12 };

/* Nights are indices into the values. */
typedef struct {
    size_t first; /* of the new level */
    size_t found; /* the first on which the step could be told */
    bool is_given;
} FoundStep;

typedef struct {
    const double *values;
    size_t count;
    Threshold threshold;
    bool lower_is_better;
    bool is_whole_run; /* the values are the machine's */
    /* For each night, the logarithm of the factor by which the machine moved the value; or NULL. */
    const double *machine;
    const GArray *machine_steps; /* FoundStep; or NULL */
    const GArray *given;         /* size_t: nights that start a level in any case; or NULL */
    /* Gets the first night of a step from the series' first level that has yet to last; or NULL. */
    size_t *pending;
} StepSearch;

/* The FoundSteps, the earliest first. Whether a step is found on a night depends on no later
 * night, and a step for the worse is never withdrawn or moved. So every such step that is known
 * today was news on one night. Spikes, slopes and changes below the threshold give none. */
GArray *stats_find_steps(const StepSearch *search);

/* The noise's standard deviation from the differences of neighbours, which steps and drift
 * hardly touch. NaN for fewer than three values. */
double stats_neighbour_sd(const double *values, size_t n);
