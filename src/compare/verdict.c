#include "compare/verdict.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "compare/accept.h"
#include "records/changes.h"
#include "stats/summary.h"
#include "table/format.h"

enum { TREND_RUNS = 30 };

JudgeOptions judge_options_of(const Settings *settings) {
    JudgeOptions options = {.alpha = setting_number(settings, "changes.alpha")};
    if (setting_is(settings, "changes.confirm", "all"))
        options.confirm = CONFIRM_ALL;
    if (setting_is(settings, "changes.confirm", "none"))
        options.confirm = CONFIRM_NONE;
    return options;
}

GArray *nights_of(const GArray *runs) {
    GArray *nights = array_new(size_t);
    size_t night = 0;
    const StoredRun *previous = NULL;
    ARRAY_FOREACH (const StoredRun, run, runs) {
        if (previous && !runs_are_repeats(&previous->info, &run->info))
            night++;
        array_push(nights, &night);
        previous = run;
    }
    return nights;
}

static Measurement measurement_of(const Metric *metric) {
    if (!metric || metric->failed == 1)
        return NO_MEASUREMENT;
    return (Measurement){.value = metric->value,
                         .low = metric->low,
                         .high = metric->high,
                         .samples = metric->samples};
}

static const Metric *metric_of(const Case *subject) {
    return subject->current ? subject->current : subject->previous;
}

/* `past` is that of the case. A result without a direction is judged as if lower were better. */
static JudgedSeries series_of(const RunToJudge *run, const Case *subject, const GArray *past) {
    const Metric *metric = metric_of(subject);
    JudgedSeries series = {.current = measurement_of(subject->current),
                           .previous = measurement_of(subject->previous),
                           .previous_kind = subject->previous_kind,
                           .past = doubles(past),
                           .past_count = past->len,
                           .unit = metric->unit,
                           .lower_is_better = !text_equal(metric->better, "higher"),
                           .threshold = rules_threshold(run->rules, metric)};
    g_autoptr(GArray) accepted = accepted_steps(run->rules, run->runs, metric);
    if (accepted->len) {
        series.has_accepted_step = true;
        series.accepted_runs_ago =
            run->runs->len - 1 - g_array_index(accepted, AcceptedStep, accepted->len - 1).run;
    }
    return series;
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
    const Metric *metric = metric_of(subject);
    change->series = metric->series;
    change->analysis = metric->analysis;
    change->name = metric->name;
    change->metric = metric->metric;
    change->unit = metric->unit;
    change->better = metric->better;
    change->baseline = judgement->baseline;
    change->current = judgement->current;
    change->change_pct = percent_change(change->baseline, change->current);
    change->basis = basis_name(judgement->basis);
    change->p = judgement->p;
    change->p_adjusted = judgement->p_adjusted;
    change->sigmas = judgement->sigmas;
    change->machine_pct = judgement->machine_pct;
    change->detectable_pct = judgement->detectable_pct;
    change->evidence = judgement_evidence(judgement);
    if (judgement->basis == BASIS_HISTORY) {
        change->spiked = judgement->spiked;
        change->whole_run = judgement->whole_run;
    }
    change_set_verdict(change, verdict_of(subject, judgement));
}

static const RunInfo *run_ago(const RunToJudge *run, size_t ago) {
    return &g_array_index(run->runs, StoredRun, run->runs->len - 1 - ago).info;
}

/* Where a regression began. Any part may be NULL. */
typedef struct {
    const char *last_good, *first_bad; /* commits */
    const char *environment_change;
} Onset;

/* The last good run is the latest with a value before the first bad one. */
static Onset onset_in_history(const RunToJudge *run, const JudgedSeries *series, size_t first_ago) {
    Onset onset = {.first_bad = run_ago(run, first_ago)->commit};
    size_t current = run->runs->len - 1;
    for (size_t ago = first_ago + 1; ago <= series->past_count; ago++) {
        if (has_value(series->past[series->past_count - ago])) {
            onset.last_good = run_ago(run, ago)->commit;
            onset.environment_change =
                runs_environment_change_between(run->runs, current - ago, current - first_ago);
            break;
        }
    }
    return onset;
}

static void set_onset(Change *change, const RunToJudge *run, const JudgedSeries *series,
                      size_t first_ago) {
    if (run->baseline && series->previous_kind != PREVIOUS_RUN) {
        change->last_good = run->baseline->commit;
        change->first_bad = run_ago(run, 0)->commit;
        return;
    }
    Onset onset = onset_in_history(run, series, first_ago);
    change->last_good = onset.last_good;
    change->first_bad = onset.first_bad;
    change->environment_change = onset.environment_change;
}

static OpenRegressionRow *add_open_regression(const RunToJudge *run, const Change *change,
                                              const JudgedSeries *series,
                                              const OpenRegression *open, Dataset *results) {
    Onset onset = onset_in_history(run, series, open->first_runs_ago);
    OpenRegressionRow row = {.series = change->series,
                             .analysis = change->analysis,
                             .name = change->name,
                             .metric = change->metric,
                             .unit = change->unit,
                             .labels = change->labels,
                             .before = open->before,
                             .after = open->after,
                             .change_pct = percent_change(open->before, open->after),
                             .date = date_iso_text(run_ago(run, open->first_runs_ago)->date),
                             .last_good = onset.last_good,
                             .first_bad = onset.first_bad,
                             .runs_ago = (double)open->first_runs_ago,
                             .gated = change->gated,
                             .environment_change = onset.environment_change};
    return dataset_append_copy(results, &open_regressions_schema, &row);
}

/* With changes.keep_failing, the result is still compared with its level before the regression. */
static void keep_failing(Change *change, const RunToJudge *run, const OpenRegressionRow *open) {
    if (!setting_flag(run->settings, "changes.keep_failing") || run->baseline ||
        run->is_pull_request || change_verdict(change) == VERDICT_REGRESSED)
        return;
    change_set_verdict(change, VERDICT_REGRESSED);
    change_set_open(change, open);
    change->change_pct = percent_change(open->before, change->current);
    change->p = change->p_adjusted = change->sigmas = NAN;
}

static void check_budget(Change *change, const RunToJudge *run, const Metric *metric) {
    /* A value at its budget must not fail because a unit was converted. */
    const double rounding = 1e-12;
    change->budget = rules_budget(run->rules, metric);
    double excess = change->current - change->budget;
    if (text_equal(metric->better, "higher"))
        excess = -excess;
    if (!(excess > rounding * fabs(change->budget)))
        return;
    change_set_verdict(change, VERDICT_OVER_BUDGET);
    change->whole_run = NAN;
    change->evidence =
        intern_printf("the budget is %s", format_round(change->budget, change->unit));
}

/* The cases of one run that are judged together, with what is found for each. */
typedef struct {
    GPtrArray *cases;
    GPtrArray *pasts; /* which `series` borrow */
    JudgedSeries *series;
    Judgement *judgements;
    OpenRegression *open; /* its `before` is NaN where there is none */
    bool *is_open_with_run;
} Batch;

static void batch_clear(Batch *batch) {
    g_ptr_array_unref(batch->cases);
    g_ptr_array_unref(batch->pasts);
    g_free(batch->series);
    g_free(batch->judgements);
    g_free(batch->open);
    g_free(batch->is_open_with_run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

/* Judges the cases that have a direction, or the others. */
static Batch judge_batch(const RunToJudge *run, bool directed) {
    size_t most = run->cases->len;
    Batch batch = {.cases = g_ptr_array_new(),
                   .pasts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                   .series = g_new(JudgedSeries, most),
                   .judgements = g_new(Judgement, most),
                   .open = g_new(OpenRegression, most),
                   .is_open_with_run = g_new0(bool, most)};
    ARRAY_FOREACH (Case, subject, run->cases) {
        if ((metric_of(subject)->better != NULL) != directed)
            continue;
        GArray *past = subject->track && subject->current
                           ? track_values_until(subject->track, run->runs->len - 1)
                           : array_new(double);
        g_ptr_array_add(batch.pasts, past);
        batch.series[batch.cases->len] = series_of(run, subject, past);
        g_ptr_array_add(batch.cases, subject);
    }
    g_autoptr(GArray) nights = nights_of(run->runs);
    JudgeOptions options = judge_options_of(run->settings);
    options.at_once = run->is_pull_request;
    options.nights = &g_array_index(nights, size_t, 0);
    options.night_count = nights->len;
    if (batch.cases->len)
        judge_run(batch.series, batch.cases->len, &options, batch.judgements);
    return batch;
}

static void look_for_open_regression(void *context, size_t index) {
    const Batch *batch = context;
    const JudgedSeries *series = &batch->series[index];
    if (!has_value(series->current.value) || !find_open_regression(series, &batch->open[index]))
        batch->open[index].before = NAN;
}

static double log_ratio_of(const OpenRegression *open) {
    return open->before > 0 && open->after > 0 ? fabs(log(open->after / open->before)) : NAN;
}

/* If half of all series have been worse since one run, they are one finding. Those that moved more
 * than twice as far as the median stay findings of their own. */
static void find_open_whole_run(const Batch *batch) {
    enum { FEWEST_SERIES = 4 };
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    size_t enough = MAX(FEWEST_SERIES, batch->cases->len / 2 + 1), runs_ago = SIZE_MAX;
    for (unsigned i = 0; i < batch->cases->len; i++) {
        const OpenRegression *open = &batch->open[i];
        if (has_value(log_ratio_of(open)) &&
            count_up(counts, GSIZE_TO_POINTER(open->first_runs_ago)) >= enough)
            runs_ago = open->first_runs_ago;
    }
    g_autoptr(GArray) sizes = array_new(double);
    for (unsigned i = 0; i < batch->cases->len; i++) {
        const OpenRegression *open = &batch->open[i];
        batch->is_open_with_run[i] =
            has_value(log_ratio_of(open)) && open->first_runs_ago == runs_ago;
        if (batch->is_open_with_run[i])
            array_push(sizes, &(double){log_ratio_of(open)});
    }
    double largest = 2 * stats_median(doubles(sizes), sizes->len);
    for (unsigned i = 0; i < batch->cases->len; i++)
        batch->is_open_with_run[i] &= log_ratio_of(&batch->open[i]) <= largest;
}

static void add_change(const RunToJudge *run, const Batch *batch, size_t index, Dataset *results) {
    const Case *subject = batch->cases->pdata[index];
    const JudgedSeries *series = &batch->series[index];
    Change *change = dataset_append(results, &changes_schema);
    fill_change(change, subject, series, &batch->judgements[index]);
    change->labels = run->labels;
    change->gated = rules_is_gated(run->rules, metric_of(subject));
    if (change_verdict(change) == VERDICT_REGRESSED)
        set_onset(change, run, series, batch->judgements[index].first_runs_ago);
    if (has_value(batch->open[index].before)) {
        OpenRegressionRow *open =
            add_open_regression(run, change, series, &batch->open[index], results);
        open->whole_run = batch->is_open_with_run[index];
        keep_failing(change, run, open);
    }
    check_budget(change, run, metric_of(subject));
    if (change_verdict(change) == VERDICT_OVER_BUDGET && has_value(batch->open[index].before))
        set_onset(change, run, series, batch->open[index].first_runs_ago);
    if (change_verdict(change) != VERDICT_UNCHANGED || has_value(batch->open[index].before))
        change->trend = trend_of(series);
    bool fails_as_missing = change_verdict(change) == VERDICT_MISSING && change->gated == 1 &&
                            setting_is(run->settings, "changes.missing", "fail");
    change->fails = fails_as_missing || change_fails(change);
}

static void add_undirected_changes(const RunToJudge *run, Dataset *results) {
    g_auto(Batch) batch = judge_batch(run, false);
    for (unsigned i = 0; i < batch.cases->len; i++) {
        const Metric *metric = ((const Case *)batch.cases->pdata[i])->current;
        const Judgement *judgement = &batch.judgements[i];
        if (!metric || !rules_is_gated(run->rules, metric) ||
            (judgement->verdict != VERDICT_REGRESSED && judgement->verdict != VERDICT_IMPROVED))
            continue;
        UndirectedChange row = {.series = metric->series,
                                .analysis = metric->analysis,
                                .name = metric->name,
                                .metric = metric->metric,
                                .unit = metric->unit,
                                .labels = run->labels,
                                .baseline = judgement->baseline,
                                .current = metric->value,
                                .change_pct = percent_change(judgement->baseline, metric->value)};
        dataset_append_copy(results, &undirected_changes_schema, &row);
    }
}

void add_verdicts(const RunToJudge *run, Dataset *results) {
    g_auto(Batch) batch = judge_batch(run, true);
    parallel_for(batch.cases->len, run->threads, look_for_open_regression, &batch);
    find_open_whole_run(&batch);
    for (unsigned i = 0; i < batch.cases->len; i++)
        add_change(run, &batch, i, results);
    add_undirected_changes(run, results);
}
