#include "compare/trends.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/change_index.h"
#include "records/changes.h"
#include "stats/summary.h"

enum { RECENT_RUNS = 5, DRIFT_RUNS = 12, CHARTED_SERIES = 6, CHARTED_RUNS = 400 };

/* Drift must be this many standard errors. */
#define DRIFT_ERRORS 4.5

/* Why a series would get a chart; the later, the sooner. */
typedef enum { CHART_TOO_SHORT, CHART_STEADY, CHART_CHANGED, CHART_FAILING } ChartReason;

/* One series of one timeline, with its gaps closed. */
typedef struct {
    const Timeline *timeline;
    const Track *track;
    const Account *account;
    ChartReason reason;
    double change_pct; /* the largest that gives it that reason */
} SeriesTrend;

static const RunInfo *run_at(const SeriesTrend *trend, size_t index) {
    return &timeline_run(trend->timeline, index)->info;
}

static const char *direction_word(const Metric *metric, double before, double after) {
    return (after > before) == text_equal(metric->better, "lower") ? "worse" : "better";
}

/* A change from zero has no percentage, and counts as the largest. */
static double magnitude(double change_pct) {
    return has_value(change_pct) ? fabs(change_pct) : INFINITY;
}

static void add_chart_reason(SeriesTrend *trend, ChartReason reason, double change_pct) {
    if (reason > trend->reason ||
        (reason == trend->reason && magnitude(change_pct) > magnitude(trend->change_pct))) {
        trend->reason = reason;
        trend->change_pct = change_pct;
    }
}

static void add_change_points(SeriesTrend *trend, Dataset *results) {
    const Metric *metric = &trend->track->latest;
    ARRAY_FOREACH (const Step, step, trend->account->steps) {
        size_t index = step->first_run;
        const RunInfo *first = run_at(trend, index);
        double before = step->before, after = step->after;
        if (!threshold_reached(trend->account->threshold, before, after))
            continue; /* it is a step only because it is accepted */
        if (step->is_gradual)
            continue; /* it counts as drift */
        Onset onset = onset_of(trend->timeline, step);
        ChangePoint point = {.series = metric->series,
                             .name = metric->name,
                             .run = first->run_id,
                             .before = before,
                             .after = after,
                             .change_pct = percent_change(before, after),
                             .metric = metric->metric,
                             .unit = metric->unit,
                             .direction = direction_word(metric, before, after),
                             .labels = trend->timeline->labels,
                             .date = date_iso_text(first->date),
                             .last_commit = onset.last_good,
                             .first_commit = onset.first_bad,
                             .runs_ago = (double)(trend->timeline->runs->len - index)};
        dataset_append_copy(results, &change_points_schema, &point);
        add_chart_reason(trend, CHART_CHANGED, point.change_pct);
    }
}

bool run_is_pinned(const RunInfo *run, const char *pinned) {
    return text_equal(run->run_id, pinned) ||
           (run->commit && g_str_has_prefix(run->commit, pinned));
}

/* The first run that is pinned and has this series; past the end when there is none. */
static size_t pinned_index(const SeriesTrend *trend, const char *pinned) {
    size_t index = trend->track->first_run;
    for (; index < trend->timeline->runs->len; index++) {
        if ((!pinned || run_is_pinned(run_at(trend, index), pinned)) &&
            has_value(track_value(trend->track, index)))
            break;
    }
    return index;
}

/* The steps after the run `start`: how far they move the level in all, and their number. */
static double sum_steps_after(const SeriesTrend *trend, size_t start, double *count) {
    double sum = 0;
    *count = 0;
    ARRAY_FOREACH (const Step, step, trend->account->steps) {
        if (step->first_run > start && !step->is_gradual) {
            sum += step->after - step->before;
            ++*count;
        }
    }
    return sum;
}

/* The standard error of a recent median's distance from one early run, or from an early median. */
static double drift_error(const GArray *values, bool from_one_run) {
    double median_variance = G_PI_2 / RECENT_RUNS;
    double early_variance = from_one_run ? 1 : median_variance;
    double short_series_margin = 1 + 6.0 / (double)values->len; /* their sd is uncertain */
    return stats_neighbour_sd(doubles(values), values->len) *
           sqrt(early_variance + median_variance) * short_series_margin;
}

/* With no run pinned, the start is a median too, and what the steps account for is not drift. */
static void add_drift(SeriesTrend *trend, const char *pinned, Dataset *results) {
    size_t start = pinned_index(trend, pinned);
    g_autoptr(GArray) values = track_values(trend->track, NULL);
    if (start == trend->timeline->runs->len || values->len < (pinned ? RECENT_RUNS : DRIFT_RUNS))
        return;
    double early =
        pinned ? track_value(trend->track, start) : stats_median(doubles(values), RECENT_RUNS);
    double recent = stats_median(doubles(values) + values->len - RECENT_RUNS, RECENT_RUNS);
    double steps, stepped = sum_steps_after(trend, start, &steps);
    double drifted = recent - early - (pinned ? 0 : stepped);
    if (!threshold_reached(trend->account->threshold, early, early + drifted) ||
        !threshold_reached(trend->account->threshold, early, recent) ||
        fabs(drifted) < DRIFT_ERRORS * drift_error(values, pinned != NULL))
        return;
    const Metric *metric = &trend->track->latest;
    Drift drift = {.series = metric->series,
                   .name = metric->name,
                   .metric = metric->metric,
                   .unit = metric->unit,
                   .labels = trend->timeline->labels,
                   .pinned_run = run_at(trend, start)->run_id,
                   .pinned = early,
                   .recent = recent,
                   .change_pct = percent_change(early, recent),
                   .steps = steps,
                   .direction = direction_word(metric, early, recent)};
    dataset_append_copy(results, &drift_schema, &drift);
    add_chart_reason(trend, CHART_CHANGED, drift.change_pct);
}

static void add_verdict_reasons(GArray *trends, const Dataset *results) {
    g_autoptr(GHashTable) changes = change_index_new(results);
    ARRAY_FOREACH (SeriesTrend, trend, trends) {
        const Metric *metric = &trend->track->latest;
        const Change *change =
            change_index_find(changes, metric->series, metric->unit, trend->timeline->labels);
        if (!change || trend->reason == CHART_TOO_SHORT)
            continue;
        Verdict verdict = change_verdict(change);
        if (verdict == VERDICT_REGRESSED || verdict == VERDICT_OVER_BUDGET)
            add_chart_reason(trend, CHART_FAILING, change->change_pct);
        else if (verdict == VERDICT_IMPROVED)
            add_chart_reason(trend, CHART_CHANGED, change->change_pct);
    }
}

static void add_trend_points(const SeriesTrend *trend, Dataset *results) {
    const Metric *metric = &trend->track->latest;
    const GArray *runs = trend->timeline->runs;
    for (size_t index = runs->len - MIN(runs->len, CHARTED_RUNS); index < runs->len; index++) {
        const RunInfo *run = run_at(trend, index);
        TrendPoint point = {.series = metric->series,
                            .name = metric->name,
                            .metric = metric->metric,
                            .unit = metric->unit,
                            .labels = trend->timeline->labels,
                            .run = run->run_id,
                            .date = date_iso_text(run->date),
                            .commit = run->commit,
                            .value = track_value(trend->track, index),
                            .level = account_level_at(trend->account, index),
                            .environment_change = runs_environment_change(runs, index)};
        dataset_append_copy(results, &trends_schema, &point);
    }
}

static int compare_chart_priority(gconstpointer a, gconstpointer b) {
    const SeriesTrend *first = a, *second = b;
    if (first->reason != second->reason)
        return first->reason > second->reason ? -1 : 1;
    return number_compare_falling(magnitude(first->change_pct), magnitude(second->change_pct));
}

/* Equal for the series that would give much the same chart: sizes of one sweep, and metrics in one
 * unit, that moved the same way and had their last step together. */
static const char *similarity_key(const SeriesTrend *trend, const GRegex *numbers) {
    const Metric *metric = &trend->track->latest;
    const Step *last = account_last_step(trend->account);
    const char *sweep = sweep_name(numbers, series_name(metric->series, metric->name));
    return TEXT_KEY(sweep, metric->unit, trend->timeline->labels,
                    intern_printf("%d %d %zu", trend->reason, trend->change_pct > 0,
                                  last ? last->first_run : 0));
}

/* Harnesses give CPU time and the like beside the time. If that moved alike, it gets the chart. */
static const SeriesTrend *prefer_time(const GArray *trends, const SeriesTrend *chosen,
                                      const GRegex *numbers) {
    ARRAY_FOREACH (const SeriesTrend, other, trends)
        if (other->track->latest.name == chosen->track->latest.name &&
            text_equal(other->track->latest.metric, "time") &&
            similarity_key(other, numbers) == similarity_key(chosen, numbers))
            return other;
    return chosen;
}

/* If there is no room for every series, only those that changed get a chart, and only one of those
 * that are alike. */
static void add_charted_series(GArray *trends, Dataset *results) {
    add_verdict_reasons(trends, results);
    g_array_sort(trends, compare_chart_priority);
    bool has_room_for_all = trends->len <= CHARTED_SERIES;
    g_autoptr(GRegex) numbers = sweep_numbers_new();
    g_autoptr(GHashTable) charted = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const SeriesTrend, trend, trends) {
        if (trend->reason < (has_room_for_all ? CHART_STEADY : CHART_CHANGED) ||
            g_hash_table_size(charted) == CHARTED_SERIES)
            break;
        if (has_room_for_all)
            add_trend_points(trend, results);
        else if (g_hash_table_add(charted, (gpointer)similarity_key(trend, numbers)))
            add_trend_points(prefer_time(trends, trend, numbers), results);
    }
}

/* Steps and drift need a direction, and at least two runs. */
static void add_series_trends(GArray *trends, const Timeline *timeline) {
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        const Track *track = timeline->tracks->pdata[i];
        if (!track->latest.better || track->last_run == track->first_run)
            continue;
        g_autoptr(GArray) values = track_values(track, NULL);
        array_push(trends,
                   &(SeriesTrend){.timeline = timeline,
                                  .track = track,
                                  .account = track->account,
                                  .reason = values->len >= 2 ? CHART_STEADY : CHART_TOO_SHORT});
    }
}

static void add_span(const Timeline *timeline, Dataset *results) {
    size_t runs = timeline->runs->len;
    if (!runs)
        return;
    HistorySpan span = {.labels = timeline->labels,
                        .runs = (double)runs,
                        .series = timeline->tracks->len,
                        .first_date = date_iso_text(timeline_run(timeline, 0)->info.date),
                        .last_date = date_iso_text(timeline_run(timeline, runs - 1)->info.date)};
    dataset_append_copy(results, &history_schema, &span);
}

static bool has_pinned_run(const GPtrArray *timelines, const char *pinned) {
    for (unsigned i = 0; i < timelines->len; i++)
        ARRAY_FOREACH (const StoredRun, run, ((const Timeline *)timelines->pdata[i])->runs)
            if (run_is_pinned(&run->info, pinned))
                return true;
    return false;
}

void trends_compute(const GPtrArray *timelines, const Settings *settings, Dataset *results,
                    Diagnostics *diagnostics) {
    const Schema *const schemas[] = {&change_points_schema, &drift_schema, &trends_schema,
                                     &history_schema};
    for (size_t i = 0; i < G_N_ELEMENTS(schemas); i++)
        dataset_table(results, schemas[i]);
    g_autoptr(GArray) trends = array_new(SeriesTrend);
    for (unsigned i = 0; i < timelines->len; i++) {
        add_series_trends(trends, timelines->pdata[i]);
        add_span(timelines->pdata[i], results);
    }
    const char *pinned = setting_text(settings, "changes.pinned");
    ARRAY_FOREACH (SeriesTrend, trend, trends) {
        add_change_points(trend, results);
        add_drift(trend, pinned, results);
    }
    if (pinned && !has_pinned_run(timelines, pinned))
        diag_warn(diagnostics, "no-pinned-run", setting_place(settings, "changes.pinned"),
                  "changes.pinned: the history has no run or commit '%s', so drift is not measured",
                  pinned)
            ->hint = "'benchfolio history list DIR' shows its runs";
    add_charted_series(trends, results);
    table_sort(dataset_table(results, &change_points_schema), "runs_ago series labels");
}
