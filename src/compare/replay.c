#include "compare/replay.h"

#include "base/number.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "compare/judge.h"
#include "compare/levels.h"
#include "compare/settle.h"
#include "compare/verdict.h"
#include "stats/summary.h"

enum {
    EARLIER_RUNS = 12, /* the level before an alarm is their median */
    FIRST_WEEK_RUNS = 8,
    FRESH_START_EVERY = 3 * FIRST_WEEK_RUNS,
    MOST_PLANTS = 200,
    REPLAYED_PAST = 128, /* the earlier runs that each verdict is made from */
};

const double planted_percents[PLANTED_SIZES] = {25, 100};

/* A gated track, with what the settings say about it. */
typedef struct {
    const Track *track;
    Account given; /* see account_of_track */
} GatedTrack;

typedef struct {
    const Timeline *timeline;
    size_t start, end; /* the runs that are replayed */
    GArray *series;    /* GatedTrack */
    GArray *nights;    /* see nights_of */
    JudgeOptions options;
    int threads;
} Replay;

/* A made-up regression, which lasts from `run` on. */
typedef struct {
    const GatedTrack *series;
    size_t run;
    double percent;
    size_t caught_after; /* runs; STEP_RUNS if it was missed */
} Plant;

typedef struct {
    const GatedTrack *series;
    double change_pct;
} Regression;

/* The series' account from the run `from` to `run`. A plant changes a copy in `planted`. */
static Account account_until(const GatedTrack *series, size_t from, size_t run, const Plant *plant,
                             double *planted) {
    Account account = series->given;
    size_t first = MAX(from, account.first_run);
    account.values += first - account.first_run;
    account.run_count = MIN(run, series->track->last_run) + 1 - first;
    account.first_run = first;
    account.accepted = account.accepted ? g_array_ref(account.accepted) : NULL;
    if (!plant || plant->series != series)
        return account;
    double factor = pow(1 + plant->percent / 100, account.lower_is_better ? 1 : -1);
    for (size_t i = 0; i < account.run_count; i++)
        planted[i] = account.values[i] * (first + i >= plant->run ? factor : 1);
    account.values = planted;
    return account;
}

/* The Regressions of `run`, in a history that begins at `start`. `plant` may be NULL. */
static GArray *regressions_of(const Replay *replay, size_t start, size_t run, const Plant *plant) {
    size_t from = MAX(start, run - MIN(run, REPLAYED_PAST));
    g_autoptr(Accounts) accounts =
        accounts_new(&g_array_index(replay->nights, size_t, 0), run + 1, false);
    /* Earlier nights would count as ones on which the machine's speed was exactly the same. */
    g_array_remove_range(accounts->night_starts, 0, (guint)accounts_night_of(accounts, from));
    g_autoptr(GPtrArray) measured = g_ptr_array_new();
    double planted[REPLAYED_PAST + 1];
    ARRAY_FOREACH (GatedTrack, series, replay->series) {
        if (series->track->first_run > run || series->track->last_run < from)
            continue;
        Account account = account_until(series, from, run, plant, planted);
        array_push(accounts->accounts, &account);
        g_ptr_array_add(measured, series);
    }
    accounts_settle(accounts, 1);
    g_autofree JudgedSeries *judged = g_new(JudgedSeries, measured->len + 1);
    g_autofree Judgement *judgements = g_new(Judgement, measured->len + 1);
    for (unsigned i = 0; i < measured->len; i++)
        judged[i] = judged_series_of(accounts_at(accounts, i), run);
    JudgeOptions options = replay->options;
    options.accounts = accounts;
    judge_run(judged, measured->len, &options, judgements);
    GArray *regressions = array_new(Regression);
    for (unsigned i = 0; i < measured->len; i++) {
        Regression regression = {.series = measured->pdata[i],
                                 .change_pct =
                                     percent_change(judgements[i].baseline, judgements[i].current)};
        if (judgements[i].verdict == VERDICT_REGRESSED)
            array_push(regressions, &regression);
    }
    return regressions;
}

static bool has_regressed(const GArray *regressions, const GatedTrack *series) {
    ARRAY_FOREACH (const Regression, regression, regressions)
        if (regression->series == series)
            return true;
    return false;
}

/* The median of `count` runs from `from` on; NaN unless three of them have a value. */
static double level_of(const GatedTrack *series, size_t from, size_t count) {
    size_t values;
    double median = account_median(&series->given, from, from + count, &values);
    return values >= 3 ? median : NAN;
}

static bool is_scored(const Replay *replay, size_t run) {
    return run >= replay->start + REPLAY_WARM_UP_RUNS && run + REPLAY_LATER_RUNS < replay->end;
}

/* The runs just before an alarm may already show its change, so the earlier level omits them. */
static AlarmOutcome outcome_of(const Replay *replay, size_t run, const GArray *regressions) {
    if (!is_scored(replay, run))
        return OUTCOME_UNKNOWN;
    size_t known = 0, lasting = 0;
    ARRAY_FOREACH (const Regression, regression, regressions) {
        const GatedTrack *series = regression->series;
        double before = level_of(series, run - STEP_RUNS - EARLIER_RUNS, EARLIER_RUNS);
        double after = level_of(series, run + 1, REPLAY_LATER_RUNS);
        known += has_value(before) && has_value(after);
        lasting += account_got_worse(&series->given, before, after);
    }
    if (known == 0)
        return OUTCOME_UNKNOWN;
    return 2 * lasting >= known ? OUTCOME_LASTED : OUTCOME_FALSE;
}

/* The verdicts on the runs of a history that begins at `start`. */
typedef struct {
    const Replay *replay;
    size_t start;
    GPtrArray *regressions; /* for each run, a GArray of Regression */
} Verdicts;

static void judge_one_run(void *context, size_t index) {
    const Verdicts *verdicts = context;
    verdicts->regressions->pdata[index] =
        regressions_of(verdicts->replay, verdicts->start, verdicts->start + index, NULL);
    progress_add(1);
}

static GPtrArray *judge_runs(const Replay *replay, size_t start, size_t count) {
    Verdicts verdicts = {.replay = replay,
                         .start = start,
                         .regressions =
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_set_size(verdicts.regressions, (gint)count);
    parallel_for(count, replay->threads, judge_one_run, &verdicts);
    return verdicts.regressions;
}

/* It has no results if every regression was there in the run before. */
static Alarm alarm_of(const Replay *replay, size_t run, const GArray *now, const GArray *before) {
    Alarm alarm = {.run = &timeline_run(replay->timeline, run)->info};
    g_autoptr(GArray) fresh = array_new(Regression);
    ARRAY_FOREACH (const Regression, regression, now) {
        if (has_regressed(before, regression->series))
            continue;
        array_push(fresh, regression);
        if (!alarm.worst || fabs(regression->change_pct) > fabs(alarm.change_pct)) {
            alarm.worst = &regression->series->track->latest;
            alarm.change_pct = regression->change_pct;
        }
    }
    alarm.results = fresh->len;
    alarm.outcome = outcome_of(replay, run, fresh);
    return alarm;
}

static void score_alarms(const Replay *replay, ReplayScore *score, GArray *alarms) {
    progress_stage("Replaying", (double)(replay->end - replay->start));
    g_autoptr(GPtrArray) by_run = judge_runs(replay, replay->start, replay->end - replay->start);
    score->runs = by_run->len;
    for (unsigned i = 1; i < by_run->len; i++) {
        const GArray *regressions = by_run->pdata[i];
        Alarm alarm = alarm_of(replay, replay->start + i, regressions, by_run->pdata[i - 1]);
        score->failed += regressions->len > 0;
        score->scored += is_scored(replay, replay->start + i);
        score->lasting_alarms += alarm.outcome == OUTCOME_LASTED;
        score->false_alarms += alarm.outcome == OUTCOME_FALSE;
        if (alarm.results)
            array_push(alarms, &alarm);
    }
}

static void score_first_weeks(const Replay *replay, ReplayScore *score) {
    progress_stage("Replaying first weeks", 0);
    for (size_t start = replay->start + REPLAY_WARM_UP_RUNS;
         is_scored(replay, start + FIRST_WEEK_RUNS); start += FRESH_START_EVERY) {
        g_autoptr(GPtrArray) by_run = judge_runs(replay, start, FIRST_WEEK_RUNS);
        for (unsigned i = 1; i < by_run->len; i++) {
            Alarm alarm = alarm_of(replay, start + i, by_run->pdata[i], by_run->pdata[i - 1]);
            score->young++;
            score->young_false_alarms += alarm.outcome == OUTCOME_FALSE;
        }
    }
}

/* A series with positive values around `run`, or NULL. */
static const GatedTrack *series_to_plant(const Replay *replay, size_t run, GRand *random) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    ARRAY_FOREACH (GatedTrack, series, replay->series) {
        bool is_suited = true;
        for (size_t near = run - EARLIER_RUNS; is_suited && near < run + STEP_RUNS; near++)
            is_suited = track_value(series->track, near) > 0;
        if (is_suited)
            g_ptr_array_add(candidates, series);
    }
    if (candidates->len == 0)
        return NULL;
    return candidates->pdata[g_rand_int_range(random, 0, (gint32)candidates->len)];
}

/* One Plant of each size at every run, or at evenly spaced runs of a long history. */
static GArray *choose_plants(const Replay *replay) {
    GArray *plants = array_new(Plant);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t spacing = 1 + (replay->end - replay->start) / MOST_PLANTS;
    for (size_t run = replay->start + REPLAY_WARM_UP_RUNS; run + STEP_RUNS <= replay->end;
         run += spacing) {
        Plant plant = {.series = series_to_plant(replay, run, random), .run = run};
        for (size_t size = 0; plant.series && size < PLANTED_SIZES; size++) {
            plant.percent = planted_percents[size];
            array_push(plants, &plant);
        }
    }
    return plants;
}

typedef struct {
    const Replay *replay;
    GArray *plants;
} PlantTrials;

static void try_plant(void *context, size_t index) {
    const PlantTrials *trials = context;
    Plant *plant = &g_array_index(trials->plants, Plant, index);
    for (; plant->caught_after < STEP_RUNS; plant->caught_after++) {
        g_autoptr(GArray) regressions = regressions_of(trials->replay, trials->replay->start,
                                                       plant->run + plant->caught_after, plant);
        if (has_regressed(regressions, plant->series))
            break;
    }
    progress_add(1);
}

static void score_plants(const Replay *replay, ReplayScore *score) {
    g_autoptr(GArray) plants = choose_plants(replay);
    progress_stage("Planting regressions", plants->len);
    parallel_for(plants->len, replay->threads, try_plant,
                 &(PlantTrials){.replay = replay, .plants = plants});
    score->plants = (double)plants->len / PLANTED_SIZES;
    for (unsigned i = 0; i < plants->len; i++) {
        size_t caught_after = g_array_index(plants, Plant, i).caught_after;
        score->caught_at_once[i % PLANTED_SIZES] += caught_after == 0;
        score->caught_by_third[i % PLANTED_SIZES] += caught_after < STEP_RUNS;
    }
}

static void series_clear(gpointer series) {
    g_clear_pointer(&((GatedTrack *)series)->given.accepted, g_array_unref);
}

static GArray *gated_series(const Timeline *timeline, const Settings *settings) {
    g_autoptr(Rules) rules = rules_new(settings);
    GArray *series = array_new(GatedTrack);
    g_array_set_clear_func(series, series_clear);
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        const Track *track = timeline->tracks->pdata[i];
        GatedTrack each = {.track = track, .given = account_of_track(track, rules, timeline->runs)};
        if (each.given.is_gated)
            array_push(series, &each);
        else
            series_clear(&each);
    }
    return series;
}

ReplayScore replay_timeline(const Timeline *timeline, const ReplayOptions *options,
                            GArray *alarms) {
    g_autoptr(GArray) series = gated_series(timeline, options->settings);
    g_autoptr(GArray) nights = nights_of(timeline->runs);
    size_t end = timeline->runs->len;
    Replay replay = {.timeline = timeline,
                     .start = end - MIN(end, options->last_runs),
                     .end = end,
                     .series = series,
                     .nights = nights,
                     .options = judge_options_of(options->settings),
                     .threads = options->threads};
    ReplayScore score = {0};
    score_alarms(&replay, &score, alarms);
    score_first_weeks(&replay, &score);
    score_plants(&replay, &score);
    return score;
}

void replay_score_add(ReplayScore *total, const ReplayScore *score) {
    total->runs += score->runs;
    total->failed += score->failed;
    total->scored += score->scored;
    total->lasting_alarms += score->lasting_alarms;
    total->false_alarms += score->false_alarms;
    total->young += score->young;
    total->young_false_alarms += score->young_false_alarms;
    total->plants += score->plants;
    for (size_t size = 0; size < PLANTED_SIZES; size++) {
        total->caught_at_once[size] += score->caught_at_once[size];
        total->caught_by_third[size] += score->caught_by_third[size];
    }
}
