#include "compare/verdict.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/judge.h"
#include "compare/minor_ops.h"
#include "records/changes.h"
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

static JudgedValue measurement_of(const Metric *metric) {
    if (!metric || metric->failed == 1)
        return NO_JUDGED_VALUE;
    return (JudgedValue){.value = metric->value,
                         .low = metric->low,
                         .high = metric->high,
                         .samples = metric->samples,
                         .rounds = metric->rounds};
}

static const Metric *metric_of(const Case *subject) {
    return subject->current ? subject->current : subject->previous;
}

/* A result without a direction is judged as if lower were better. */
static JudgedSeries series_of(const RunToJudge *run, const Case *subject, bool uses_history) {
    const Metric *metric = metric_of(subject);
    JudgedSeries series = {.current = measurement_of(subject->current),
                           .previous = measurement_of(subject->previous),
                           .previous_kind = subject->previous_kind,
                           .account =
                               subject->track && uses_history ? subject->track->account : NULL,
                           .lower_is_better = !text_equal(metric->better, "higher"),
                           .threshold = rules_threshold(run->rules, metric)};
    if (subject->gained) {
        series.current.samples = subject->gained;
        series.previous.samples = NULL;
    }
    return series;
}

/* The latest values, ending with the current one; NULL when they are too few to draw. */
static const Samples *trend_of(const Case *subject) {
    if (!subject->track || !has_value(measurement_of(subject->current).value))
        return NULL;
    g_autoptr(GArray) values = track_values(subject->track, NULL);
    size_t count = MIN(values->len, TREND_RUNS);
    return count >= 3 ? samples_new(doubles(values) + values->len - count, count) : NULL;
}

static Verdict verdict_of(const Case *subject, const Judgement *judgement) {
    if (!subject->current)
        return VERDICT_MISSING;
    if (subject->current->failed == 1)
        return VERDICT_FAILED;
    return judgement->verdict;
}

static void fill_change(Change *change, const Case *subject, const Judgement *judgement) {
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
    change->evidence = subject->evidence ? subject->evidence : judgement_evidence(judgement);
    if (subject->gained && change->evidence)
        change->evidence =
            intern_printf("%s; from the %s since the last run", change->evidence,
                          format_count((double)subject->gained->count, "row added", "rows added"));
    if (judgement->basis == BASIS_HISTORY) {
        change->spiked = judgement->spiked;
        change->whole_run = judgement->whole_run;
    }
    if (judgement->basis == BASIS_PAIRED) {
        change->ratio = judgement->paired.ratio;
        change->ratio_low = judgement->paired.low;
        change->ratio_high = judgement->paired.high;
        change->change_pct = 100 * (change->ratio - 1);
    }
    change_set_verdict(change, verdict_of(subject, judgement));
}

static void set_onset(Change *change, Onset onset) {
    change->last_good = onset.last_good;
    change->first_bad = onset.first_bad;
    change->environment_change = onset.environment_change;
}

/* Against a stored baseline, the largest step since then is to blame. */
static void set_onset_from_baseline(Change *change, const RunToJudge *run, const Case *subject) {
    size_t index = subject->track ? timeline_find_run(run->timeline, run->baseline) : SIZE_MAX;
    const Step *step =
        index == SIZE_MAX ? NULL : account_largest_regression(subject->track->account, index);
    if (!step || !step_has_range(step) || step->last_good_run < index) {
        set_onset(change,
                  (Onset){.last_good = run->baseline->commit, .first_bad = run->info->commit});
        return;
    }
    set_onset(change, onset_of(run->timeline, step));
    change->evidence = intern_printf("%s; its largest step is %s", change->evidence,
                                     format_change(percent_change(step->before, step->after)));
}

/* An open regression stays the cause unless the result has got worse again. */
static void set_cause(Account *account, const Judgement *judgement) {
    Verdict verdict = judgement->verdict;
    if (verdict == VERDICT_REGRESSED || verdict == VERDICT_IMPROVED)
        account->changed_since = judgement->first_run;
    if (verdict != VERDICT_REGRESSED &&
        (account->open.first || (verdict != VERDICT_IMPROVED && verdict != VERDICT_INCONCLUSIVE)))
        return;
    account->cause = judgement->step ? *judgement->step
                                     : account_step(account, judgement->first_run,
                                                    judgement->baseline, judgement->current);
    account->cause.after = judgement->current;
    account->has_cause = true;
    account->cause_fails = verdict == VERDICT_REGRESSED;
}

static OpenRegressionRow *add_open_regression(const RunToJudge *run, const Change *change,
                                              const Account *account, Dataset *results) {
    const OpenRegression *open = &account->open;
    Onset onset = onset_of(run->timeline, open->largest);
    size_t first_run = open->first->first_run;
    OpenRegressionRow row = {
        .series = change->series,
        .analysis = change->analysis,
        .name = change->name,
        .metric = change->metric,
        .unit = change->unit,
        .labels = change->labels,
        .before = open->first->before,
        .after = change->current,
        .change_pct = percent_change(open->first->before, change->current),
        .date = date_iso_text(timeline_run(run->timeline, first_run)->info.date),
        .last_good = onset.last_good,
        .first_bad = onset.first_bad,
        .runs_ago = (double)(run->timeline->runs->len - 1 - first_run),
        .gated = change->gated,
        .whole_run = open->whole_run,
        .environment_change = onset.environment_change,
        .steps = (double)open->steps,
        .largest_pct = percent_change(open->largest->before, open->largest->after)};
    return dataset_append_copy(results, &open_regressions_schema, &row);
}

/* With changes.keep_failing, the result is still compared with its level before the regression. */
static void keep_failing(Change *change, const RunToJudge *run, const OpenRegressionRow *open) {
    if (!setting_flag(run->settings, "changes.keep_failing") || run->baseline ||
        run->is_pull_request || change_verdict(change) == VERDICT_REGRESSED)
        return;
    change_set_verdict(change, VERDICT_REGRESSED);
    change_set_open(change, open);
    change->p = change->p_adjusted = change->sigmas = NAN;
}

static bool is_over_budget(const Change *change, double value) {
    return is_past_budget(value, change->budget, !text_equal(change->better, "higher"));
}

/* The step that passed the budget; else one from the last run that met it. False if none did. */
static bool find_budget_step(const Account *account, const Change *change, Step *found) {
    const Step *crossing = NULL;
    ARRAY_FOREACH (const Step, step, account->steps)
        if (is_over_budget(change, step->before) != is_over_budget(change, step->after))
            crossing = step->is_worse ? step : NULL;
    if (crossing) {
        *found = *crossing;
        return true;
    }
    size_t first_over = account->first_run + account->run_count - 1;
    for (size_t run = first_over; run-- > account->first_run;) {
        double value = account_value(account, run);
        if (is_over_budget(change, value)) {
            first_over = run;
        } else if (has_value(value)) {
            *found = (Step){.first_run = first_over,
                            .last_good_run = run,
                            .first_bad_run = first_over,
                            .before = value,
                            .is_worse = true};
            return true;
        }
    }
    return false;
}

static void check_budget(Change *change, const RunToJudge *run, const Case *subject) {
    change->budget = rules_budget(run->rules, metric_of(subject));
    if (!is_over_budget(change, change->current))
        return;
    change_set_verdict(change, VERDICT_OVER_BUDGET);
    change->whole_run = NAN;
    change->evidence =
        intern_printf("the budget is %s", format_round(change->budget, change->unit));
    if (!subject->track)
        return;
    Account *account = subject->track->account;
    if (find_budget_step(account, change, &account->cause)) {
        account->cause.after = change->current;
        account->cause.accepted = NULL;
        account->has_cause = true;
    }
    account->has_cause &= account->cause.is_worse;
    if (account->has_cause)
        set_onset(change, onset_of(run->timeline, &account->cause));
}

/* Results that cannot fail the gate are judged apart, so that they take no evidence from others. */
typedef enum { BATCH_GATED, BATCH_SHOWN, BATCH_UNDIRECTED } BatchKind;

static BatchKind batch_kind_of(const RunToJudge *run, const Metric *metric) {
    if (!metric->better)
        return BATCH_UNDIRECTED;
    bool is_gated = metric->failed == 1 ? !rules_is_ignored(run->rules, metric)
                                        : rules_is_gated(run->rules, metric);
    return is_gated ? BATCH_GATED : BATCH_SHOWN;
}

/* Sets the judgements of the cases of one kind. A base that the pull request's own job measured
 * ran on the same machine, so it decides without the history. */
static void judge_batch(const RunToJudge *run, const BatchKind *kinds, BatchKind kind,
                        Judgement *judgements) {
    bool uses_history = !run->is_pull_request || !run->baseline ||
                        timeline_find_run(run->timeline, run->baseline) != SIZE_MAX;
    g_autoptr(GArray) series = array_new(JudgedSeries);
    for (unsigned i = 0; i < run->cases->len; i++) {
        const Case *subject = &g_array_index(run->cases, Case, i);
        if (kinds[i] == kind) {
            JudgedSeries judged = series_of(run, subject, uses_history);
            array_push(series, &judged);
        }
    }
    JudgeOptions options = judge_options_of(run->settings);
    options.at_once = run->is_pull_request;
    options.accounts = run->timeline ? run->timeline->accounts : NULL;
    g_autofree Judgement *own = g_new(Judgement, series->len);
    judge_run((JudgedSeries *)(void *)series->data, series->len, &options, own);
    for (unsigned i = 0, next = 0; i < run->cases->len; i++)
        if (kinds[i] == kind)
            judgements[i] = own[next++];
}

/* It fails for as long as a regression would. */
static void describe_absence(Change *change, const RunToJudge *run, const Case *subject) {
    if (subject->absent_nights > 1)
        change->evidence = intern_printf("missing for %zu nights", subject->absent_nights);
    change->fails = change->gated == 1 && setting_is(run->settings, "changes.missing", "fail") &&
                    (subject->absent_nights <= STEP_RUNS ||
                     setting_flag(run->settings, "changes.keep_failing"));
}

static void complete_change(Change *change, const RunToJudge *run, const Case *subject,
                            const Judgement *judgement, Dataset *results) {
    Account *account =
        subject->track && has_value(change->current) ? subject->track->account : NULL;
    bool has_baseline = run->baseline && subject->previous_kind != PREVIOUS_RUN;
    if (account && !has_baseline)
        set_cause(account, judgement);
    if (judgement->verdict == VERDICT_REGRESSED && has_baseline)
        set_onset_from_baseline(change, run, subject);
    else if (judgement->verdict == VERDICT_REGRESSED && account)
        set_onset(change, onset_of(run->timeline, &account->cause));
    bool is_open = account && account->open.first;
    if (is_open)
        keep_failing(change, run, add_open_regression(run, change, account, results));
    check_budget(change, run, subject);
    if (change_verdict(change) != VERDICT_UNCHANGED || is_open)
        change->trend = trend_of(subject);
    if (change_verdict(change) == VERDICT_MISSING)
        describe_absence(change, run, subject);
    change->fails = change_fails(change);
}

static void add_undirected_change(const RunToJudge *run, const Metric *metric,
                                  const Judgement *judgement, Dataset *results) {
    /* A total without a direction is a profile's, which is there to explain a benchmark. */
    if (!metric || metric->costs || !rules_is_gated(run->rules, metric) ||
        (judgement->verdict != VERDICT_REGRESSED && judgement->verdict != VERDICT_IMPROVED))
        return;
    UndirectedChange row = {.series = metric->series,
                            .analysis = metric->analysis,
                            .name = metric->name,
                            .metric = metric->metric,
                            .unit = metric->unit,
                            .labels = labels_text(run->info),
                            .baseline = judgement->baseline,
                            .current = metric->value,
                            .change_pct = percent_change(judgement->baseline, metric->value)};
    dataset_append_copy(results, &undirected_changes_schema, &row);
}

void add_verdicts(const RunToJudge *run, Dataset *results) {
    size_t count = run->cases->len;
    g_autofree BatchKind *kinds = g_new(BatchKind, count);
    g_autofree Judgement *judgements = g_new0(Judgement, count);
    for (size_t i = 0; i < count; i++)
        kinds[i] = batch_kind_of(run, metric_of(&g_array_index(run->cases, Case, i)));
    for (BatchKind kind = BATCH_GATED; kind <= BATCH_UNDIRECTED; kind++)
        judge_batch(run, kinds, kind, judgements);
    for (size_t i = 0; i < count; i++)
        if (g_array_index(run->cases, Case, i).judgement)
            judgements[i] = *g_array_index(run->cases, Case, i).judgement;
    g_autoptr(GHashTable) minor_ops = minor_ops_find(run->cases, judgements);
    for (size_t i = 0; i < count; i++) {
        const Case *subject = &g_array_index(run->cases, Case, i);
        if (kinds[i] == BATCH_UNDIRECTED) {
            add_undirected_change(run, subject->current, &judgements[i], results);
            continue;
        }
        Change *change = dataset_append(results, &changes_schema);
        fill_change(change, subject, &judgements[i]);
        change->labels = labels_text(run->info);
        change->owner = rules_owner(run->rules, metric_of(subject));
        change->gated = kinds[i] == BATCH_GATED && subject->absent_nights <= MISSING_NIGHTS;
        const double *share = g_hash_table_lookup(minor_ops, subject->current);
        if (share && judgements[i].verdict == VERDICT_REGRESSED &&
            !has_value(rules_budget(run->rules, subject->current))) {
            change->gated = 0;
            change->evidence = intern_printf("%s; only %s%% of a profile that got faster",
                                             change->evidence, format_fixed(100 * *share, 2));
        }
        complete_change(change, run, subject, &judgements[i], results);
    }
}
