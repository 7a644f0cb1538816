/* Seeded binary segmentation on the series with its spikes clipped proposes steps; medians of the
 * untouched values then decide which of them stay. */
#include "stats/steps.h"

#include "base/array.h"
#include "stats/summary.h"

#include <math.h>

/* A level this long shows its own noise. */
enum { OWN_NOISE_RUNS = 20 };

#define CLIP_SIGMAS 2.5
#define MEDIAN_ERROR 1.25 /* the standard error of a median over that of a mean, on normal data */

typedef struct {
    const double *values;
    size_t n;
    Threshold threshold;
    double sd;
    double critical; /* in standard errors */
    double *sums;    /* of the first i clipped values */
    GArray *steps;
} Search;

bool threshold_reached(Threshold threshold, double before, double after) {
    double size = fabs(after - before) * (1 + 1e-9); /* 100 to 105 is 5% whatever the rounding */
    return size > 0 && size >= threshold.absolute && size >= threshold.percent / 100 * fabs(before);
}

double stats_neighbour_sd(const double *values, size_t n) {
    if (n < 3)
        return NAN;
    g_autofree double *gaps = g_new(double, n - 1);
    for (size_t i = 1; i < n; i++)
        gaps[i - 1] = fabs(values[i] - values[i - 1]);
    /* The median gap misses a second mode, and is 0 for a coarse timer; so look higher too, once
     * there are enough gaps that a step and a spike or two cannot reach that high. */
    double sd = stats_median(gaps, n - 1) / MEDIAN_ABSOLUTE_NORMAL;
    const double normal_quantile = 1.2816; /* 80% of absolute standard normal values are below */
    size_t enough_values = sd > 0 ? 30 : 12;
    if (n >= enough_values)
        sd = fmax(sd, stats_quantile(gaps, n - 1, 0.8) / normal_quantile);
    return sd / G_SQRT2;
}

static double median_of_five(const double *values) {
    double a = fmax(fmin(values[0], values[1]), fmin(values[2], values[3]));
    double b = fmin(fmax(values[0], values[1]), fmax(values[2], values[3]));
    return fmax(fmin(a, b), fmin(fmax(a, b), values[4]));
}

static void sum_clipped(Search *search) {
    search->sums[0] = 0;
    double origin = median_of_five(search->values), reach = CLIP_SIGMAS * search->sd;
    for (size_t i = 0; i < search->n; i++) {
        size_t start = MIN(i - MIN(i, 2), search->n - 5);
        double local = median_of_five(search->values + start);
        search->sums[i + 1] =
            search->sums[i] + CLAMP(search->values[i], local - reach, local + reach) - origin;
    }
}

typedef struct {
    size_t at;
    double score; /* the squared difference of the means, over its variance at unit noise */
} Split;

static void improve_split(const Search *search, size_t from, size_t to, Split *best) {
    const double *sums = search->sums;
    for (size_t at = from + STEP_RUNS; at + STEP_RUNS <= to; at++) {
        double left = (double)(at - from), right = (double)(to - at);
        double contrast = (sums[at] - sums[from]) * right - (sums[to] - sums[at]) * left;
        double weight = left * right * (left + right);
        if (contrast * contrast > best->score * weight)
            *best = (Split){.at = at, .score = contrast * contrast / weight};
    }
}

/* Half-overlapping windows of every scale let a short level show in a long series. */
static Split best_split(const Search *search, size_t from, size_t to) {
    Split best = {0};
    for (size_t width = to - from; width == to - from || width >= 3 * STEP_RUNS; width /= 2) {
        for (size_t start = from; start + width < to; start += width / 2)
            improve_split(search, start, start + width, &best);
        improve_split(search, to - width, to, &best);
    }
    return best;
}

static void propose(Search *search, size_t from, size_t to, int depth) {
    enum { MAX_DEPTH = 40 };
    if (to - from < 2 * STEP_RUNS || depth > MAX_DEPTH)
        return;
    Split split = best_split(search, from, to);
    if (sqrt(split.score) <= search->critical * search->sd)
        return;
    propose(search, from, split.at, depth + 1);
    array_push(search->steps, &split.at);
    propose(search, split.at, to, depth + 1);
}

typedef struct {
    size_t from, to;
    double median, sd;
} Level;

static Level level_of(const Search *search, size_t from, size_t to) {
    const double *values = search->values + from;
    double sd = to - from >= OWN_NOISE_RUNS ? stats_robust_sd(values, to - from) : 0;
    return (Level){.from = from,
                   .to = to,
                   .median = stats_median(values, to - from),
                   .sd = fmax(sd, search->sd)};
}

/* How many standard errors apart two levels are; 0 if that is no step whatever the noise. */
static double strength(const Search *search, const Level *a, const Level *b) {
    if (!threshold_reached(search->threshold, a->median, b->median))
        return 0;
    double error =
        sqrt(a->sd * a->sd / (double)(a->to - a->from) + b->sd * b->sd / (double)(b->to - b->from));
    return fabs(b->median - a->median) / (MEDIAN_ERROR * error);
}

static bool is_excursion(const Search *search, const Level *level) {
    return level->to - level->from < EXCURSION_RUNS &&
           strength(search, level - 1, level + 1) < search->critical;
}

/* Whether the two levels fit the values better than a slope through both their middles does. */
static bool is_sudden(const Search *search, const Level *a, const Level *b) {
    double a_middle = (double)(a->from + a->to - 1) / 2,
           b_middle = (double)(b->from + b->to - 1) / 2;
    double slope = (b->median - a->median) / (b_middle - a_middle), off_levels = 0, off_slope = 0;
    for (size_t i = a->from; i < b->to; i++) {
        off_levels += fabs(search->values[i] - (i < b->from ? a : b)->median);
        off_slope += fabs(search->values[i] - a->median - slope * ((double)i - a_middle));
    }
    return off_levels < off_slope;
}

static void join(const Search *search, GArray *levels, unsigned first, unsigned count) {
    Level *level = &g_array_index(levels, Level, first);
    *level = level_of(search, level->from, level[count - 1].to);
    g_array_remove_range(levels, first + 1, count - 1);
}

/* The later of the two nearest neighbours that are too alike to be a step; or 0. */
static unsigned weakest_step(const Search *search, const GArray *levels) {
    const double kept_share = 0.8; /* of the strength that proposing a step takes */
    const Level *level = &g_array_index(levels, Level, 0);
    unsigned weakest = 0;
    double least = INFINITY;
    for (unsigned i = 1; i < levels->len; i++) {
        double gap = fabs(level[i].median - level[i - 1].median);
        if (gap < least &&
            strength(search, &level[i - 1], &level[i]) < kept_share * search->critical) {
            least = gap;
            weakest = i;
        }
    }
    return weakest;
}

/* Removes one step that is too weak, an excursion or a slope. False if there is none. */
static bool join_one(const Search *search, GArray *levels) {
    unsigned weakest = weakest_step(search, levels);
    if (weakest) {
        join(search, levels, weakest - 1, 2);
        return true;
    }
    const Level *level = &g_array_index(levels, Level, 0);
    for (unsigned i = 1; i < levels->len; i++) {
        if (i + 1 < levels->len && is_excursion(search, &level[i])) {
            join(search, levels, i - 1, 3);
            return true;
        }
        if (!is_sudden(search, &level[i - 1], &level[i])) {
            join(search, levels, i - 1, 2);
            return true;
        }
    }
    return false;
}

static void keep_real_steps(Search *search) {
    g_autoptr(GArray) levels = array_new(Level);
    size_t from = 0;
    array_push(search->steps, &search->n);
    ARRAY_FOREACH (const size_t, to, search->steps) {
        Level level = level_of(search, from, *to);
        array_push(levels, &level);
        from = *to;
    }
    while (join_one(search, levels))
        continue;
    g_array_set_size(search->steps, 0);
    for (unsigned i = 1; i < levels->len; i++)
        array_push(search->steps, &g_array_index(levels, Level, i).from);
}

static bool spans_threshold(const double *values, size_t n, Threshold threshold) {
    double least = values[0], most = values[0];
    for (size_t i = 1; i < n; i++) {
        least = MIN(least, values[i]);
        most = MAX(most, values[i]);
    }
    return threshold_reached(threshold, least, most) || threshold_reached(threshold, most, least);
}

GArray *stats_find_steps(const double *values, size_t n, Threshold threshold) {
    GArray *steps = array_new(size_t);
    if (n < 2 * STEP_RUNS || !spans_threshold(values, n, threshold))
        return steps;
    g_autofree double *sums = g_new(double, n + 1);
    double rounding = 1e-6 * fmax(fabs(values[0]), fabs(values[n - 1])) + 1e-300;
    /* The largest of n standard normal values is about sqrt(2 log n). Add a margin, and more for a
     * short series, whose noise is uncertain. */
    double critical = (sqrt(2 * log((double)n)) + 1.7) * (1 + 6 / (double)n);
    Search search = {.values = values,
                     .n = n,
                     .threshold = threshold,
                     .sd = fmax(stats_neighbour_sd(values, n), rounding),
                     .critical = critical,
                     .sums = sums,
                     .steps = steps};
    sum_clipped(&search);
    propose(&search, 0, n, 0);
    if (steps->len)
        keep_real_steps(&search);
    return steps;
}
