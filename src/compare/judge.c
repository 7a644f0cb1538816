#include "compare/judge.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "compare/noise.h"
#include "stats/ranks.h"
#include "stats/summary.h"
#include "table/format.h"

enum { TEST_SAMPLES = 4 };

static size_t sample_count(const Measurement *measurement) {
    return has_value(measurement->value) && measurement->samples ? measurement->samples->count : 0;
}

static bool can_be_tested(const JudgedSeries *series) {
    return sample_count(&series->previous) >= TEST_SAMPLES &&
           sample_count(&series->current) >= TEST_SAMPLES;
}

static bool has_baseline(const JudgedSeries *series) {
    return series->previous_kind == PREVIOUS_BASELINE && has_value(series->previous.value);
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

static void judge_by_history(const JudgedSeries *series, const GArray *past,
                             const JudgeOptions *options, Judgement *judgement) {
    Noise noise = noise_of(doubles(past), past->len, series->threshold);
    double current = series->current.value, last = doubles(past)[past->len - 1];
    if (has_baseline(series))
        noise_centre_on(&noise, series->previous.value);
    judgement->basis = BASIS_HISTORY;
    judgement->baseline = noise.level;
    judgement->usual_nights = noise.runs;
    judgement->spiked = noise.spiked;
    judgement->p_adjusted = judgement->p = noise_p(&noise, current);
    judgement->sigmas = ratio(fabs(current - noise.level), noise.error);
    if (options->at_once || options->confirm == CONFIRM_NONE ||
        (options->confirm == CONFIRM_SPIKED && !noise.spiked))
        return;
    if (threshold_reached(series->threshold, noise.level, last) &&
        (last > noise.level) == (current > noise.level)) {
        judgement->p_adjusted = fmax(judgement->p, noise_p(&noise, last));
        judgement->nights = 2;
        judgement->first_runs_ago = 1;
    } else {
        judgement->p_adjusted = 1;
        judgement->needs_second_night = judgement->p <= options->alpha;
    }
}

static size_t recent_outliers(const JudgedSeries *series, const GArray *past) {
    double level = stats_median(doubles(past), past->len);
    size_t count = 0;
    while (!has_baseline(series) && count + 1 < STEP_RUNS && 2 * (count + 1) < past->len &&
           threshold_reached(series->threshold, level, doubles(past)[past->len - 1 - count]))
        count++;
    return count;
}

static void judge_by_threshold(const JudgedSeries *series, const GArray *past,
                               Judgement *judgement) {
    Interval before = range_of(&series->previous);
    judgement->basis = BASIS_THRESHOLD;
    if (past->len && !has_baseline(series)) {
        size_t usual = past->len - recent_outliers(series, past);
        if (usual < past->len)
            before = (Interval){NAN, NAN};
        judgement->baseline = stats_median(doubles(past), usual);
        widen(&before, doubles(past), usual);
    }
    judgement->ranges_overlap = overlap(before, range_of(&series->current));
}

static void judge_series(const JudgedSeries *series, const JudgeOptions *options, double level,
                         Judgement *judgement) {
    g_autoptr(GArray) past = array_new(double);
    size_t count = MIN(series->past_count, JUDGED_RUNS);
    if (series->has_accepted_step)
        count = MIN(count, series->accepted_runs_ago);
    for (size_t run = series->past_count - count; run < series->past_count; run++)
        if (has_value(series->past[run]))
            array_push(past, &series->past[run]);
    if (!has_value(series->current.value) || (!past->len && !has_value(series->previous.value)))
        return;
    if (past->len >= NOISE_RUNS) {
        judge_by_history(series, past, options, judgement);
        return;
    }
    if (can_be_tested(series) && !recent_outliers(series, past)) {
        const Samples *before = series->previous.samples, *now = series->current.samples;
        judgement->basis = BASIS_TEST;
        judgement->samples_before = before->count;
        judgement->samples_now = now->count;
        judgement->p = stats_mann_whitney_p(before->values, before->count, now->values, now->count);
        if (stats_mann_whitney_least_p(before->count, now->count) <= level &&
            (judgement->p <= level ||
             overlap(range_of(&series->previous), range_of(&series->current)))) {
            judgement->p_adjusted = judgement->p;
            return;
        }
    }
    judge_by_threshold(series, past, judgement);
}

static Verdict verdict_of(const JudgedSeries *series, const Judgement *judgement, double alpha) {
    double current = series->current.value, base = series->previous.value;
    bool rose = current > judgement->baseline;
    if (judgement->basis == BASIS_NONE)
        return VERDICT_NEW;
    if (!threshold_reached(series->threshold, judgement->baseline, current))
        return VERDICT_UNCHANGED;
    if (series->previous_kind == PREVIOUS_BASE && has_value(base) &&
        (!threshold_reached(series->threshold, base, current) || (current > base) != rose))
        return VERDICT_UNCHANGED;
    if (judgement->basis == BASIS_THRESHOLD ? judgement->ranges_overlap
                                            : judgement->p_adjusted > alpha)
        return VERDICT_INCONCLUSIVE;
    return rose == series->lower_is_better ? VERDICT_REGRESSED : VERDICT_IMPROVED;
}

void judge_run(const JudgedSeries *series, size_t count, const JudgeOptions *options,
               Judgement *judgements) {
    size_t tests = 0;
    for (size_t i = 0; i < count; i++)
        tests += series[i].past_count >= NOISE_RUNS || can_be_tested(&series[i]);
    g_autofree double *p = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++) {
        judgements[i] = (Judgement){.baseline = series[i].previous.value,
                                    .p = NAN,
                                    .p_adjusted = NAN,
                                    .sigmas = NAN,
                                    .machine_pct = NAN,
                                    .detectable_pct = NAN,
                                    .nights = 1};
        judge_series(&series[i], options, options->alpha / (double)MAX(tests, 1), &judgements[i]);
        p[i] = judgements[i].p_adjusted;
    }
    stats_benjamini_hochberg(p, count);
    for (size_t i = 0; i < count; i++) {
        judgements[i].p_adjusted = p[i];
        judgements[i].verdict = verdict_of(&series[i], &judgements[i], options->alpha);
    }
}

const char *basis_name(Basis basis) {
    static const char *const names[] = {
        [BASIS_HISTORY] = "history", [BASIS_TEST] = "test", [BASIS_THRESHOLD] = "threshold"};
    return basis == BASIS_NONE ? NULL : intern(names[basis]);
}

const char *judgement_evidence(const Judgement *judgement) {
    if (judgement->basis == BASIS_NONE)
        return NULL;
    if (judgement->basis == BASIS_THRESHOLD)
        return judgement->ranges_overlap ? "untested; ranges overlap" : "untested";
    if (judgement->basis == BASIS_TEST)
        return intern_printf("p %s%s, %zu + %zu samples", judgement->p < 0.0001 ? "" : "= ",
                             format_p(judgement->p), judgement->samples_before,
                             judgement->samples_now);
    const char *runs = format_count((double)judgement->usual_nights, "run", "runs");
    const char *text = intern_printf("constant over %s", runs);
    if (judgement->sigmas < 1000)
        text = intern_printf("%sσ over %s",
                             format_fixed(judgement->sigmas, judgement->sigmas < 9.95), runs);
    if (judgement->needs_second_night)
        return intern_printf("%s, once; needs a second", text);
    return judgement->nights > 1 ? intern_printf("%s, twice", text) : text;
}
