#include "compare/judge.h"

#include "base/number.h"
#include "compare/judge_history.h"
#include "stats/ranks.h"
#include "stats/summary.h"

enum { TEST_SAMPLES = 4, FEWEST_ROUNDS = 3 };

static size_t sample_count(const JudgedValue *measurement) {
    return has_value(measurement->value) && measurement->samples ? measurement->samples->count : 0;
}

static void widen(Interval *range, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        *range = (Interval){fmin(range->start, values[i]), fmax(range->end, values[i])};
}

static Interval range_of(const JudgedValue *measurement) {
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

/* Without its worst sample. */
static Interval range_when_warm(const JudgedValue *measurement, bool lower_is_better) {
    size_t count = sample_count(measurement);
    if (count < 3)
        return range_of(measurement);
    const double *values = measurement->samples->values;
    double one = 1 / (double)(count - 1);
    return (Interval){stats_quantile(values, count, lower_is_better ? 0 : one),
                      stats_quantile(values, count, lower_is_better ? 1 - one : 1)};
}

/* Whether the two runs' samples lie far apart but for one on each side, such as a cold start. */
static bool lie_apart_when_warm(const JudgedSeries *series) {
    if (sample_count(&series->previous) < 3)
        return false;
    Interval before = range_when_warm(&series->previous, series->lower_is_better);
    Interval now = range_when_warm(&series->current, series->lower_is_better);
    double gap = fmax(now.start - before.end, before.start - now.end);
    return gap > 2 * (before.end - before.start + now.end - now.start);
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
    Interval usual_range = {NAN, NAN};
    Interval warm_now = range_when_warm(&series->current, series->lower_is_better);
    judgement->basis = BASIS_THRESHOLD;
    if (nights->count > nights->accepted + 1 && !has_baseline(series)) {
        size_t end = nights->count - 1 - nights_off_level(state);
        const double *usual = nights->values + nights->accepted;
        /* The last run is no measure if it is off the level, or a repeat of the current night. */
        if (end < nights->count - 1 || nights->repeats > 1)
            before = (Interval){NAN, NAN};
        /* The next night often falls outside the range of a few, but seldom by twice its width. */
        widen(&usual_range, usual, end - nights->accepted);
        double margin = 2 * (usual_range.end - usual_range.start);
        usual_range = (Interval){usual_range.start - margin, usual_range.end + margin};
        widen(&before, (double[]){usual_range.start, usual_range.end}, 2);
        judgement->baseline = stats_median(usual, end - nights->accepted);
        size_t first = nights->count - 1;
        int direction = direction_of(series, judgement->baseline, judgement->current);
        if (direction_of(series, judgement->baseline, nights->values[first - 1]) == direction)
            first = end;
        judgement->nights = nights->count - first;
        judgement->first_run = nights_first_run(nights, first, calendar);
        judgement->needs_second_night =
            options->confirm == CONFIRM_ALL && !options->at_once && judgement->nights == 1;
    }
    judgement->ranges_overlap =
        overlap(before, now) && (!lie_apart_when_warm(series) || overlap(usual_range, warm_now));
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

static bool has_rounds(const JudgedValue *measurement) {
    return measurement->rounds && measurement->rounds->count == sample_count(measurement);
}

/* For each round's number, as a pointer into `rounds`, a GArray of its samples. */
static GHashTable *samples_by_round(const JudgedValue *measurement) {
    GHashTable *by_round =
        g_hash_table_new_full(g_double_hash, g_double_equal, NULL, (GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < measurement->rounds->count; i++) {
        gpointer round = (gpointer)&measurement->rounds->values[i];
        if (!g_hash_table_contains(by_round, round))
            g_hash_table_insert(by_round, round, array_new(double));
        array_push((GArray *)g_hash_table_lookup(by_round, round),
                   &measurement->samples->values[i]);
    }
    return by_round;
}

/* Rounds in which the base and the head were measured in turn need no history. One that a side
 * lacks is left out, and one with several samples counts by their median. */
static bool judge_by_rounds(const JudgedSeries *series, Judgement *judgement) {
    const JudgedValue *base = &series->previous, *head = &series->current;
    if (series->previous_kind == PREVIOUS_RUN || !has_rounds(base) || !has_rounds(head))
        return false;
    g_autoptr(GHashTable) in_base = samples_by_round(base);
    g_autoptr(GHashTable) in_head = samples_by_round(head);
    g_autofree double *bases = g_new(double, sample_count(head));
    g_autofree double *heads = g_new(double, sample_count(head));
    g_autoptr(GList) numbers = g_hash_table_get_keys(in_head);
    size_t rounds = 0;
    for (const GList *number = numbers; number; number = number->next) {
        const GArray *before = g_hash_table_lookup(in_base, number->data);
        const GArray *now = g_hash_table_lookup(in_head, number->data);
        if (before) {
            bases[rounds] = stats_median(doubles(before), before->len);
            heads[rounds++] = stats_median(doubles(now), now->len);
        }
    }
    if (rounds < FEWEST_ROUNDS)
        return false;
    judgement->paired = stats_paired_ratio(heads, bases, rounds);
    if (!has_value(judgement->paired.ratio))
        return false;
    judgement->basis = BASIS_PAIRED;
    judgement->baseline = stats_median(bases, rounds);
    judgement->current = stats_median(heads, rounds);
    judgement->samples_before = judgement->samples_now = rounds;
    judgement->p = judgement->p_adjusted = judgement->paired.p;
    return true;
}

/* A result is unchanged only if its interval rules out a regression of twice the threshold. */
static void set_paired_verdict(const JudgedSeries *series, Judgement *judgement, double alpha) {
    double base = judgement->baseline;
    int direction = direction_of(series, base, base * judgement->paired.ratio);
    double worst = series->lower_is_better ? judgement->paired.high : judgement->paired.low;
    if (direction == 0 && direction_of(series, base, base * (1 + worst) / 2) <= 0)
        judgement->verdict = VERDICT_UNCHANGED;
    else if (direction == 0 || judgement->p_adjusted > alpha)
        judgement->verdict = VERDICT_INCONCLUSIVE;
    else
        judgement->verdict = direction > 0 ? VERDICT_REGRESSED : VERDICT_IMPROVED;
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
        (!overlap(range_of(&series->previous), range_of(&series->current)) ||
         lie_apart_when_warm(series))) {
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
    judgement->is_accepted = direction != 0 && state->nights.accepted &&
                             state->nights.accepted + 1 == state->nights.count;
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
        /* One that moved more than twice as far is a finding of its own. */
        judgement->whole_run = fabs(log(judgement->current / judgement->baseline)) <=
                               2 * fabs(log1p(judgement->machine_pct / 100));
        return;
    }
    judgement->verdict = VERDICT_INCONCLUSIVE;
    /* The whole run explains the change if it moved that way, and the series did no more. */
    bool run_moved = judgement->machine_pct * direction >= series->threshold.percent;
    judgement->whole_run = run_moved && state->direction != direction;
}

/* The last step while it is news: on the night on which it is found. One that took longer to find
 * than a step must last is news for as many nights as any regression, while it holds; but an early
 * one has mostly failed on its first nights already. */
static const Step *step_in_the_news(const Account *account, const Accounts *accounts) {
    const Step *step = account_last_step(account);
    if (!step)
        return NULL;
    bool was_late = !step->is_early &&
                    step->found_night >= accounts_night_of(accounts, step->first_run) + STEP_RUNS;
    size_t nights_since = accounts_night_count(accounts) - 1 - step->found_night;
    if (!step->is_worse || step->accepted || nights_since >= (was_late ? STEP_RUNS : 1))
        return NULL;
    for (size_t night = step->found_night + 1; night <= step->found_night + nights_since; night++)
        if (!account_got_worse(account, step->before,
                               account_night_value(accounts, account, night, NULL)))
            return NULL;
    return step;
}

/* A young series that has left its first level is not unchanged while that may prove a step. */
static void doubt_young_level(const JudgedSeries *series, Judgement *judgement) {
    if (judgement->verdict != VERDICT_UNCHANGED || !has_value(series->account->first_level))
        return;
    judgement->verdict = VERDICT_INCONCLUSIVE;
    judgement->baseline = series->account->first_level;
    judgement->p = judgement->p_adjusted = judgement->sigmas = judgement->machine_pct = NAN;
    judgement->left_first_level = true;
}

/* A lasting step is evidence whatever the latest nights alone show. */
static void judge_by_step(const SeriesState *state, const JudgeOptions *options) {
    const JudgedSeries *series = state->series;
    Judgement *judgement = state->judgement;
    if (!series->account || series->previous_kind != PREVIOUS_RUN)
        return;
    doubt_young_level(series, judgement);
    const Step *step = step_in_the_news(series->account, options->accounts);
    /* An early step failed on its first nights, unless a range of samples kept it in doubt. */
    Interval range = range_of(&series->current);
    if (!step || (step->is_early && range.start == range.end))
        return;
    if (judgement->verdict != VERDICT_REGRESSED || (judgement->whole_run && !step->whole_run)) {
        judgement->p = judgement->p_adjusted = judgement->sigmas = NAN;
        judgement->whole_run = step->whole_run;
        judgement->basis = BASIS_HISTORY;
    } else if (judgement->first_run > step->first_run + STEP_RUNS) {
        return; /* a further change on top of it */
    }
    judgement->verdict = VERDICT_REGRESSED;
    judgement->step = step;
    judgement->baseline = step->before;
    judgement->allows_for_machine = false;
    judgement->first_run = step->first_run;
    judgement->nights = accounts_night_count(options->accounts) -
                        accounts_night_of(options->accounts, step->first_run);
}

static bool changed_with_run(const Judgement *judgement) {
    return judgement->whole_run &&
           (judgement->verdict == VERDICT_REGRESSED || judgement->verdict == VERDICT_IMPROVED);
}

/* The results that the last nights had and the last run lacks, as one of only the suspects does. */
static size_t count_left_out(const Accounts *accounts, const MachineSpeed *machine) {
    size_t nights = accounts_night_count(accounts), count = 0;
    size_t recent = accounts_night_start(accounts, nights - MIN(nights, STEP_RUNS));
    ARRAY_FOREACH (const Account, account, accounts->accounts) {
        size_t end = account->first_run + account->run_count;
        count += account->machine == machine && end > recent &&
                 end < accounts_night_start(accounts, nights);
    }
    return count;
}

/* A change that left a good part of the results as they were is no change of the whole run. */
static void check_whole_run(SeriesState *states, size_t count, const Accounts *accounts,
                            const MachineSpeed *machine) {
    size_t with_run = 0, as_before = count_left_out(accounts, machine);
    for (size_t i = 0; i < count; i++) {
        const Account *account = states[i].series->account;
        if (account && account->machine == machine) {
            with_run += changed_with_run(states[i].judgement);
            as_before += states[i].judgement->verdict == VERDICT_UNCHANGED;
        }
    }
    for (size_t i = 0; with_run && with_run < WHOLE_RUN_MAJORITY * as_before && i < count; i++) {
        const Account *account = states[i].series->account;
        Judgement *judgement = states[i].judgement;
        if (account && account->machine == machine && judgement->verdict != VERDICT_INCONCLUSIVE) {
            judgement->with_others = changed_with_run(judgement) ? with_run - 1 : 0;
            judgement->whole_run = false;
            judgement->machine_pct = NAN;
        }
    }
}

JudgedSeries judged_series_of(const Account *account, size_t run) {
    JudgedSeries series = {.current = NO_JUDGED_VALUE,
                           .previous = NO_JUDGED_VALUE,
                           .account = account,
                           .lower_is_better = account->lower_is_better,
                           .threshold = account->threshold};
    series.current.value = account_value(account, run);
    while (run > account->first_run && !has_value(series.previous.value))
        series.previous.value = account_value(account, --run);
    return series;
}

void judge_run(const JudgedSeries *series, size_t count, const JudgeOptions *options,
               Judgement *judgements) {
    Calendar calendar = calendar_of(options->accounts);
    g_autofree SeriesState *states = g_new0(SeriesState, count + 1);
    size_t compared = 0;
    for (size_t i = 0; i < count; i++) {
        judgements[i] = judgement_new(series[i].previous.value, series[i].current.value);
        if (series[i].account)
            judgements[i].first_run =
                series[i].account->first_run + series[i].account->run_count - 1;
        if (!has_value(series[i].current.value) || judge_by_rounds(&series[i], &judgements[i]))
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
        judge_by_step(&states[i], options);
    }
    for (unsigned i = 0; options->accounts && i < options->accounts->machines->len; i++)
        check_whole_run(states, compared, options->accounts, options->accounts->machines->pdata[i]);
    for (size_t i = 0; i < count; i++)
        if (judgements[i].basis == BASIS_PAIRED)
            set_paired_verdict(&series[i], &judgements[i], options->alpha);
}
