#include "compare/noise.h"

#include "base/array.h"
#include "base/number.h"
#include "stats/summary.h"
#include "stats/window.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <string.h>

/* The prior counts as this many of a series' own nights. It fades out as they reach MAX_NIGHTS, so
 * that a quiet series among noisy ones is judged by its own noise. */
#define PRIOR_NIGHTS 4.0

/* Only many values can show that noise has light tails. Until then it is Student's t with few
 * degrees of freedom. */
#define SHAPE_DEGREES 4.0
#define VALUES_PER_DEGREE 40.0

/* The least variance of the change that several nights share, as a part of that of their mean. */
#define SHARED_VARIANCE 0.7

/* See Noise.wide_sd. */
#define WIDE_QUANTILE 0.8

/* The size of spike that is assumed until some are seen. */
#define PRIOR_SPIKE 0.07

/* Changes count as alike from this share of the larger. */
#define ALIKE 0.9

/* See spikes_p. */
#define USUAL_SPIKE_SDS 9.0
#define MOST_RELIEF 2.0
#define FEW_SERIES 3.0

/* See forget_mended_fault. */
#define FAULT_CHANGE 0.5

/* Noise is taken to be at least this share of the threshold. */
#define LEAST_NOISE_SHARE 0.05

/* Changes are ratios up to a doubling, and grow with the logarithm beyond it, so that one huge
 * spike does not hide everything after it. */
double noise_change(const Noise *noise, double difference) {
    if (noise->is_linear)
        return difference;
    double size = fabs(difference);
    return copysign(size < G_LN2 ? expm1(size) : 1 + size - G_LN2, difference);
}

double noise_difference(const Noise *noise, double change) {
    if (noise->is_linear)
        return change;
    double size = fabs(change);
    return copysign(size < 1 ? log1p(size) : size - 1 + G_LN2, change);
}

size_t noise_settled_nights(const Noise *noise) {
    return noise->count - MIN(noise->count, STEP_RUNS);
}

/* Each night is measured against the median of its neighbours on the level, without itself and
 * without later nights that have not settled. */
static void fit_level(Noise *noise, size_t from, size_t to) {
    Window window = {0};
    size_t start = from, end = from; /* the nights in the window */
    for (size_t night = from; night < to; night++) {
        size_t limit = MIN(to, MAX(night + 1, noise_settled_nights(noise)));
        size_t wanted_end = MIN(limit, MAX(night + LEVEL_NIGHTS / 2, from + LEVEL_NIGHTS) + 1);
        while (end < wanted_end)
            window_add(&window, noise->costs[end++]);
        while (end - start > LEVEL_NIGHTS + 1)
            window_remove(&window, noise->costs[start++]);
        double difference =
            noise->costs[night] - window_median_without(&window, noise->costs[night]);
        double others = (double)window.count - 1;
        noise->residuals[night] = noise_change(noise, difference / sqrt(1 + 1 / others));
        noise->level_start[night] = from;
    }
}

/* One stretch of nights that is far worse than all others was a fault that has been mended, and
 * says nothing of the series' own noise. But one night of one series is a spike. */
static void forget_mended_fault(Noise *noise) {
    size_t end = noise_settled_nights(noise), worst = 0;
    double *residuals = noise->usual_residuals;
    memcpy(residuals, noise->residuals, sizeof noise->residuals);
    for (size_t night = 0; night < end; night++)
        if (!(residuals[worst] >= residuals[night]) && has_value(residuals[night]))
            worst = night;
    double size = end ? residuals[worst] : 0;
    if (!(size >= FAULT_CHANGE) || end < OWN_NOISE_NIGHTS)
        return;
    size_t from = worst, to = worst + 1;
    while (from > 0 && residuals[from - 1] > size / 2)
        from--;
    while (to < end && residuals[to] > size / 2)
        to++;
    if (to - from == 1 && !noise->is_whole_run)
        return;
    for (size_t night = 0; night < end; night++)
        if ((night < from || night >= to) && residuals[night] > size / 2)
            return;
    for (size_t night = from; night < to; night++)
        residuals[night] = NAN;
}

void noise_fit(Noise *noise) {
    size_t earlier = noise->count - 1, start = 0;
    for (size_t night = 1; night <= earlier; night++) {
        if (night == earlier || noise->starts_level[night]) {
            fit_level(noise, start, night);
            start = night;
        }
    }
    forget_mended_fault(noise);
    double sizes[MAX_NIGHTS];
    size_t count = 0;
    for (size_t night = 0; night < noise_settled_nights(noise); night++)
        if (has_value(noise->usual_residuals[night]))
            sizes[count++] = fabs(noise->usual_residuals[night]);
    noise->typical_sd = stats_median(sizes, count) / MEDIAN_ABSOLUTE_NORMAL;
    double normal_quantile = gsl_cdf_ugaussian_Pinv((1 + WIDE_QUANTILE) / 2);
    noise->wide_sd = stats_quantile(sizes, count, WIDE_QUANTILE) / normal_quantile;
}

double shared_change(const double *changes, size_t nights) {
    double sign = changes[nights - 1] > 0 ? 1 : -1;
    double smallest = INFINITY, second = INFINITY;
    for (size_t i = 0; i < nights; i++) {
        double size = sign * changes[i];
        if (!has_value(size))
            return NAN;
        second = MIN(second, MAX(smallest, size));
        smallest = MIN(smallest, size);
    }
    return sign * MAX(0, nights > STEP_RUNS ? second : smallest);
}

/* The shared changes of every stretch of successive nights, by its first night. */
typedef struct {
    size_t nights, count;
    double changes[MAX_NIGHTS];
    double squares; /* the sum of the changes' squares */
    double terms;   /* of that sum */
} Stretches;

static void find_stretches(Stretches *stretches, const double *residuals, size_t nights,
                           size_t end) {
    stretches->nights = nights;
    stretches->count = 0;
    stretches->squares = 0;
    stretches->terms = 0;
    for (size_t start = 0; start + nights <= end; start++) {
        double change = shared_change(residuals + start, nights);
        stretches->changes[stretches->count++] = change;
        if (has_value(change)) {
            stretches->squares += change * change;
            stretches->terms++;
        }
    }
}

/* Not a robust estimate, on purpose: a series' own spikes and its second mode widen it. They widen
 * it far less for several nights, which they seldom fill. */
static double sd_of(const Noise *noise, size_t nights, double squares, double terms) {
    double length = (double)nights;
    double prior_nights = PRIOR_NIGHTS * (1 - terms / MAX_NIGHTS);
    double prior = prior_nights * noise->prior_sd * noise->prior_sd / length;
    double variance = (MAX(squares, 0) + prior) / (terms + prior_nights);
    /* Most stretches share no change at all, which would make the rest look rarer than they are. */
    if (nights > 1 && has_value(noise->typical_sd))
        variance = MAX(variance, SHARED_VARIANCE * noise->wide_sd * noise->wide_sd / length);
    double least = LEAST_NOISE_SHARE * noise->threshold;
    return sqrt(variance + (least * least + noise->tick * noise->tick / 4) / length);
}

Scatter noise_scatter(const Noise *noise, size_t nights, size_t end) {
    /* A history holds too few long stretches to measure them. */
    size_t measured = nights <= STEP_RUNS ? nights : 1;
    Stretches stretches;
    find_stretches(&stretches, noise->usual_residuals, measured, end);
    double sd = sd_of(noise, measured, stretches.squares, stretches.terms);
    double scale_degrees = stretches.terms + PRIOR_NIGHTS;
    double shape_degrees = SHAPE_DEGREES + noise->known_values / VALUES_PER_DEGREE;
    return (Scatter){.sd = sd * sqrt((double)measured / (double)nights),
                     .degrees_of_freedom = fmin(scale_degrees, shape_degrees)};
}

/* A series tends to stay in a mode, so each further night counts half. */
double noise_p_as_far(const Noise *noise, size_t nights, double change) {
    size_t settled = noise_settled_nights(noise), count = 0;
    for (size_t night = 0; night < settled; night++)
        count += noise->usual_residuals[night] / change >= ALIKE;
    return count > 1 ? pow((double)count / (double)(settled + 1), (double)(nights + 1) / 2) : 0;
}

/* By how much a stretch passes `limit` standard deviations of those that do not overlap it. */
static double excess_of(const Noise *noise, const Stretches *stretches, size_t index,
                        double limit) {
    double squares = stretches->squares, terms = stretches->terms;
    size_t end = MIN(index + stretches->nights, stretches->count);
    for (size_t i = index - MIN(index, stretches->nights - 1); i < end; i++) {
        if (has_value(stretches->changes[i])) {
            squares -= stretches->changes[i] * stretches->changes[i];
            terms--;
        }
    }
    return fabs(stretches->changes[index]) -
           limit * sd_of(noise, stretches->nights, squares, terms);
}

bool noise_has_spiked(const Noise *noise, const Spikes *spikes) {
    Stretches stretches;
    find_stretches(&stretches, noise->residuals, 1, noise_settled_nights(noise));
    for (size_t i = 0; i < stretches.count; i++)
        if (excess_of(noise, &stretches, i, spikes->limit) > 0)
            return true;
    return false;
}

static Side side_of(double change) {
    return change > 0 ? SIDE_WORSE : SIDE_BETTER;
}

/* Whether some night after `night` undid most of its `change`. */
static bool came_back(const Noise *noise, size_t night, double change) {
    for (size_t later = night + 1; later < noise->count; later++)
        if (noise_change(noise, noise->costs[night] - noise->costs[later]) / change > 0.5)
            return true;
    return false;
}

static void fit_tails(Spikes *spikes, const Noise *const *series, size_t count, size_t nights) {
    GArray *excesses[SIDE_COUNT] = {array_new(double), array_new(double)};
    g_autofree double *worst = g_new0(double, count);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        Stretches stretches;
        find_stretches(&stretches, series[i]->residuals, nights, series[i]->count - 1);
        total += stretches.count;
        for (size_t j = 0; j < stretches.count; j++) {
            double change = stretches.changes[j];
            if (!(fabs(change) > 0))
                continue;
            double excess = excess_of(series[i], &stretches, j, spikes->limit);
            if (excess > 0 && came_back(series[i], j + nights - 1, change)) {
                array_push(excesses[side_of(change)], &excess);
                worst[i] = fmax(worst[i], change);
            }
        }
    }
    if (nights == 1) {
        gsl_sort_largest(spikes->worst, MIN(count, MAX_NIGHTS), worst, 1, count);
        spikes->values = total;
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        spikes->tails[side][nights - 1] =
            stats_fit_tail(doubles(excesses[side]), excesses[side]->len, total,
                           PRIOR_SPIKE / sqrt((double)nights));
        g_array_unref(excesses[side]);
    }
}

Spikes spikes_fit(const Noise *const *series, size_t count) {
    /* Normal noise with an estimated scale passes the limit in one history of ten. */
    const double histories = 10, degrees_of_freedom = 30;
    double values = 1;
    for (size_t i = 0; i < count; i++)
        values += (double)noise_settled_nights(series[i]);
    Spikes spikes = {.limit = gsl_cdf_tdist_Qinv(1 / (histories * values), degrees_of_freedom)};
    for (size_t nights = 1; nights <= STEP_RUNS; nights++)
        fit_tails(&spikes, series, count, nights);
    return spikes;
}

double spikes_p(const Spikes *spikes, size_t nights, double change, double sd) {
    const Tail *tail = &spikes->tails[side_of(change)][MIN(nights, STEP_RUNS) - 1];
    double p = stats_tail_p(tail, fmax(0, fabs(change) - spikes->limit * sd));
    if (nights > 1)
        return p;
    /* The quieter a series is, the less likely it is to be the one that spikes. */
    p /= fmin(fabs(change) / sd / USUAL_SPIKE_SDS, MOST_RELIEF);
    /* The tail is too thin where more than a few series have spiked about as far. */
    double alike = -FEW_SERIES;
    for (size_t i = 0; change > 0 && i < MAX_NIGHTS; i++)
        alike += spikes->worst[i] > ALIKE * change;
    return fmax(p, alike / (double)spikes->values);
}
