/* Each night, means of the smoothed values propose the best start of a new level, and medians of
 * the untouched values decide on it. */
#include "stats/steps.h"

#include "base/array.h"
#include "stats/summary.h"

#include <math.h>

enum { NOISE_NIGHTS = 64 };

/* In standard errors. Real noise has heavy tails, and every night of every series is a trial. */
#define CRITICAL 5.0
/* A step within a series' first nights must be this many times the threshold. */
#define EARLY_THRESHOLDS 3.0
enum { EARLY_NIGHTS = 6 };

/* The standard deviation of the median of three normal values. */
#define MEDIAN_OF_THREE_SD 0.67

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

/* The series as measured, or net of the machine. */
typedef struct {
    double *costs;  /* logarithms, if all values are positive */
    double *smooth; /* the median of each night and its neighbours; the latest night's own cost */
    double *sums;   /* of the first i of `smooth` */
    double *moves;  /* the same for its distances from night to night */
} View;

typedef struct {
    const StepSearch *search;
    View views[2];
    size_t view_count;
    bool is_logarithmic;
    double least_step; /* the threshold, as a difference of costs */
    size_t start;      /* of the present level */
    size_t night;      /* the latest that is known */
    GArray *steps;
} Finder;

static View view_new(size_t count) {
    double *all = g_new0(double, 4 * (count + 1));
    return (View){.costs = all,
                  .smooth = all + (count + 1),
                  .sums = all + 2 * (count + 1),
                  .moves = all + 3 * (count + 1)};
}

static inline void view_set(View *view, size_t night, double smooth) {
    view->smooth[night] = smooth;
    view->sums[night + 1] = view->sums[night] + smooth - view->costs[0];
    view->moves[night + 1] =
        view->moves[night] + (night ? fabs(smooth - view->smooth[night - 1]) : 0);
}

static void view_add_night(View *view, size_t night) {
    if (night >= 2) {
        const double *near = view->costs + night - 2;
        double low = MIN(near[0], near[2]), high = MAX(near[0], near[2]);
        view_set(view, night - 1, CLAMP(near[1], low, high));
    }
    view_set(view, night, view->costs[night]);
}

/* The first of the nights that stand for the level before `first`. */
static size_t earlier_side(const Finder *finder, size_t first) {
    return MAX(finder->start, first - MIN(first, SIDE_NIGHTS));
}

static const FoundStep *last_step(const Finder *finder) {
    const GArray *steps = finder->steps;
    return steps->len ? &g_array_index(steps, FoundStep, steps->len - 1) : NULL;
}

static size_t earliest_start(const Finder *finder) {
    bool is_given = last_step(finder) && last_step(finder)->is_given;
    return finder->start + (is_given ? 1 : STEP_RUNS);
}

/* The means of the smoothed values on the two sides of a night. */
typedef struct {
    double left, right; /* their nights */
    double contrast;    /* their difference, times both of those */
} Sides;

static inline Sides sides_of(const Finder *finder, const View *view, size_t first) {
    size_t from = earlier_side(finder, first), end = finder->night + 1;
    double left = (int)(first - from), right = (int)(end - first);
    return (Sides){.left = left,
                   .right = right,
                   .contrast = (view->sums[end] - view->sums[first]) * left -
                               (view->sums[first] - view->sums[from]) * right};
}

static bool sides_differ(const Finder *finder, Sides sides) {
    return fabs(sides.contrast) >= finder->least_step / 2 * sides.left * sides.right;
}

/* The night that best divides the present level in two; 0 if none is worth a closer look. */
static size_t propose(const Finder *finder, const View *view) {
    size_t end = finder->night + 1, best = 0;
    size_t earliest = MAX(earliest_start(finder), end - MIN(end, SIDE_NIGHTS));
    bool any_differ = false; /* on most nights none do, which is quick to tell */
    for (size_t first = earliest; first + STEP_RUNS <= end; first++)
        any_differ |= sides_differ(finder, sides_of(finder, view, first));
    double best_score = 0;
    for (size_t first = earliest; any_differ && first + STEP_RUNS <= end; first++) {
        Sides sides = sides_of(finder, view, first);
        double weight = sides.left * sides.right * (sides.left + sides.right);
        double score = sides.contrast * sides.contrast / weight;
        best = score > best_score ? first : best;
        best_score = MAX(score, best_score);
    }
    if (!best || !sides_differ(finder, sides_of(finder, view, best)))
        return 0;
    /* The mean move of the smoothed values is less than the noise. */
    size_t from = earlier_side(finder, best);
    double move =
        (view->moves[best - 1] - view->moves[MIN(from + 1, best - 1)]) / (double)(best - from);
    return sqrt(best_score) > CRITICAL * move ? best : 0;
}

/* Two levels of one view, which meet at `first`. */
typedef struct {
    size_t from, first, end;
    double before, after;
} Split;

static Split split_at(const Finder *finder, const double *values, size_t first) {
    size_t from = earlier_side(finder, first), end = finder->night + 1;
    return (Split){.from = from,
                   .first = first,
                   .end = end,
                   .before = stats_median(values + from, first - from),
                   .after = stats_median(values + first, end - first)};
}

/* The first of the nights before `end` that count as one level. They are few, so that drift and
 * steps that were too small to find blind the search to nothing. */
static size_t stretch_start(const Finder *finder, size_t end) {
    size_t start = end - MIN(end, SIDE_NIGHTS), step = finder->steps->len;
    while (step > 0 && g_array_index(finder->steps, FoundStep, step - 1).first >= end)
        step--;
    return step ? MAX(start, g_array_index(finder->steps, FoundStep, step - 1).first) : start;
}

/* The scatter around the levels. A second mode widens it, but single spikes and earlier steps do
 * not. */
static double noise_of(const Finder *finder, const View *view, const Split *split) {
    const double normal_quantile = 1.2816; /* 80% of absolute standard normal values are below */
    double sizes[NOISE_NIGHTS], squares = 0;
    size_t count = 0, oldest = split->end - MIN(split->end, NOISE_NIGHTS);
    for (size_t end = split->end, from; end > oldest; end = from) {
        from = end > split->first ? split->first : stretch_start(finder, end);
        double level = stats_median(view->costs + from, end - from);
        for (size_t night = MAX(from, oldest); night < end; night++) {
            sizes[count++] = fabs(view->costs[night] - level);
            if (night > 0 && night < finder->night)
                squares += pow(view->smooth[night] - level, 2);
        }
    }
    double sd = fmax(sqrt(squares / (double)count) / MEDIAN_OF_THREE_SD,
                     stats_quantile(sizes, count, 0.8) / normal_quantile);
    return sd * (1 + 6 / (double)count); /* few nights leave it uncertain */
}

/* Whether the two levels fit the values clearly better than a slope through both their middles
 * does. */
static bool is_sudden(const double *costs, const Split *split) {
    double early = (double)(split->from + split->first - 1) / 2;
    double late = (double)(split->first + split->end - 1) / 2;
    double slope = (split->after - split->before) / (late - early), off_levels = 0, off_slope = 0;
    for (size_t i = split->from; i < split->end; i++) {
        off_levels += fabs(costs[i] - (i < split->first ? split->before : split->after));
        off_slope += fabs(costs[i] - split->before - slope * ((double)i - early));
    }
    return off_levels < 0.9 * off_slope;
}

/* Whether the step is clear of the noise, surely reaches the threshold, and still holds. */
static bool is_beyond_noise(const Finder *finder, const View *view, const Split *split) {
    double step = split->after - split->before;
    size_t nights = split->end - split->first;
    /* The change that three nights in four share; of up to four nights, all. A level too long
     * to be luck is taken at its median. */
    size_t spared = (nights - 1) / 4;
    double share = nights < LUCKY_NIGHTS ? (double)spared / (double)(nights - 1) : 0.5;
    double shared =
        stats_quantile(view->costs + split->first, nights, step > 0 ? share : 1 - share);
    if (!((view->costs[finder->night] - split->before) / step > 0.5))
        return false;
    double error = noise_of(finder, view, split) *
                   sqrt(1 / (double)nights + 1 / (double)(split->first - split->from));
    return (shared - split->before) * copysign(1, step) > CRITICAL * error &&
           fabs(step) - 2 * error >= finder->least_step * (1 - 1e-9);
}

/* Whether the level as measured, and the latest value too, moved that way by the threshold, and
 * three nights in four lie on that side. */
static bool is_measured(const Finder *finder, size_t first, bool rises) {
    const StepSearch *search = finder->search;
    Split split = split_at(finder, search->values, first);
    double latest = search->values[finder->night];
    size_t on_side = 0;
    for (size_t night = first; night < split.end; night++)
        on_side += (search->values[night] > split.before) == rises;
    return 4 * on_side >= 3 * (split.end - first) && (split.after > split.before) == rises &&
           (latest > split.before) == rises &&
           threshold_reached(search->threshold, split.before, split.after) &&
           threshold_reached(search->threshold, split.before, latest);
}

/* Smoothing moves the start by a night if there is a spike beside it. */
static size_t exact_start(const Finder *finder, const View *view, const Split *split) {
    double step = split->after - split->before;
    size_t first = split->first;
    while (first < finder->night && !((view->costs[first] - split->before) / step > 0.5))
        first++;
    return first;
}

/* The first night of a step that can be told tonight; or 0. */
static size_t find_in_view(const Finder *finder, const View *view) {
    size_t first = propose(finder, view);
    if (!first)
        return 0;
    Split split = split_at(finder, view->costs, first);
    double step = split.after - split.before;
    if (step == 0 || fabs(step) < finder->least_step * (1 - 1e-9))
        return 0;
    first = exact_start(finder, view, &split);
    bool is_step = first + STEP_RUNS <= split.end && is_sudden(view->costs, &split) &&
                   is_beyond_noise(finder, view, &split) && is_measured(finder, first, step > 0);
    return is_step ? first : 0;
}

/* One series alone often has a lucky start, but not by a factor of two. */
static bool is_more_than_luck(const Finder *finder, const Split *split) {
    const StepSearch *search = finder->search;
    double step = split->after - split->before;
    if (search->is_whole_run || (finder->is_logarithmic && fabs(step) >= G_LN2))
        return true;
    if (finder->view_count < 2)
        return false;
    Split machine = split_at(finder, search->machine, split->first);
    return (machine.after - machine.before) / step > 0.5;
}

/* A series' first one or two nights are too few for a level, and may have been lucky. So what is
 * far worse on the nights after them is a step only once it has held for EARLY_NIGHTS. */
static size_t find_early(const Finder *finder) {
    const StepSearch *search = finder->search;
    size_t end = finder->night + 1;
    for (size_t first = 1; first < STEP_RUNS && !finder->steps->len; first++) {
        if (end < first + STEP_RUNS || end > first + EARLY_NIGHTS)
            continue;
        Split split = split_at(finder, finder->views[0].costs, first);
        double step = split.after - split.before;
        if ((step > 0) != search->lower_is_better ||
            fabs(step) <= EARLY_THRESHOLDS * finder->least_step ||
            exact_start(finder, &finder->views[0], &split) != first ||
            !is_beyond_noise(finder, &finder->views[0], &split) ||
            !is_measured(finder, first, step > 0))
            continue;
        if (end == first + EARLY_NIGHTS)
            return is_more_than_luck(finder, &split) ? first : 0;
        if (end == search->count && search->pending)
            *search->pending = first;
        break;
    }
    return 0;
}

/* A step of the machine is evidence enough for each series that moved with it. */
static size_t find_with_machine(const Finder *finder) {
    const StepSearch *search = finder->search;
    for (unsigned i = 0; search->machine_steps && i < search->machine_steps->len; i++) {
        const FoundStep *step = &g_array_index(search->machine_steps, FoundStep, i);
        if (step->found != finder->night || step->first < earliest_start(finder) ||
            step->first + STEP_RUNS > finder->night + 1)
            continue;
        Split machine = split_at(finder, search->machine, step->first);
        if (is_measured(finder, step->first, machine.after > machine.before))
            return step->first;
    }
    return 0;
}

static void add_step(Finder *finder, size_t first, bool is_given) {
    array_push(finder->steps,
               &(FoundStep){.first = first, .found = finder->night, .is_given = is_given});
    finder->start = first;
}

/* If a step at `first` only ends a few lucky nights, takes back the step that began them. */
static bool withdraw_lucky_level(Finder *finder, size_t first) {
    const StepSearch *search = finder->search;
    const FoundStep *last = last_step(finder);
    if (!last || last->is_given || first - last->first >= LUCKY_NIGHTS)
        return false;
    size_t start = finder->steps->len > 1 ? last[-1].first : 0;
    size_t from = MAX(start, last->first - MIN(last->first, SIDE_NIGHTS));
    double usual = stats_median(search->values + from, last->first - from);
    Split split = split_at(finder, search->values, first);
    bool was_better = (split.before < usual) == search->lower_is_better;
    if (!was_better || fabs(split.after - usual) > fabs(split.before - usual) / 2)
        return false;
    g_array_set_size(finder->steps, finder->steps->len - 1);
    finder->start = start;
    return true;
}

static bool is_given(const StepSearch *search, size_t night) {
    for (unsigned i = 0; search->given && i < search->given->len; i++)
        if (g_array_index(search->given, size_t, i) == night)
            return night > 0;
    return false;
}

static void add_night(Finder *finder) {
    for (size_t i = 0; i < finder->view_count; i++)
        view_add_night(&finder->views[i], finder->night);
    if (is_given(finder->search, finder->night)) {
        add_step(finder, finder->night, true);
        return;
    }
    size_t first = 0;
    for (size_t i = finder->view_count; i > 0 && !first; i--)
        first = find_in_view(finder, &finder->views[i - 1]);
    if (!first)
        first = find_with_machine(finder);
    if (!first)
        first = find_early(finder);
    if (first && !withdraw_lucky_level(finder, first))
        add_step(finder, first, false);
}

GArray *stats_find_steps(const StepSearch *search) {
    Finder finder = {.search = search, .steps = array_new(FoundStep)};
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < search->count; i++) {
        least = MIN(least, search->values[i]);
        most = MAX(most, search->values[i]);
    }
    bool can_step =
        search->count > STEP_RUNS && (threshold_reached(search->threshold, least, most) ||
                                      threshold_reached(search->threshold, most, least));
    if (!can_step && !(search->given && search->given->len))
        return finder.steps;
    finder.is_logarithmic = least > 0 && search->threshold.absolute == 0;
    finder.least_step =
        finder.is_logarithmic ? log1p(search->threshold.percent / 100) : search->threshold.absolute;
    finder.view_count = search->machine && finder.is_logarithmic ? 2 : 1;
    for (size_t i = 0; i < finder.view_count; i++)
        finder.views[i] = view_new(search->count);
    for (size_t night = 0; night < search->count; night++) {
        double value = search->values[night];
        double cost = finder.is_logarithmic ? log(value) : value;
        finder.views[0].costs[night] = cost;
        if (finder.view_count > 1)
            finder.views[1].costs[night] = cost - search->machine[night];
        finder.night = night;
        add_night(&finder);
    }
    for (size_t i = 0; i < finder.view_count; i++)
        g_free(finder.views[i].costs);
    return finder.steps;
}
