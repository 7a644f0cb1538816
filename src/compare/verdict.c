#include "compare/verdict.h"

#include "base/number.h"
#include "base/text.h"
#include "compare/options.h"

enum { TREND_RUNS = 30 };

JudgeOptions judge_options_of(const Settings *settings) {
    JudgeOptions options = {.alpha = setting_number(settings, "changes.alpha")};
    if (setting_is(settings, "changes.confirm", "all"))
        options.confirm = CONFIRM_ALL;
    if (setting_is(settings, "changes.confirm", "none"))
        options.confirm = CONFIRM_NONE;
    return options;
}

static Measurement measurement_of(const Metric *metric) {
    if (!metric || metric->failed == 1)
        return NO_MEASUREMENT;
    return (Measurement){.value = metric->value,
                         .low = metric->low,
                         .high = metric->high,
                         .samples = metric->samples};
}

static const Metric *described_by(const Case *subject) {
    return subject->current ? subject->current : subject->previous;
}

static JudgedSeries series_of(const Case *subject, const Settings *settings) {
    return (JudgedSeries){.current = measurement_of(subject->current),
                          .previous = measurement_of(subject->previous),
                          .previous_kind = subject->is_baseline ? PREVIOUS_BASELINE : PREVIOUS_RUN,
                          .past = doubles(subject->past),
                          .past_count = subject->past->len,
                          .lower_is_better = text_equal(described_by(subject)->better, "lower"),
                          .threshold = threshold_for(settings, described_by(subject))};
}

/* The latest values, ending with the current one; NULL when they are too few to draw. */
static const Samples *trend_of(const JudgedSeries *series) {
    double values[TREND_RUNS];
    size_t start = TREND_RUNS - 1;
    values[start] = series->current.value;
    for (size_t run = series->past_count; run > 0 && start > 0; run--)
        if (has_value(series->past[run - 1]))
            values[--start] = series->past[run - 1];
    if (TREND_RUNS - start < 3 || !has_value(series->current.value))
        return NULL;
    return samples_new(values + start, TREND_RUNS - start);
}

static Verdict verdict_of(const Case *subject, const Judgement *judgement) {
    if (!subject->current)
        return VERDICT_MISSING;
    if (subject->current->failed == 1)
        return VERDICT_FAILED;
    return judgement->verdict;
}

static void fill_change(Change *change, const Case *subject, const JudgedSeries *series,
                        const Judgement *judgement) {
    const Metric *metric = described_by(subject);
    change->series = metric->series;
    change->analysis = metric->analysis;
    change->name = metric->name;
    change->metric = metric->metric;
    change->unit = metric->unit;
    change->better = metric->better;
    change->labels = subject->labels;
    change->baseline = judgement->baseline;
    change->current = series->current.value;
    change->change_pct = percent_change(change->baseline, change->current);
    change->basis = basis_name(judgement->basis);
    change->p = judgement->p;
    change->p_adjusted = judgement->p_adjusted;
    change->sigmas = judgement->sigmas;
    change->machine_pct = judgement->machine_pct;
    change->detectable_pct = judgement->detectable_pct;
    change->evidence = judgement_evidence(judgement);
    if (judgement->basis == BASIS_HISTORY)
        change->spiked = judgement->spiked;
    change_set_verdict(change, verdict_of(subject, judgement));
    if (change_verdict(change) != VERDICT_UNCHANGED)
        change->trend = trend_of(series);
}

static void judge_one_run(const Case *cases, size_t count, const Settings *settings,
                          Table *changes) {
    g_autofree JudgedSeries *series = g_new(JudgedSeries, count);
    g_autofree Judgement *judgements = g_new(Judgement, count);
    for (size_t i = 0; i < count; i++)
        series[i] = series_of(&cases[i], settings);
    JudgeOptions options = judge_options_of(settings);
    judge_run(series, count, &options, judgements);
    for (size_t i = 0; i < count; i++) {
        Change *change = table_append(changes);
        fill_change(change, &cases[i], &series[i], &judgements[i]);
        change->gated = is_gated(settings, described_by(&cases[i]));
    }
}

void judge_cases(const Case *cases, size_t count, const Settings *settings, Table *changes) {
    size_t start = 0;
    for (size_t end = 1; end <= count; end++) {
        if (end == count || cases[end].labels != cases[start].labels) {
            judge_one_run(cases + start, end - start, settings, changes);
            start = end;
        }
    }
}
