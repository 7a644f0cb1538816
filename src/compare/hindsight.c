#include "compare/hindsight.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/options.h"
#include "stats/summary.h"
#include "stats/window.h"
#include "table/format.h"
#include "table/units.h"

enum {
    LEVEL_RUNS = 9,  /* a run's level is the median of this many around it */
    NOISE_RUNS = 64, /* and its noise is that of this many */
};

/* A level's margin, in standard deviations of one run, over the root of the number of its runs. */
#define MARGIN_SDS 3.0

/* The same for a run that stands alone. */
#define LONE_RUN_SDS 2.0

/* A run that strays this many times as far as the series' spikes do is no spike. */
#define FAR_STRAYS 3.0

/* A series without its gaps. */
typedef struct {
    size_t count;
    const size_t *runs;
    const double *values;
    bool is_positive;
    double *costs;            /* the values' logarithms if all are positive, or else the values */
    double *levels, *margins; /* as costs */
} Course;

static RunValue reading_within(double value, double low, double high) {
    return (RunValue){value, (float)fmax(value - low, 0), (float)fmax(high - value, 0)};
}

/* From the run's own samples, or the range that its harness gave. */
static RunValue reading_of_row(const char *row, double value, const char *unit) {
    RunValue unknown = {value, NAN, NAN};
    Metric metric;
    if (!run_file_parse_row(row, &metric))
        return unknown;
    Interval range = {metric.low, metric.high};
    if (metric.samples && metric.samples->count > 1) {
        range = stats_median_interval(metric.samples->values, metric.samples->count);
        if (!has_value(range.start)) {
            Summary summary = stats_summarise(metric.samples->values, metric.samples->count);
            range = (Interval){summary.min, summary.max};
        }
    }
    if (!has_value(range.start) || !has_value(range.end))
        return unknown;
    if (metric.unit == unit)
        return reading_within(value, range.start, range.end);
    UnitFactor factor = unit_factor(metric.unit, unit);
    return reading_within(value, unit_apply(factor, range.start), unit_apply(factor, range.end));
}

/* A series with few values is at least as noisy as its machine's whole runs. As a logarithm. */
static double machine_margin(const Accounts *accounts, const Track *track) {
    const MachineSpeed *machine = track->account->machine;
    size_t end = accounts_night_of(accounts, track->last_run) + 1, count = MIN(end, NOISE_RUNS);
    if (!machine || count < FEW_VALUES)
        return NAN;
    return LONE_RUN_SDS * stats_neighbour_sd(machine->costs + end - count, count);
}

static RunValue widened(RunValue reading, double margin) {
    reading.below = fmaxf(reading.below, (float)(fabs(reading.value) * -expm1(-margin)));
    reading.above = fmaxf(reading.above, (float)(fabs(reading.value) * expm1(margin)));
    return reading;
}

/* The first of `length` indices around `middle` that lie from `from` to just before `end`. */
static size_t window_start(size_t middle, size_t length, size_t from, size_t end) {
    return MIN(MAX(middle, from + length / 2) - length / 2, end - length);
}

/* Each run's standard deviation, which is measured afresh for every half of NOISE_RUNS. */
static void set_noise(const Course *course) {
    size_t length = MIN(course->count, NOISE_RUNS);
    double sd = 0;
    for (size_t i = 0; i < course->count; i++) {
        if (i % (NOISE_RUNS / 2) == 0)
            sd = stats_neighbour_sd(
                course->costs + window_start(i + NOISE_RUNS / 4, length, 0, course->count), length);
        course->margins[i] = MARGIN_SDS * sd;
    }
}

/* For the runs between two steps. */
static void set_levels(const Course *course, size_t from, size_t end) {
    size_t length = MIN(end - from, LEVEL_RUNS), start = from;
    Window window = {0};
    for (size_t i = from; i < from + length; i++)
        window_add(&window, course->costs[i]);
    for (size_t i = from; i < end; i++) {
        if (start < window_start(i, length, from, end)) {
            window_remove(&window, course->costs[start]);
            window_add(&window, course->costs[start++ + length]);
        }
        course->levels[i] = window_median(&window);
        course->margins[i] /= sqrt((double)length);
        /* A level of a few runs is as sure as the step that began it. */
        if (length < LEVEL_RUNS && from > 0)
            course->margins[i] =
                fmin(course->margins[i], fabs(course->levels[i] - course->levels[from - 1]) / 3);
    }
}

static bool starts_level(const Account *account, size_t run_before, size_t run) {
    bool starts = account->changed_since > run_before && account->changed_since <= run;
    ARRAY_FOREACH (const Step, step, account->steps)
        starts |= step->first_run > run_before && step->first_run <= run;
    return starts;
}

/* How far a run must stray from its level to be a change of its own. The two farthest runs do not
 * count, since they may be that change. */
static double least_own_stray(const Course *course) {
    double farthest[3] = {0};
    for (size_t i = 0; i < course->count; i++) {
        double stray = fabs(course->costs[i] - course->levels[i]);
        farthest[2] = MAX(farthest[2], MIN(farthest[1], stray));
        farthest[1] = MAX(farthest[1], MIN(farthest[0], stray));
        farthest[0] = MAX(farthest[0], stray);
    }
    return FAR_STRAYS * farthest[2];
}

static void read_course(const Course *course, const Account *account, RunValue *readings) {
    set_noise(course);
    for (size_t from = 0, end = 1; end <= course->count; end++) {
        if (end == course->count ||
            starts_level(account, course->runs[end - 1], course->runs[end])) {
            set_levels(course, from, end);
            from = end;
        }
    }
    double own_stray = least_own_stray(course);
    bool is_speed = account_is_speed(account);
    for (size_t i = 0; i < course->count; i++) {
        double level = course->levels[i], margin = course->margins[i];
        double stray = fabs(course->costs[i] - level);
        bool is_exact = margin == 0 && !is_speed;
        if (is_exact || stray > fmax(own_stray, FAR_STRAYS * margin))
            level = course->costs[i];
        double low = fmin(level, course->costs[i]) - margin,
               high = fmax(level, course->costs[i]) + margin;
        double value = course->values[i];
        if (course->is_positive) {
            low = value * exp(low - course->costs[i]);
            high = value * exp(high - course->costs[i]);
        }
        readings[course->runs[i] - account->first_run] = reading_within(value, low, high);
    }
}

RunValue *readings_of(const Timeline *timeline, const Track *track) {
    RunValue *readings = g_new(RunValue, track->values->len + 1);
    for (size_t i = 0; i < track->values->len; i++)
        readings[i] = (RunValue){NAN, NAN, NAN};
    g_autoptr(GArray) runs = array_new(size_t);
    g_autoptr(GArray) values = track_values(track, runs);
    size_t count = values->len;
    if (track->few_rows) {
        double margin = machine_margin(timeline->accounts, track);
        for (size_t i = 0; i < count; i++)
            readings[g_array_index(runs, size_t, i) - track->first_run] = widened(
                reading_of_row(track->few_rows->pdata[i], doubles(values)[i], track->latest.unit),
                margin);
        return readings;
    }
    g_autofree double *space = g_new(double, 3 * count);
    Course course = {.count = count,
                     .runs = &g_array_index(runs, size_t, 0),
                     .values = doubles(values),
                     .is_positive = true,
                     .costs = space,
                     .levels = space + count,
                     .margins = space + 2 * count};
    for (size_t i = 0; i < count; i++)
        course.is_positive &= course.values[i] > 0;
    for (size_t i = 0; i < count; i++)
        course.costs[i] = course.is_positive ? log(course.values[i]) : course.values[i];
    read_course(&course, track->account, readings);
    return readings;
}

static double noise_towards(RunValue before, RunValue now, bool rises) {
    double first = rises ? before.above : before.below, second = rises ? now.below : now.above;
    return isnan(first) || isnan(second) ? fmax(first, second) : first + second;
}

static double noise_between(RunValue before, RunValue now) {
    return noise_towards(before, now, now.value > before.value);
}

const char *noise_text(RunValue before, RunValue now, const char *unit) {
    double noise = noise_between(before, now);
    if (!has_value(noise))
        return NULL;
    if (text_equal(unit, "%"))
        return format_with_symbol(format_fixed(noise, 1), "pts");
    if (before.value == 0)
        return format_quantity(noise, unit);
    return format_with_symbol(format_fixed(100 * noise / fabs(before.value), 1), "%");
}

Verdict verdict_between(RunValue before, RunValue now, const Account *account) {
    const double rounding = 1e-6; /* of a float: ranges that touch are not apart */
    if (!threshold_reached(account->threshold, before.value, now.value))
        return VERDICT_UNCHANGED;
    if (fabs(now.value - before.value) <= noise_between(before, now) * (1 + rounding))
        return VERDICT_INCONCLUSIVE;
    return (now.value > before.value) == account->lower_is_better ? VERDICT_REGRESSED
                                                                  : VERDICT_IMPROVED;
}

/* One of the two runs. */
typedef struct {
    const Timeline *timeline;
    size_t run;
} ComparedRun;

static ComparedRun side_of(const GPtrArray *timelines, const RunInfo *info) {
    ComparedRun side = {.timeline = timelines_find(timelines, labels_text(info))};
    while (side.timeline && side.run < side.timeline->runs->len &&
           timeline_run(side.timeline, side.run)->info.run_id != info->run_id)
        side.run++;
    return side;
}

static const Track *track_on(ComparedRun side, const Metric *metric) {
    return side.timeline ? g_hash_table_lookup(side.timeline->by_any_key, series_key(metric))
                         : NULL;
}

static bool is_measured(ComparedRun side, const Track *track) {
    return track && has_value(track_value(track, side.run));
}

static RunValue reading_in(ComparedRun side, const Track *track, const char *unit) {
    g_autofree RunValue *readings = readings_of(side.timeline, track);
    RunValue reading = readings[side.run - track->first_run];
    if (track->latest.unit == unit)
        return reading;
    UnitFactor factor = unit_factor(track->latest.unit, unit);
    return (RunValue){unit_apply(factor, reading.value), (float)unit_apply(factor, reading.below),
                      (float)unit_apply(factor, reading.above)};
}

static RunValue baseline_reading(ComparedRun baseline, const Case *subject, const Track *current) {
    const char *unit = subject->current->unit;
    const Track *track = track_on(baseline, &current->latest);
    if (is_measured(baseline, track))
        return reading_in(baseline, track, unit);
    if (subject->previous_kind != PREVIOUS_BASELINE || subject->previous->failed == 1)
        return (RunValue){NAN, NAN, NAN};
    track = track_on(baseline, subject->previous);
    return is_measured(baseline, track) ? reading_in(baseline, track, unit)
                                        : (RunValue){subject->previous->value, NAN, NAN};
}

static void judge_case(Case *subject, RunValue before, RunValue now, const Track *track) {
    const Account *account = track->account;
    Judgement *judgement = intern_alloc(sizeof *judgement);
    *judgement = judgement_new(before.value, now.value);
    subject->judgement = judgement;
    subject->gained = NULL;
    if (!has_value(before.value))
        return;
    subject->previous_kind = PREVIOUS_BASELINE;
    double noise = noise_between(before, now), size = fabs(before.value);
    double hidden =
        fmax(noise_towards(before, now, account->lower_is_better), account->threshold.absolute);
    judgement->verdict = verdict_between(before, now, account);
    judgement->basis = track->few_rows ? BASIS_THRESHOLD : BASIS_HISTORY;
    judgement->detectable_pct = fmax(account->threshold.percent, 100 * ratio(hidden, size));
    judgement->ranges_overlap = judgement->verdict == VERDICT_INCONCLUSIVE;
    if (has_value(noise))
        subject->evidence = intern_printf("noise accounts for up to %s",
                                          noise_text(before, now, subject->current->unit));
}

void judge_in_hindsight(const GPtrArray *timelines, const RunInfo *baseline, const RunInfo *current,
                        const Settings *settings, GArray *cases) {
    ComparedRun before = side_of(timelines, baseline), now = side_of(timelines, current);
    for (unsigned i = cases->len; i-- > 0;) {
        Case *subject = &g_array_index(cases, Case, i);
        if (!subject->current) { /* it is not missing if it lives on under another id */
            if (is_measured(now, track_on(now, subject->previous)))
                g_array_remove_index(cases, i);
            continue;
        }
        Metric renamed = *subject->current;
        apply_renames(settings, &renamed);
        const Track *track = track_on(now, &renamed);
        if (is_measured(now, track))
            judge_case(subject, baseline_reading(before, subject, track),
                       reading_in(now, track, renamed.unit), track);
    }
}
