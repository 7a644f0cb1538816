#include "compare/compare.h"

#include "base/number.h"
#include "base/progress.h"
#include "base/text.h"
#include "compare/absent.h"
#include "compare/cases.h"
#include "compare/causes.h"
#include "compare/digest.h"
#include "compare/grounds.h"
#include "compare/hindsight.h"
#include "compare/latest.h"
#include "compare/options.h"
#include "compare/timeline_load.h"
#include "compare/trends.h"
#include "compare/verdict.h"
#include "records/changes.h"
#include "stats/summary.h"
#include "store/labels.h"
#include "store/stored_jobs.h"

const Job *baseline_job_for(const GPtrArray *baseline, const char *labels, bool is_only_run) {
    if (!baseline)
        return NULL;
    const Job *first = baseline->pdata[0];
    bool has_one_run = true;
    for (unsigned i = 0; i < baseline->len; i++) {
        const Job *job = baseline->pdata[i];
        if (labels_text(&job->info) == labels)
            return job;
        has_one_run &= labels_text(&job->info) == labels_text(&first->info);
    }
    return has_one_run && (is_only_run || !first->info.label_count) ? first : NULL;
}

static const MeasuredRun *baseline_run_for(const Comparison *comparison, const GArray *earlier,
                                           const MeasuredRun *current) {
    const Job *job = baseline_job_for(comparison->baseline, labels_text(&current->run.info),
                                      comparison->current->len == 1);
    return job ? measured_runs_find(earlier, labels_text(&job->info)) : NULL;
}

static void compare_run(const RunComparison *pair, Dataset *results) {
    const Comparison *comparison = pair->comparison;
    g_autoptr(GArray) cases = cases_of(pair);
    const MeasuredRun *run = pair->current ? pair->current : pair->baseline;
    if (pair->whole_history && pair->current && pair->baseline)
        judge_in_hindsight(pair->whole_history, &pair->baseline->run.info, &run->run.info,
                           comparison->settings, cases);
    RunToJudge judged = {.info = &run->run.info,
                         .cases = cases,
                         .timeline = pair->timeline,
                         .baseline = pair->baseline ? &pair->baseline->run.info : NULL,
                         .is_pull_request = comparison->is_pull_request,
                         .settings = comparison->settings,
                         .rules = pair->rules};
    add_verdicts(&judged, results);
    if (pair->current) {
        g_autoptr(CauseFinder) finder = cause_finder_new(comparison->history, comparison->settings);
        causes_add(finder, &judged, pair->current, results);
        suggest_rename(cases, pair->diagnostics);
        add_baseline_row(pair, results);
        add_accepted_changes(pair, results);
    }
}

/* Every result of an absent job's last run is missing. */
static void compare_absent_jobs(RunComparison pair, Dataset *results) {
    const Comparison *comparison = pair.comparison;
    g_autoptr(Diagnostics) reported = diag_new();
    g_autoptr(GArray) files = store_list(comparison->history, comparison->settings, reported);
    g_autoptr(GArray) absent = absent_jobs_find(files, comparison->current);
    ARRAY_FOREACH (const AbsentJob, job, absent) {
        g_autoptr(GPtrArray) jobs = jobs_new();
        stored_job_add(&(StoredJobQuery){.folder = comparison->history,
                                         .files = files,
                                         .labels = job->labels,
                                         .settings = comparison->settings},
                       jobs, reported);
        g_autoptr(GArray) runs = measured_runs_of(jobs);
        pair.absent_nights = job->nights;
        ARRAY_FOREACH (const MeasuredRun, run, runs) {
            pair.baseline = run;
            compare_run(&pair, results);
        }
    }
}

static void summarise_analysis(const Rows *changes, Table *summaries) {
    ChangeSummary summary = {.analysis = ((const Change *)rows_at(changes, 0))->analysis};
    g_autoptr(GArray) gains = array_new(double);
    ROWS_FOREACH (const Change, change, changes) {
        if (!change_was_compared(change))
            continue;
        summary.compared++;
        summary.regressed += change_verdict(change) == VERDICT_REGRESSED;
        summary.improved += change_verdict(change) == VERDICT_IMPROVED;
        summary.inconclusive += change_verdict(change) == VERDICT_INCONCLUSIVE;
        double gain = gain_between(change->better, change->unit, change->baseline, change->current);
        if (has_value(gain))
            array_push(gains, &gain);
    }
    summary.in_mean = gains->len;
    summary.gain_pct = 100 * (stats_geometric_mean(doubles(gains), gains->len) - 1);
    if (summary.compared > 0)
        table_append_copy(summaries, &summary);
}

static void report_on_settings(const Comparison *comparison, const Rules *rules, Dataset *results,
                               Diagnostics *diagnostics) {
    const Table *changes = dataset_table(results, &changes_schema);
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    ARRAY_FOREACH (const MeasuredRun, run, comparison->current)
        TABLE_FOREACH (Metric, metric, run->metrics)
            g_ptr_array_add(metrics, metric);
    rules_report_unused(rules, metrics, changes, diagnostics);
    if (comparison->history && !comparison->is_pull_request)
        warn_of_unknown_commits(rules, metrics, results, diagnostics);
}

/* Its faults are reported when the current runs' own past is loaded. */
static GPtrArray *load_whole_history(const Comparison *comparison) {
    g_autoptr(Diagnostics) unused = diag_new();
    g_autoptr(Dataset) verdicts = dataset_new();
    GPtrArray *timelines = timelines_load(comparison->history, NULL, comparison->settings,
                                          comparison->threads, unused);
    compare_latest(timelines, comparison->settings, comparison->threads, verdicts);
    return timelines;
}

static void compare_runs(const Comparison *comparison, const GPtrArray *timelines, Dataset *results,
                         Diagnostics *diagnostics) {
    g_autoptr(Rules) rules = rules_new(comparison->settings);
    g_autoptr(GArray) earlier =
        comparison->baseline ? measured_runs_of(comparison->baseline) : measured_runs_new();
    ARRAY_FOREACH (const MeasuredRun, run, earlier)
        TABLE_FOREACH (Metric, metric, run->metrics)
            apply_renames(comparison->settings, metric);
    g_autoptr(GPtrArray) whole_history =
        comparison->is_of_stored_runs ? load_whole_history(comparison) : NULL;
    const RunComparison common = {.comparison = comparison,
                                  .whole_history = whole_history,
                                  .rules = rules,
                                  .diagnostics = diagnostics};
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const MeasuredRun, current, comparison->current) {
        RunComparison pair = common;
        pair.current = current;
        pair.baseline = baseline_run_for(comparison, earlier, current);
        pair.timeline = timelines_find(timelines, labels_text(&current->run.info));
        compare_run(&pair, results);
        g_hash_table_add(used, (gpointer)pair.baseline);
    }
    ARRAY_FOREACH (const MeasuredRun, run, earlier) {
        RunComparison pair = common;
        pair.baseline = run;
        if (!g_hash_table_contains(used, run))
            compare_run(&pair, results);
    }
    if (comparison->expects_all_jobs)
        compare_absent_jobs(common, results);
    Table *summaries = dataset_table(results, &change_summary_schema);
    g_autoptr(Rows) gated = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    g_autoptr(GPtrArray) groups = rows_group(gated, "analysis");
    for (unsigned i = 0; i < groups->len; i++)
        summarise_analysis(groups->pdata[i], summaries);
    report_on_settings(comparison, rules, results, diagnostics);
}

/* What was measured after a pull request's base says nothing about the pull request. */
static GPtrArray *load_history(const Comparison *comparison, Diagnostics *diagnostics) {
    if (!comparison->history)
        return NULL;
    g_autoptr(GArray) wanted = comparison->current->len ? array_new(PastOfRun) : NULL;
    ARRAY_FOREACH (const MeasuredRun, current, comparison->current) {
        const Job *base = baseline_job_for(comparison->baseline, labels_text(&current->run.info),
                                           comparison->current->len == 1);
        bool ends_at_base = comparison->is_pull_request && base;
        array_push(wanted, &(PastOfRun){.run = &current->run,
                                        .last_id = ends_at_base ? base->info.run_id : NULL});
    }
    return timelines_load(comparison->history, wanted, comparison->settings, comparison->threads,
                          diagnostics);
}

static bool run_has_labels(const RunInfo *run, const RunInfo *wanted) {
    for (size_t i = 0; i < wanted->label_count; i++)
        if (!run_has_label(run, wanted->labels[i]))
            return false;
    return true;
}

static void keep_selected(GPtrArray *timelines, const RunInfo *selection) {
    for (unsigned i = timelines->len; i-- > 0;) {
        const Timeline *timeline = timelines->pdata[i];
        if (!timeline->runs->len || !run_has_labels(&timeline_run(timeline, 0)->info, selection))
            g_ptr_array_remove_index(timelines, i);
    }
}

void compare(const Comparison *comparison, Dataset *results, Diagnostics *diagnostics) {
    progress_stage("Comparing", 0);
    const Settings *settings = comparison->settings;
    g_autoptr(GPtrArray) timelines = load_history(comparison, diagnostics);
    if (comparison->current->len) {
        compare_runs(comparison, timelines, results, diagnostics);
    } else if (timelines) {
        g_autoptr(Dataset) verdicts = dataset_new();
        keep_selected(timelines, comparison->selection);
        compare_latest(timelines, settings, comparison->threads, verdicts);
    }
    if (timelines)
        trends_compute(timelines, settings, results, diagnostics);
    if (timelines && !comparison->current->len)
        digest_compute(timelines, comparison->since, settings, results);
}
