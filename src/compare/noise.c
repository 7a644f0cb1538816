#include "compare/noise.h"

#include "base/array.h"
#include "stats/summary.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum {
    RECENT_RUNS = 100, /* older ones say little of tonight's machine */
    ENOUGH_RUNS = 20,  /* with fewer since the last step, the runs before it add their scatter */
};

#define TRIM_SIGMAS 4.0
#define SPIKE_SIGMAS 5.0 /* normal noise goes this far once in a million runs */

/* Robust estimates waste some of the data; this share gives the false-alarm rate that p claims. */
#define EFFICIENCY 0.7

typedef struct {
    double distance; /* from the run's own level, at the scale of the present level */
    bool is_large;   /* by the threshold */
} Residual;

static void add_residuals(GArray *residuals, const double *values, size_t n, double present_level,
                          Threshold threshold) {
    double level = stats_median(values, n);
    /* Noise grows with the level; it is not trusted to shrink with it. */
    double scale = level > 0 && threshold.absolute == 0 ? fmax(1, present_level / level) : 1;
    for (size_t i = 0; i < n; i++)
        array_push(residuals, &(Residual){fabs(values[i] - level) * scale,
                                          threshold_reached(threshold, level, values[i])});
}

/* A first scale, from the median distance; or from a higher one, which sees a second mode or the
 * odd tick of a coarse timer. Then the standard deviation of what lies within reach of that. */
static double robust_sd(const Residual *residuals, size_t n) {
    g_autofree double *distances = g_new(double, n);
    for (size_t i = 0; i < n; i++)
        distances[i] = residuals[i].distance;
    double typical = stats_median(distances, n) / 0.6745;
    double rough = fmax(typical, stats_quantile(distances, n, n < ENOUGH_RUNS ? 0.7 : 0.85) /
                                     (n < ENOUGH_RUNS ? 1.0364 : 1.4395));
    double squares = 0, kept = 0;
    for (size_t i = 0; i < n; i++) {
        if (distances[i] <= TRIM_SIGMAS * rough) {
            squares += distances[i] * distances[i];
            kept++;
        }
    }
    return fmax(typical, sqrt(squares / fmax(1, kept - 1)));
}

static bool is_outlier(const Residual *residual, double sd) {
    return residual->is_large && residual->distance > SPIKE_SIGMAS * sd;
}

Noise noise_of(const double *values, size_t n, Threshold threshold) {
    values += n - MIN(n, RECENT_RUNS);
    n = MIN(n, RECENT_RUNS);
    g_autoptr(GArray) steps = stats_find_steps(values, n, threshold);
    size_t start = steps->len ? g_array_index(steps, size_t, steps->len - 1) : 0;
    Noise noise = {stats_median(values + start, n - start), n - start};

    g_autoptr(GArray) all = array_new(Residual);
    array_push(steps, &n);
    size_t from = 0;
    ARRAY_FOREACH (const size_t, to, steps) {
        add_residuals(all, values + from, *to - from, noise.level, threshold);
        from = *to;
    }
    const Residual *residuals = &g_array_index(all, Residual, 0);
    size_t used = noise.runs < ENOUGH_RUNS ? MIN(n, 3 * ENOUGH_RUNS) : noise.runs;
    double sd = robust_sd(residuals + n - used, used);
    if (used > noise.runs && noise.runs >= NOISE_RUNS) /* the step may have brought more noise */
        sd = fmax(sd, robust_sd(residuals + start, noise.runs));
    for (size_t i = 0; i + 1 < n; i++)
        noise.spiked |= is_outlier(&residuals[i], sd) && !is_outlier(&residuals[i + 1], sd);
    noise.error = sd * sqrt(1 + G_PI_2 / (double)noise.runs); /* the level is uncertain too */
    noise.degrees_of_freedom = EFFICIENCY * (double)(used - 1);
    return noise;
}

void noise_centre_on(Noise *noise, double value) {
    noise->level = value;
    noise->error *= sqrt(2 / (1 + G_PI_2 / (double)noise->runs));
}

double noise_p(const Noise *noise, double value) {
    double distance = fabs(value - noise->level);
    if (distance == 0 || noise->error <= distance * 1e-9)
        return distance == 0;
    return 2 * gsl_cdf_tdist_Q(distance / noise->error, noise->degrees_of_freedom);
}
