#include "compare/trends.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "compare/rules.h"
#include "records/changes.h"
#include "stats/summary.h"

enum { RECENT_RUNS = 5, DRIFT_RUNS = 12, CHARTED_SERIES = 6, CHARTED_RUNS = 400 };

/* One series of one timeline, with its gaps closed. */
typedef struct {
    const Timeline *timeline;
    const Track *track;
    Threshold threshold;
    GArray *step_runs;   /* size_t: the first run of each level after the first */
    GArray *before_runs; /* size_t: the last run that had a value before each step */
    GArray *levels;      /* double: one more than there are steps */
    double sd;
    double interest; /* the higher, the sooner it gets a chart */
} Study;

static const StoredRun *run_at(const Study *study, size_t index) {
    return &g_array_index(study->timeline->runs, StoredRun, index);
}

static void find_levels(void *studies, size_t index) {
    Study *study = (Study *)studies + index;
    g_autoptr(GArray) runs = array_new(size_t);
    g_autoptr(GArray) values = track_values(study->track, runs);
    g_autoptr(GArray) steps = stats_find_steps(doubles(values), values->len, study->threshold);
    study->sd = stats_neighbour_sd(doubles(values), values->len);
    size_t from = 0;
    ARRAY_FOREACH (const size_t, step, steps) {
        array_push(study->step_runs, &g_array_index(runs, size_t, *step));
        array_push(study->before_runs, &g_array_index(runs, size_t, *step - 1));
        array_push(study->levels, &(double){stats_median(doubles(values) + from, *step - from)});
        from = *step;
    }
    array_push(study->levels, &(double){stats_median(doubles(values) + from, values->len - from)});
    study->interest = values->len >= 2 ? 0 : -1;
}

static const char *direction_of(const Metric *metric, double before, double after) {
    return (after > before) == text_equal(metric->better, "lower") ? "worse" : "better";
}

/* Rises with the size of a change, from 0 towards 1. */
static double weight_of(double percent) {
    return has_value(percent) ? 1 - 1 / (1 + fabs(percent) / 100) : 1;
}

static void add_change_points(Study *study, Dataset *results) {
    const Metric *metric = &study->track->latest;
    for (unsigned i = 0; i < study->step_runs->len; i++) {
        size_t index = g_array_index(study->step_runs, size_t, i);
        const RunInfo *run = &run_at(study, index)->info;
        double before = doubles(study->levels)[i], after = doubles(study->levels)[i + 1];
        ChangePoint point = {
            metric->series,
            metric->name,
            run->run_id,
            before,
            after,
            percent_change(before, after),
            metric->metric,
            metric->unit,
            direction_of(metric, before, after),
            study->timeline->labels,
            date_iso_text(run->date),
            run_at(study, g_array_index(study->before_runs, size_t, i))->info.commit,
            run->commit,
            (double)(study->timeline->runs->len - index)};
        dataset_append_copy(results, &change_points_schema, &point);
        study->interest = fmax(study->interest, 2 + weight_of(point.change_pct));
    }
}

/* The first run that is pinned and has this series; past the end when there is none. */
static size_t pinned_index(const Study *study, const char *pinned) {
    size_t index = study->track->first_run;
    for (; index < study->timeline->runs->len; index++) {
        const RunInfo *run = &run_at(study, index)->info;
        bool named = !pinned || text_equal(run->run_id, pinned) ||
                     (run->commit && g_str_has_prefix(run->commit, pinned));
        if (named && has_value(track_value(study->track, index)))
            break;
    }
    return index;
}

/* With no run pinned, the start is a median too, and what the steps account for is not drift. */
static void add_drift(Study *study, const char *pinned, Dataset *results) {
    size_t start = pinned_index(study, pinned);
    g_autoptr(GArray) values = track_values(study->track, NULL);
    if (start == study->timeline->runs->len || values->len < (pinned ? RECENT_RUNS : DRIFT_RUNS))
        return;
    double then =
        pinned ? track_value(study->track, start) : stats_median(doubles(values), RECENT_RUNS);
    double recent = stats_median(doubles(values) + values->len - RECENT_RUNS, RECENT_RUNS);
    double stepped = 0, steps = 0;
    for (unsigned i = 0; i < study->step_runs->len; i++) {
        if (g_array_index(study->step_runs, size_t, i) > start) {
            stepped += doubles(study->levels)[i + 1] - doubles(study->levels)[i];
            steps++;
        }
    }
    double moved = recent - then - (pinned ? 0 : stepped), median_variance = G_PI_2 / RECENT_RUNS;
    double error = study->sd * sqrt((pinned ? 1 : median_variance) + median_variance) *
                   (1 + 6.0 / values->len);
    if (!threshold_reached(study->threshold, then, then + moved) ||
        !threshold_reached(study->threshold, then, recent) || fabs(moved) < 4.5 * error)
        return;
    const Metric *metric = &study->track->latest;
    Drift drift = {metric->series,
                   metric->name,
                   metric->metric,
                   metric->unit,
                   study->timeline->labels,
                   run_at(study, start)->info.run_id,
                   then,
                   recent,
                   percent_change(then, recent),
                   steps,
                   direction_of(metric, then, recent)};
    dataset_append_copy(results, &drift_schema, &drift);
    study->interest = fmax(study->interest, 2 + weight_of(drift.change_pct));
}

static void favour_verdicts(GArray *studies, const Dataset *results) {
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    g_autoptr(Rows) changes = rows_in(results, &changes_schema);
    ROWS_FOREACH (const Change, change, changes)
        if (change_verdict(change) == VERDICT_REGRESSED ||
            change_verdict(change) == VERDICT_IMPROVED)
            g_hash_table_insert(changed,
                                (gpointer)intern_printf("%s\n%s", change->series,
                                                        change->labels ? change->labels : ""),
                                (gpointer)change);
    ARRAY_FOREACH (Study, study, studies) {
        const char *labels = study->timeline->labels;
        const Change *change = g_hash_table_lookup(
            changed, intern_printf("%s\n%s", study->track->latest.series, labels ? labels : ""));
        if (change && study->interest >= 0)
            study->interest = (change_verdict(change) == VERDICT_REGRESSED ? 4 : 2) +
                              weight_of(change->change_pct);
    }
}

static void add_trend(const Study *study, Dataset *results) {
    const Metric *metric = &study->track->latest;
    size_t count = study->timeline->runs->len, level = 0;
    for (size_t index = count - MIN(count, CHARTED_RUNS); index < count; index++) {
        while (level < study->step_runs->len &&
               g_array_index(study->step_runs, size_t, level) <= index)
            level++;
        const RunInfo *run = &run_at(study, index)->info;
        dataset_append_copy(results, &trends_schema,
                            &(TrendPoint){metric->series, metric->name, metric->metric,
                                          metric->unit, study->timeline->labels, run->run_id,
                                          date_iso_text(run->date), run->commit,
                                          track_value(study->track, index),
                                          doubles(study->levels)[level],
                                          runs_environment_change(study->timeline->runs, index)});
    }
}

static int compare_interest(gconstpointer a, gconstpointer b) {
    double first = ((const Study *)a)->interest, second = ((const Study *)b)->interest;
    return number_compare_falling(first, second);
}

/* Series in which nothing happened are charted only when that leaves none out. */
static void add_trends(GArray *studies, Dataset *results) {
    favour_verdicts(studies, results);
    g_array_sort(studies, compare_interest);
    for (unsigned i = 0; i < MIN(studies->len, CHARTED_SERIES); i++) {
        const Study *study = &g_array_index(studies, Study, i);
        if (study->interest > 0 || (study->interest == 0 && studies->len <= CHARTED_SERIES))
            add_trend(study, results);
    }
}

static void study_clear(gpointer data) {
    Study *study = data;
    g_array_unref(study->step_runs);
    g_array_unref(study->before_runs);
    g_array_unref(study->levels);
}

static void add_studies(GArray *studies, const Timeline *timeline, const Rules *rules,
                        Dataset *results) {
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        const Track *track = timeline->tracks->pdata[i];
        if (track->latest.better)
            array_push(studies, &(Study){timeline, track, rules_threshold(rules, &track->latest),
                                         array_new(size_t), array_new(size_t), array_new(double)});
    }
    if (!timeline->runs->len)
        return;
    const StoredRun *runs = &g_array_index(timeline->runs, StoredRun, 0);
    dataset_append_copy(results, &history_schema,
                        &(HistorySpan){timeline->labels, timeline->runs->len, timeline->tracks->len,
                                       date_iso_text(runs[0].info.date),
                                       date_iso_text(runs[timeline->runs->len - 1].info.date)});
}

void trends_compute(const GPtrArray *timelines, const Settings *settings, int threads,
                    Dataset *results, Diagnostics *diagnostics) {
    const Schema *const schemas[] = {&change_points_schema, &drift_schema, &trends_schema,
                                     &history_schema};
    for (size_t i = 0; i < G_N_ELEMENTS(schemas); i++)
        dataset_table(results, schemas[i]);
    g_autoptr(Rules) rules = rules_new(settings);
    g_autoptr(GArray) studies = array_new(Study);
    g_array_set_clear_func(studies, study_clear);
    for (unsigned i = 0; i < timelines->len; i++)
        add_studies(studies, timelines->pdata[i], rules, results);
    parallel_for(studies->len, threads, find_levels, studies->data);
    const char *pinned = setting_text(settings, "changes.pinned");
    bool pin_exists = !pinned;
    ARRAY_FOREACH (Study, study, studies) {
        add_change_points(study, results);
        add_drift(study, pinned, results);
        pin_exists = pin_exists || pinned_index(study, pinned) < study->timeline->runs->len;
    }
    if (!pin_exists)
        diag_warn(diagnostics, "no-pinned-run", setting_place(settings, "changes.pinned"),
                  "changes.pinned: the history has no run or commit '%s', so drift is not measured",
                  pinned)
            ->hint = "'benchfolio history list DIR' shows its runs";
    add_trends(studies, results);
    table_sort(dataset_table(results, &change_points_schema), "runs_ago series labels");
}
