/* What a series usually does, and how far tonight's value lies from that. */
#pragma once

#include "stats/steps.h"

/* The earlier runs needed before a series is judged by its own noise. */
enum { NOISE_RUNS = 8 };

typedef struct {
    double level; /* the median since the last step */
    size_t runs;  /* on which it rests */
    double error; /* the standard deviation of one new run's distance from the level */
    double degrees_of_freedom;
    bool spiked; /* some earlier run left the level, and the next came back */
} Noise;

/* `values` are the earlier runs, oldest first: at least NOISE_RUNS, all finite. */
Noise noise_of(const double *values, size_t n, Threshold threshold);

/* Takes one other run's value for the level, which is then as uncertain as a run is. */
void noise_centre_on(Noise *noise, double value);

/* The two-sided p of a value this far from the level. */
double noise_p(const Noise *noise, double value);
