#include "compare/shift.h"

#include "base/number.h"
#include "stats/summary.h"

#include <gsl/gsl_cdf.h>

/* A change's p-value is divided by a weight, as missing a large one costs far more. It grows with
 * the square of the change up to 1, and then with the fourth power. It is 1 at this change, or at
 * this many times a low threshold. */
#define UNIT_WEIGHT_CHANGE 0.6
#define UNIT_WEIGHT_THRESHOLDS 12.0
#define MOST_WEIGHT 3.3

/* Each test of several nights is one more chance of a false alarm, so it has a low weight. Two
 * nights have the least, as many disturbances last that long. */
#define TWO_NIGHTS_WEIGHT 0.02
#define SEVERAL_NIGHTS_WEIGHT 0.1

/* A night with this many times the usual cost is not excused as a spike. */
#define FAR_RATIO 3.0

/* The level against which the nights from `start` on are measured. */
typedef struct {
    double cost;
    size_t from;
    double nights;  /* on which it rests */
    bool is_chosen; /* it is a baseline's or a base's */
} ReferenceLevel;

static ReferenceLevel chosen_level(double cost, size_t from) {
    return (ReferenceLevel){.cost = cost, .from = from, .nights = 1, .is_chosen = true};
}

static ReferenceLevel level_before(const ShiftTest *test, size_t start) {
    const Noise *noise = test->noise;
    size_t oldest = start - MIN(start, LEVEL_NIGHTS);
    size_t from = MAX(noise->level_start[start - 1], oldest);
    if (has_value(test->baseline))
        return chosen_level(test->baseline, from);
    ReferenceLevel level = {.cost = stats_median(noise->costs + from, start - from),
                            .from = from,
                            .nights = (double)(start - from)};
    double current = noise->costs[noise->count - 1];
    /* A better level that has only just begun may be the series' other mode. */
    if (start - from < LUCKY_NIGHTS && from != noise->forced_step && current > level.cost) {
        oldest = MAX(oldest, noise->forced_step);
        double longer = stats_median(noise->costs + oldest, start - oldest);
        if (longer > level.cost && current > (level.cost + longer) / 2)
            level.cost = fmin(longer, current);
    }
    /* A change counts only from the pull request's base on, if that had part of it. */
    if (current > level.cost && test->base > level.cost)
        return chosen_level(fmin(test->base, current), from);
    if (current <= level.cost && test->base < level.cost)
        return chosen_level(fmax(test->base, current), from);
    return level;
}

/* The noise is that of the nights before this one. A chosen run may be one of the latest, whose own
 * change is no noise. */
static size_t noise_end(const Noise *noise, const ReferenceLevel *level, size_t start) {
    return level->is_chosen ? MIN(start, noise_settled_nights(noise)) : start;
}

/* The level and the correction for the machine are uncertain too. */
static Scatter scatter_around(const Noise *noise, const ReferenceLevel *level, size_t start,
                              size_t nights) {
    Scatter scatter = noise_scatter(noise, nights, noise_end(noise, level, start));
    scatter.sd *= sqrt(1 + (double)nights / level->nights);
    scatter.sd = hypot(scatter.sd, noise->correction_sd);
    return scatter;
}

/* `change` must not be 0. */
static void set_p_values(Shift *shift, const ShiftTest *test, double change, Scatter scatter) {
    double size = fabs(change);
    shift->p = 2 * gsl_cdf_tdist_Q(size / scatter.sd, scatter.degrees_of_freedom);
    if (test->spikes && size < noise_change(test->noise, log(FAR_RATIO))) {
        double spike_p = fmax(spikes_p(test->spikes, shift->nights, change, scatter.sd),
                              noise_p_as_far(test->noise, shift->nights, change));
        if (shift->nights == 1)
            spike_p = fmin(1, spike_p * test->unrest);
        shift->may_be_spike = spike_p > shift->p;
        shift->p = fmax(shift->p, spike_p);
    }
    double unit = fmin(UNIT_WEIGHT_CHANGE, UNIT_WEIGHT_THRESHOLDS * test->noise->threshold);
    double weight = fmin(MOST_WEIGHT, pow(size / unit, size < unit ? 2 : 4));
    if (shift->nights > 1)
        weight *= shift->nights == 2 ? TWO_NIGHTS_WEIGHT : SEVERAL_NIGHTS_WEIGHT;
    shift->weighted_p = fmin(1, shift->p / weight);
}

/* The evidence of `nights` nights from `start` on. */
static Shift test_nights(const ShiftTest *test, size_t start, size_t nights) {
    const Noise *noise = test->noise;
    ReferenceLevel level = level_before(test, start);
    double changes[SHIFT_NIGHTS] = {0};
    for (size_t i = 0; i < nights; i++)
        changes[i] = noise_change(noise, noise->costs[start + i] - level.cost);
    Shift shift = {.nights = nights,
                   .first = start,
                   .level_from = level.from,
                   .change = changes[nights - 1],
                   .shared = shared_change(changes, nights),
                   .p = 1,
                   .weighted_p = 1};
    double change = shift.shared;
    /* The night that a long stretch may leave out is neither its first nor its last. */
    if (fabs(change) > 0 && changes[0] / change >= 1 && changes[nights - 1] / change >= 1)
        set_p_values(&shift, test, change, scatter_around(noise, &level, start, nights));
    return shift;
}

/* The evidence of the latest `nights`. A change is reported for STEP_RUNS nights from the first on
 * which it had the evidence: no longer, and while it holds, no shorter. */
static Shift test_latest(const ShiftTest *test, size_t nights) {
    size_t start = test->noise->count - nights;
    Shift shift = test_nights(test, start, nights);
    for (size_t fewer = test->least_nights; shift.p < 1 && fewer < nights; fewer++) {
        Shift earlier = test_nights(test, start, fewer);
        if (earlier.weighted_p > test->series_alpha)
            continue;
        if (fewer + STEP_RUNS <= nights) {
            shift.weighted_p = 1;
            break;
        }
        if (shift.shared / earlier.shared > 0.5)
            shift.weighted_p = fmin(shift.weighted_p, earlier.weighted_p);
    }
    return shift;
}

/* The first night of a change may be weaker than the rest. It is the one from which on the nights
 * are, in sum, nearer to the new level than to the old. */
static size_t first_night(const ShiftTest *test, const Shift *shift) {
    const Noise *noise = test->noise;
    double before = level_before(test, shift->first).cost;
    double step = stats_median(noise->costs + shift->first, shift->nights) - before;
    size_t first = shift->first;
    double sum = 0, best = 0;
    for (size_t night = shift->first - 1; night > shift->level_from && sum > -0.5; night--) {
        double part = (noise->costs[night] - before) / step; /* far above 1, it is a spike */
        sum += (part > 1.5 ? 0 : CLAMP(part, 0, 1)) - 0.5;
        if (sum > best) {
            best = sum;
            first = night;
        }
    }
    return first;
}

Shift shift_find(const ShiftTest *test) {
    const Noise *noise = test->noise;
    size_t current = noise->count - 1;
    Shift best = test_nights(test, current, 1);
    if (test->least_nights > 1) {
        best.nights = 0;
        best.weighted_p = 1;
    }
    /* An accepted step is no change, so the nights that are tested come after its first. */
    size_t most = MIN(test->most_nights, current - MIN(current, noise->forced_step));
    for (size_t nights = 2; nights <= most; nights++) {
        Shift shift = test_latest(test, nights);
        if (shift.weighted_p < best.weighted_p)
            best = shift;
    }
    if (best.nights > 0 && best.weighted_p < 1)
        best.first = first_night(test, &best);
    ReferenceLevel level = level_before(test, best.first);
    Scatter scatter = noise_scatter(noise, 1, noise_end(noise, &level, best.first));
    best.sds = ratio(fabs(best.change), scatter.sd);
    return best;
}

double shift_jump(const ShiftTest *test) {
    const Noise *noise = test->noise;
    size_t current = noise->count - 1;
    ReferenceLevel level = level_before(test, current);
    double jump = fmin(fabs(noise->costs[current] - level.cost),
                       fabs(noise->costs[current] - noise->costs[current - 1]));
    double sd = noise_scatter(noise, 1, noise_end(noise, &level, current)).sd;
    return sd > 0 ? noise_change(noise, jump) / sd : 0;
}

/* Bisects between a change that is missed and one that is shown. */
double shift_detectable(const ShiftTest *test) {
    enum { HALVINGS = 14 };
    const Noise *noise = test->noise;
    ReferenceLevel level = level_before(test, noise->count - 1);
    Scatter scatter = scatter_around(noise, &level, noise->count - 1, 1);
    double missed = 1e-4, shown = 1e3;
    for (int i = 0; i < HALVINGS; i++) {
        double change = sqrt(missed * shown);
        Shift shift = {.nights = 1};
        set_p_values(&shift, test, change, scatter);
        if (shift.weighted_p <= test->series_alpha)
            shown = change;
        else
            missed = change;
    }
    return noise_difference(noise, shown);
}
