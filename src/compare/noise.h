/* A series' levels and its noise around them, on a scale where larger is worse and 0.01 is about
 * one percent. */
#pragma once

#include "compare/nights.h"
#include "stats/tail.h"

enum {
    LEVEL_NIGHTS = 20, /* a level is the median of at most this many nights */
    SHIFT_NIGHTS = 6,  /* the evidence of at most this many nights adds up */
};

typedef enum { SIDE_BETTER, SIDE_WORSE, SIDE_COUNT } Side;

typedef struct {
    /* Set by the caller. */
    size_t count;             /* nights, the current one included */
    double costs[MAX_NIGHTS]; /* logarithms, unless `is_linear` */
    bool is_linear;
    bool starts_level[MAX_NIGHTS];
    size_t forced_step;   /* the first night of an accepted level; 0 for none */
    double threshold;     /* the least change that counts */
    bool is_whole_run;    /* the costs are the machine's */
    double tick;          /* the timer's resolution; 0 if it is fine */
    double known_values;  /* the earlier values of all series like it */
    double prior_sd;      /* what is assumed until the series' own nights outweigh it */
    double correction_sd; /* of the current night's correction for the machine */

    /* Set by noise_fit, for the earlier nights. */
    size_t level_start[MAX_NIGHTS];
    double residuals[MAX_NIGHTS];       /* as changes; NaN for a night that is alone on its level */
    double usual_residuals[MAX_NIGHTS]; /* the same without a fault that has been mended */
    double typical_sd;                  /* from the median residual; NaN without residuals */
    double wide_sd; /* from a high quantile, which a second mode reaches and spikes do not */
} Noise;

void noise_fit(Noise *noise);

/* The number of nights before the latest ones, which may be the start of a step. */
size_t noise_settled_nights(const Noise *noise);

/* A difference of costs as a change: 1 for twice the cost, and -1 for half. And back. */
double noise_change(const Noise *noise, double difference);
double noise_difference(const Noise *noise, double change);

/* The change that successive nights share: the smallest of them, or from four nights on the second
 * smallest. It is 0 unless they lie on one side. */
double shared_change(const double *changes, size_t nights);

/* How far the shared change of `nights` successive nights strays by chance. */
typedef struct {
    double sd;
    double degrees_of_freedom;
} Scatter;

/* From the nights before `end`. */
Scatter noise_scatter(const Noise *noise, size_t nights, size_t end);

/* The chance that `nights` nights in a row stray as far as `change`, from the share of the settled
 * nights that did; 0 unless two did. */
double noise_p_as_far(const Noise *noise, size_t nights, double change);

/* The spikes that several series have shown, by side and by their length in nights, less one. A
 * spike is what came back: a change that still holds is none. */
typedef struct {
    double limit; /* in standard deviations: what lies beyond it is a spike */
    Tail tails[SIDE_COUNT][STEP_RUNS];
    double worst[MAX_NIGHTS]; /* one night of each series that spiked most, as changes; then 0 */
    size_t values;            /* among which those were found */
} Spikes;

Spikes spikes_fit(const Noise *const *series, size_t count);

bool noise_has_spiked(const Noise *noise, const Spikes *spikes);

/* The chance of a spike that gives `change` for `nights` nights to a series with this scatter. */
double spikes_p(const Spikes *spikes, size_t nights, double change, double sd);
