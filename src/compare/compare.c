#include "compare/compare.h"

#include "base/progress.h"
#include "base/text.h"
#include "compare/options.h"
#include "compare/trends.h"
#include "compare/verdict.h"
#include "stats/summary.h"

const Job *baseline_job_for(const GPtrArray *baseline, const char *labels, bool is_only_run) {
    bool one_run = true;
    for (unsigned i = 0; baseline && i < baseline->len; i++) {
        const Job *job = baseline->pdata[i];
        if (labels_text(&job->info) == labels)
            return job;
        one_run &= labels_text(&job->info) == labels_text(&((const Job *)baseline->pdata[0])->info);
    }
    const Job *first = baseline && one_run ? baseline->pdata[0] : NULL;
    return first && (is_only_run || !first->info.label_count) ? first : NULL;
}

static const MeasuredRun *baseline_run_for(const Comparison *comparison, const GArray *earlier,
                                           const char *labels) {
    const Job *job = baseline_job_for(comparison->baseline, labels, comparison->tonight->len == 1);
    for (unsigned i = 0; job && i < earlier->len; i++)
        if (labels_text(&g_array_index(earlier, MeasuredRun, i).run.info) ==
            labels_text(&job->info))
            return &g_array_index(earlier, MeasuredRun, i);
    return NULL;
}

/* The results that tonight's should have matched: the baseline's, or else the last run's. */
static GPtrArray *expected_results(const MeasuredRun *baseline, const Timeline *timeline) {
    GPtrArray *expected = g_ptr_array_new();
    for (size_t i = 0; baseline && i < table_length(baseline->metrics); i++)
        g_ptr_array_add(expected, table_row(baseline->metrics, i));
    for (unsigned i = 0; !baseline && timeline && i < timeline->tracks->len; i++) {
        Track *track = timeline->tracks->pdata[i];
        if (track->last_run + 1 == timeline->runs->len)
            g_ptr_array_add(expected, &track->latest);
    }
    return expected;
}

static void add_cases(GArray *cases, const MeasuredRun *tonight, const MeasuredRun *baseline,
                      const Timeline *timeline) {
    const char *labels = labels_text(&tonight->run.info);
    g_autoptr(GPtrArray) expected = expected_results(baseline, timeline);
    g_autoptr(GHashTable) unmatched = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < expected->len; i++)
        g_hash_table_insert(unmatched, (gpointer)series_key(expected->pdata[i]),
                            expected->pdata[i]);
    TABLE_FOREACH (const Metric, metric, tonight->metrics) {
        const Track *track =
            timeline ? g_hash_table_lookup(timeline->by_key, series_key(metric)) : NULL;
        const Metric *previous = g_hash_table_lookup(unmatched, series_key(metric));
        g_hash_table_remove(unmatched, series_key(metric));
        array_push(cases, &(Case){labels, metric,
                                  previous ? previous
                                  : track  ? &track->latest
                                           : NULL,
                                  baseline && previous,
                                  track ? g_array_ref(track->values) : array_new(double)});
    }
    for (unsigned i = 0; i < expected->len; i++)
        if (g_hash_table_remove(unmatched, series_key(expected->pdata[i])))
            array_push(cases, &(Case){labels, NULL, expected->pdata[i], baseline != NULL,
                                      array_new(double)});
}

/* A baseline's machine that has no run tonight is missing, result by result. */
static void add_absent_runs(GArray *cases, const Comparison *comparison, const GArray *earlier) {
    ARRAY_FOREACH (const MeasuredRun, run, earlier) {
        bool matched = false;
        ARRAY_FOREACH (const MeasuredRun, tonight, comparison->tonight)
            matched |=
                baseline_run_for(comparison, earlier, labels_text(&tonight->run.info)) == run;
        for (size_t i = 0; !matched && i < table_length(run->metrics); i++)
            array_push(cases, &(Case){labels_text(&run->run.info), NULL, table_row(run->metrics, i),
                                      true, array_new(double)});
    }
}

static void summarise_analysis(const Rows *changes, Table *summaries) {
    ChangeSummary summary = {((const Change *)rows_at(changes, 0))->analysis};
    g_autoptr(GArray) gains = array_new(double);
    ROWS_FOREACH (const Change, change, changes) {
        if (!change_was_compared(change))
            continue;
        summary.compared++;
        summary.regressed += change_verdict(change) == VERDICT_REGRESSED;
        summary.improved += change_verdict(change) == VERDICT_IMPROVED;
        summary.inconclusive += change_verdict(change) == VERDICT_INCONCLUSIVE;
        bool lower = text_equal(change->better, "lower");
        if (change->baseline > 0 && change->current > 0 && !text_equal(change->unit, "%"))
            array_push(gains, &(double){lower ? change->baseline / change->current
                                              : change->current / change->baseline});
    }
    summary.in_mean = gains->len;
    summary.gain_pct = 100 * (stats_geometric_mean(doubles(gains), gains->len) - 1);
    if (summary.compared > 0)
        table_append_copy(summaries, &summary);
}

/* Where spikes are common, a series' first one passes for a regression. */
static void advise_on_spikes(const Table *changes, const Settings *settings,
                             Diagnostics *diagnostics) {
    enum { MANY = 10 };
    g_autoptr(Rows) judged = rows_keep_present(rows_of(changes), "spiked");
    double spiked = rows_sum(judged, "spiked");
    if (spiked >= MANY && spiked >= 0.1 * (double)rows_length(judged) &&
        setting_is(settings, "changes.confirm", "spiked"))
        diag_note(diagnostics, "many-spikes", NOWHERE,
                  "%.0f of %zu series have spiked before, so others may do so tonight", spiked,
                  rows_length(judged))
            ->hint = "changes.confirm: all waits for a second night on every series";
}

static void case_clear(gpointer data) {
    g_array_unref(((Case *)data)->past);
}

static void judge(const Comparison *comparison, const GPtrArray *timelines, Dataset *results) {
    g_autoptr(GArray) earlier =
        comparison->baseline ? measured_runs_of(comparison->baseline) : array_new(MeasuredRun);
    ARRAY_FOREACH (const MeasuredRun, run, earlier)
        TABLE_FOREACH (Metric, metric, run->metrics)
            apply_renames(comparison->settings, metric);
    g_autoptr(GArray) cases = array_new(Case);
    g_array_set_clear_func(cases, case_clear);
    ARRAY_FOREACH (const MeasuredRun, tonight, comparison->tonight) {
        const char *labels = labels_text(&tonight->run.info);
        add_cases(cases, tonight, baseline_run_for(comparison, earlier, labels),
                  timelines_find(timelines, labels));
    }
    add_absent_runs(cases, comparison, earlier);
    Table *changes = dataset_table(results, &changes_schema),
          *summaries = dataset_table(results, &change_summary_schema);
    judge_cases((const Case *)(void *)cases->data, cases->len, comparison->settings, changes);
    g_autoptr(Rows) gated = rows_keep_number(rows_of(changes), "gated", 1);
    g_autoptr(GPtrArray) groups = rows_group(gated, "analysis");
    for (unsigned i = 0; i < groups->len; i++)
        summarise_analysis(groups->pdata[i], summaries);
}

void compare(const Comparison *comparison, Dataset *results, Diagnostics *diagnostics) {
    progress_stage("Comparing", 0);
    g_autoptr(GArray) current = comparison->tonight->len ? array_new(StoredRun) : NULL;
    ARRAY_FOREACH (const MeasuredRun, tonight, comparison->tonight)
        array_push(current, &tonight->run);
    g_autoptr(GPtrArray) timelines =
        comparison->history
            ? timelines_load(comparison->history, current, comparison->settings, diagnostics)
            : NULL;
    if (current) {
        judge(comparison, timelines, results);
        note_unused_settings(comparison->settings, dataset_table(results, &changes_schema),
                             diagnostics);
        advise_on_spikes(dataset_table(results, &changes_schema), comparison->settings,
                         diagnostics);
    }
    if (!timelines)
        return;
    ARRAY_FOREACH (const MeasuredRun, tonight, comparison->tonight) {
        g_autoptr(Rows) metrics = rows_of(tonight->metrics);
        timeline_append(timelines_find(timelines, labels_text(&tonight->run.info)), &tonight->run,
                        metrics);
    }
    trends_compute(timelines, comparison->settings, comparison->threads, results, diagnostics);
}
