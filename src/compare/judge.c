#include "compare/judge.h"

#include "base/number.h"
#include "compare/judge_history.h"
#include "stats/ranks.h"
#include "stats/summary.h"

enum { TEST_SAMPLES = 4 };

static size_t sample_count(const Measurement *measurement) {
    return has_value(measurement->value) && measurement->samples ? measurement->samples->count : 0;
}

static void widen(Interval *range, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        *range = (Interval){fmin(range->start, values[i]), fmax(range->end, values[i])};
}

static Interval range_of(const Measurement *measurement) {
    Interval range = {measurement->value, measurement->value};
    if (sample_count(measurement))
        widen(&range, measurement->samples->values, measurement->samples->count);
    else
        widen(&range, (double[]){measurement->low, measurement->high}, 2);
    return range;
}

static bool overlap(Interval a, Interval b) {
    return a.start <= b.end && b.start <= a.end;
}

/* How many of a short history's latest earlier nights have left the level of those before them.
 * They are no measure for the current night, or a regression would pass on its second night and
 * the end of a spike would be a gain. */
static size_t nights_off_level(const SeriesState *state) {
    const double *values = state->nights.values + state->nights.accepted;
    size_t earlier = state->nights.count - 1 - state->nights.accepted;
    if (has_baseline(state->series))
        return 0;
    for (size_t count = MIN(STEP_RUNS - 1, earlier / 2); count > 0; count--) {
        size_t usual = earlier - count;
        double level = stats_median(values, usual);
        int sum = 0;
        Interval range = {NAN, NAN};
        widen(&range, values, usual);
        for (size_t night = usual; night < earlier; night++)
            if (values[night] < range.start || values[night] > range.end)
                sum += direction_of(state->series, level, values[night]);
        /* One usual night and one other: only the current night can tell which is which. */
        bool is_told = usual > 1 || direction_of(state->series, level, values[earlier]) == sum;
        if ((size_t)abs(sum) == count && is_told)
            return count;
    }
    return 0;
}

/* The change for the worse at which the current range would just clear the earlier one. */
static double detectable_pct(const SeriesState *state, Interval before, Interval now) {
    const Judgement *judgement = state->judgement;
    Threshold threshold = state->series->threshold;
    double change = state->series->lower_is_better
                        ? before.end - judgement->baseline + judgement->current - now.start
                        : judgement->baseline - before.start + now.end - judgement->current;
    change = fmax(change, threshold.absolute);
    return fmax(threshold.percent, 100 * ratio(change, fabs(judgement->baseline)));
}

/* Against the baseline, or against the median and the range of the few nights that there are. */
static void judge_by_threshold(SeriesState *state, const Calendar *calendar,
                               const JudgeOptions *options) {
    const JudgedSeries *series = state->series;
    const Nights *nights = &state->nights;
    Judgement *judgement = state->judgement;
    Interval before = range_of(&series->previous), now = range_of(&series->current);
    widen(&now, &judgement->current, 1);
    judgement->basis = BASIS_THRESHOLD;
    if (nights->count > nights->accepted + 1 && !has_baseline(series)) {
        size_t end = nights->count - 1 - nights_off_level(state);
        const double *usual = nights->values + nights->accepted;
        /* The last run is no measure if it is off the level, or a repeat of the current night. */
        if (end < nights->count - 1 || nights->repeats > 1)
            before = (Interval){NAN, NAN};
        widen(&before, usual, end - nights->accepted);
        judgement->baseline = stats_median(usual, end - nights->accepted);
        size_t first = nights->count - 1;
        int direction = direction_of(series, judgement->baseline, judgement->current);
        if (direction_of(series, judgement->baseline, nights->values[first - 1]) == direction)
            first = end;
        judgement->nights = nights->count - first;
        judgement->first_runs_ago = calendar->first_runs_ago[nights->calendar_index[first]];
        judgement->needs_second_night =
            options->confirm == CONFIRM_ALL && !options->at_once && judgement->nights == 1;
    }
    judgement->ranges_overlap = overlap(before, now);
    judgement->detectable_pct = detectable_pct(state, before, now);
}

/* The samples at hand are the last run's, which must be usual, and of another night. */
static void test_samples(SeriesState *state) {
    const JudgedSeries *series = state->series;
    Judgement *judgement = state->judgement;
    if (sample_count(&series->previous) < TEST_SAMPLES ||
        sample_count(&series->current) < TEST_SAMPLES || judgement->needs_second_night)
        return;
    if (!has_baseline(series) && (state->nights.repeats > 1 || nights_off_level(state) > 0))
        return;
    const Samples *before = series->previous.samples, *now = series->current.samples;
    judgement->samples_before = before->count;
    judgement->samples_now = now->count;
    judgement->p = stats_mann_whitney_p(before->values, before->count, now->values, now->count);
    judgement->p_adjusted = judgement->p;
}

static void correct_p_values(Judgement *judgements, size_t count) {
    g_autofree double *p = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++)
        p[i] = judgements[i].p_adjusted;
    stats_benjamini_hochberg(p, count);
    for (size_t i = 0; i < count; i++)
        judgements[i].p_adjusted = p[i];
}

/* A few samples can lie wholly apart and still miss the corrected level. The threshold then
 * stands, so that more samples never hide what one would show. */
static void choose_test_or_threshold(SeriesState *state, double alpha) {
    const JudgedSeries *series = state->series;
    Judgement *judgement = state->judgement;
    if (judgement->basis != BASIS_THRESHOLD || !has_value(judgement->p))
        return;
    if (judgement->p_adjusted > alpha &&
        !overlap(range_of(&series->previous), range_of(&series->current))) {
        judgement->p_adjusted = NAN;
        return;
    }
    judgement->basis = BASIS_TEST;
    judgement->baseline = series->previous.value;
}

static bool base_has_change(const JudgedSeries *series, double current, int direction) {
    return series->previous_kind == PREVIOUS_BASE && has_value(series->previous.value) &&
           direction_of(series, series->previous.value, current) != direction;
}

static bool has_evidence(const SeriesState *state, int direction, double alpha) {
    const Judgement *judgement = state->judgement;
    if (judgement->needs_second_night)
        return false;
    if (judgement->basis == BASIS_THRESHOLD)
        return !judgement->ranges_overlap;
    if (judgement->basis == BASIS_HISTORY && state->direction != direction)
        return false;
    return judgement->p_adjusted <= alpha;
}

static void set_verdict(const SeriesState *state, double alpha) {
    const JudgedSeries *series = state->series;
    Judgement *judgement = state->judgement;
    int direction = direction_of(series, judgement->baseline, judgement->current);
    judgement->is_accepted = direction != 0 && state->nights.accepted + 1 == state->nights.count &&
                             series->has_accepted_step;
    if (direction == 0 || base_has_change(series, judgement->current, direction) ||
        judgement->is_accepted) {
        judgement->verdict = VERDICT_UNCHANGED;
        judgement->whole_run = false;
        return;
    }
    judgement->verdict = direction > 0 ? VERDICT_REGRESSED : VERDICT_IMPROVED;
    if (has_evidence(state, direction, alpha))
        return;
    if (state->whole_run_direction == direction) {
        judgement->whole_run = true;
        return;
    }
    judgement->verdict = VERDICT_INCONCLUSIVE;
    /* The whole run explains the change if it moved that way, and the series did no more. */
    bool run_moved = judgement->machine_pct * direction >= series->threshold.percent;
    judgement->whole_run = run_moved && state->direction != direction;
}

void judge_run(const JudgedSeries *series, size_t count, const JudgeOptions *options,
               Judgement *judgements) {
    size_t past_count = 0;
    for (size_t i = 0; i < count; i++)
        past_count = MAX(past_count, series[i].past_count);
    Calendar calendar = calendar_of(past_count, options);
    g_autofree SeriesState *states = g_new0(SeriesState, count + 1);
    size_t compared = 0;
    for (size_t i = 0; i < count; i++) {
        judgements[i] = (Judgement){.verdict = VERDICT_NEW,
                                    .baseline = series[i].previous.value,
                                    .current = series[i].current.value,
                                    .p = NAN,
                                    .p_adjusted = NAN,
                                    .sigmas = NAN,
                                    .machine_pct = NAN,
                                    .detectable_pct = NAN,
                                    .nights = 1};
        if (!has_value(series[i].current.value))
            continue;
        SeriesState *state = &states[compared];
        state->series = &series[i];
        state->judgement = &judgements[i];
        nights_collect(&state->nights, &series[i], &calendar);
        if (state->nights.count == 1 && !has_value(series[i].previous.value))
            continue;
        if (state->nights.count > 1 && !has_baseline(&series[i])) {
            judgements[i].current = state->nights.values[state->nights.count - 1];
            judgements[i].repeats = state->nights.repeats;
        }
        compared++;
    }
    judge_by_history(states, compared, &calendar, options);
    for (size_t i = 0; i < compared; i++) {
        if (states[i].judgement->basis == BASIS_NONE) {
            judge_by_threshold(&states[i], &calendar, options);
            test_samples(&states[i]);
        }
    }
    correct_p_values(judgements, count);
    for (size_t i = 0; i < compared; i++) {
        choose_test_or_threshold(&states[i], options->alpha);
        set_verdict(&states[i], options->alpha);
    }
}
