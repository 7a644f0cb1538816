#include "compare/compare.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/progress.h"
#include "base/text.h"
#include "compare/accept.h"
#include "compare/match.h"
#include "compare/options.h"
#include "compare/trends.h"
#include "compare/verdict.h"
#include "records/changes.h"
#include "stats/summary.h"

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

/* One current run, and what it is compared with. */
typedef struct {
    const Comparison *comparison;
    const Rules *rules;
    const MeasuredRun *current;  /* NULL for a baseline's machine that has no run now */
    const MeasuredRun *baseline; /* or NULL */
    const Timeline *timeline;    /* or NULL */
    GArray *runs;                /* see RunToJudge */
    Diagnostics *diagnostics;
} RunComparison;

static const MeasuredRun *baseline_run_for(const Comparison *comparison, const GArray *earlier,
                                           const MeasuredRun *current) {
    const Job *job = baseline_job_for(comparison->baseline, labels_text(&current->run.info),
                                      comparison->current->len == 1);
    ARRAY_FOREACH (const MeasuredRun, run, earlier)
        if (job && labels_text(&run->run.info) == labels_text(&job->info))
            return run;
    return NULL;
}

static GArray *runs_to_judge(const RunComparison *pair) {
    GArray *runs = pair->timeline ? g_array_copy(pair->timeline->runs) : array_new(StoredRun);
    array_push(runs, pair->current ? &pair->current->run : &pair->baseline->run);
    return runs;
}

static Rows *metrics_of(const MeasuredRun *run) {
    return run ? rows_of(run->metrics) : rows_new(&metrics_schema);
}

/* A failure of a whole run has a series of its own, which ends when it is mended. */
static bool ever_had_value(const Track *track) {
    g_autoptr(GArray) values = track_values(track, NULL);
    return values->len > 0;
}

/* The tracks of the last night before this one, so that a result is still missing in a retry. */
static void add_expected_tracks(const RunComparison *pair, GHashTable *matched, GArray *cases) {
    const Timeline *timeline = pair->timeline;
    size_t end = timeline->runs->len;
    while (end > 1 &&
           runs_are_repeats(&timeline_run(timeline, end - 1)->info, &pair->current->run.info))
        end--;
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        const Track *track = timeline->tracks->pdata[i];
        if (track->last_run + 1 >= end && !g_hash_table_contains(matched, track) &&
            ever_had_value(track))
            array_push(cases, &(Case){.previous = &track->latest, .track = track});
    }
}

/* Sets `in_baseline` in the job's own row, from which the sections draw both runs. */
static void link_originals(const RunComparison *pair, size_t index, const Metric *in_baseline) {
    size_t other = (size_t)(in_baseline - (const Metric *)table_row(pair->baseline->metrics, 0));
    ((Metric *)pair->current->originals->pdata[index])->in_baseline =
        pair->baseline->originals->pdata[other];
}

static Case case_of(const RunComparison *pair, const Metric *current, const Metric *in_baseline,
                    const Track *track) {
    bool is_pull_request = pair->comparison->is_pull_request;
    Case subject = {.current = current, .track = track};
    if (in_baseline) {
        subject.previous = in_baseline;
        subject.previous_kind = is_pull_request ? PREVIOUS_BASE : PREVIOUS_BASELINE;
    } else if (track && track->last_run + 1 < pair->runs->len) {
        subject.previous = &track->latest;
        subject.previous_kind = is_pull_request ? PREVIOUS_BASE : PREVIOUS_RUN;
    }
    return subject;
}

static GArray *cases_of(const RunComparison *pair) {
    g_autoptr(Rows) current = metrics_of(pair->current);
    g_autoptr(Rows) earlier = metrics_of(pair->baseline);
    g_autoptr(GPtrArray) in_baseline = match_results(&(MatchRequest){
        .current = current->items, .earlier = earlier->items, .diagnostics = pair->diagnostics});
    g_autoptr(GPtrArray) tracks =
        pair->timeline
            ? timeline_match(pair->timeline, current, pair->baseline ? NULL : pair->diagnostics)
            : NULL;
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    GArray *cases = array_new(Case);
    for (size_t i = 0; i < rows_length(current); i++) {
        const Metric *previous = in_baseline->pdata[i];
        const Track *track = tracks ? tracks->pdata[i] : NULL;
        Case subject = case_of(pair, rows_at(current, i), previous, track);
        array_push(cases, &subject);
        g_hash_table_add(matched, pair->baseline ? (gpointer)previous : (gpointer)track);
        if (previous)
            link_originals(pair, i, previous);
    }
    ROWS_FOREACH (const Metric, metric, earlier)
        if (!g_hash_table_contains(matched, metric) && metric->failed != 1)
            array_push(cases, &(Case){.previous = metric, .previous_kind = PREVIOUS_BASELINE});
    if (!pair->baseline && pair->timeline)
        add_expected_tracks(pair, matched, cases);
    return cases;
}

static void describe_run(BaselineRow *row, const RunInfo *run) {
    row->run = run->run_id;
    row->date = date_iso_text(run->date);
    row->commit = run->commit;
    row->baseline_labels = labels_text(run);
}

static void add_baseline_row(const RunComparison *pair, Dataset *results) {
    const Comparison *comparison = pair->comparison;
    size_t earlier_runs = pair->runs->len - 1;
    if (!pair->baseline && !earlier_runs)
        return;
    BaselineRow *row = dataset_append(results, &baselines_schema);
    row->labels = labels_text(&pair->current->run.info);
    row->runs = (double)earlier_runs;
    if (comparison->is_pull_request)
        row->kind = intern("base");
    else
        row->kind = intern(pair->baseline ? "baseline" : "history");
    if (!pair->baseline) {
        describe_run(row, &timeline_run(pair->timeline, earlier_runs - 1)->info);
        row->environment_change = runs_environment_change(pair->runs, earlier_runs);
        return;
    }
    if (comparison->baseline_path) {
        g_autofree char *absolute = g_canonicalize_filename(comparison->baseline_path, NULL);
        row->source = path_part(absolute, 0);
    }
    if (pair->baseline->run.info.date) /* artifacts have no date, nor any other description */
        describe_run(row, &pair->baseline->run.info);
    row->environment_change =
        environment_difference(&pair->baseline->run.environment, &pair->current->run.environment);
}

/* An entry is listed once, with the number of results that it applies to. */
static void add_accepted_changes(const RunComparison *pair, Dataset *results) {
    g_autoptr(GHashTable) row_numbers = g_hash_table_new(NULL, NULL);
    TABLE_FOREACH (const Metric, metric, pair->current->metrics) {
        g_autoptr(GArray) steps = accepted_steps(pair->rules, pair->runs, metric);
        ARRAY_FOREACH (const AcceptedStep, step, steps) {
            Table *table = dataset_table(results, &accepted_changes_schema);
            if (!count_of(row_numbers, step->acceptance)) {
                const RunInfo *run = &g_array_index(pair->runs, StoredRun, step->run).info;
                table_append_copy(table, &(AcceptedChange){.results = step->acceptance->results,
                                                           .commit = step->acceptance->commit,
                                                           .labels = labels_text(run),
                                                           .date = date_iso_text(run->date),
                                                           .reason = step->acceptance->reason});
                g_hash_table_insert(row_numbers, (gpointer)step->acceptance,
                                    GSIZE_TO_POINTER(table_length(table)));
            }
            AcceptedChange *row = table_row(table, count_of(row_numbers, step->acceptance) - 1);
            row->series++;
        }
    }
}

static void compare_run(RunComparison *pair, Dataset *results) {
    const Comparison *comparison = pair->comparison;
    g_autoptr(GArray) runs = runs_to_judge(pair);
    pair->runs = runs;
    g_autoptr(GArray) cases = cases_of(pair);
    const MeasuredRun *run = pair->current ? pair->current : pair->baseline;
    add_verdicts(&(RunToJudge){.labels = labels_text(&run->run.info),
                               .cases = cases,
                               .runs = runs,
                               .baseline = pair->baseline ? &pair->baseline->run.info : NULL,
                               .is_pull_request = comparison->is_pull_request,
                               .settings = comparison->settings,
                               .rules = pair->rules,
                               .threads = comparison->threads},
                 results);
    if (pair->current) {
        add_baseline_row(pair, results);
        add_accepted_changes(pair, results);
    }
    pair->runs = NULL;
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

/* An entry of changes.accept has no effect if no run measured its commit. */
static void warn_of_unknown_commits(const Rules *rules, const GPtrArray *metrics,
                                    const Dataset *results, Diagnostics *diagnostics) {
    g_autoptr(Rows) applied = rows_in(results, &accepted_changes_schema);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const AcceptedChange, change, applied)
        g_hash_table_add(known, (gpointer)change->commit);
    for (unsigned m = 0; m < metrics->len; m++) {
        g_autoptr(GPtrArray) acceptances = rules_acceptances(rules, metrics->pdata[m]);
        for (unsigned i = 0; i < acceptances->len; i++) {
            const Acceptance *acceptance = acceptances->pdata[i];
            if (g_hash_table_add(known, (gpointer)acceptance->commit))
                diag_warn(diagnostics, "unknown-commit", NOWHERE,
                          "changes.accept: no run measured the commit '%s', so nothing is accepted",
                          acceptance->commit)
                    ->hint = "name the first bad commit as the report gives it, in quotes";
        }
    }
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

static void compare_runs(const Comparison *comparison, const GPtrArray *timelines, Dataset *results,
                         Diagnostics *diagnostics) {
    g_autoptr(Rules) rules = rules_new(comparison->settings);
    g_autoptr(GArray) earlier =
        comparison->baseline ? measured_runs_of(comparison->baseline) : measured_runs_new();
    ARRAY_FOREACH (const MeasuredRun, run, earlier)
        TABLE_FOREACH (Metric, metric, run->metrics)
            apply_renames(comparison->settings, metric);
    const RunComparison common = {
        .comparison = comparison, .rules = rules, .diagnostics = diagnostics};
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

void compare(const Comparison *comparison, Dataset *results, Diagnostics *diagnostics) {
    progress_stage("Comparing", 0);
    g_autoptr(GPtrArray) timelines = load_history(comparison, diagnostics);
    if (comparison->current->len)
        compare_runs(comparison, timelines, results, diagnostics);
    if (!timelines)
        return;
    ARRAY_FOREACH (const MeasuredRun, run, comparison->current) {
        g_autoptr(Rows) metrics = rows_of(run->metrics);
        timeline_append(timelines_find(timelines, labels_text(&run->run.info)), &run->run, metrics);
    }
    trends_compute(timelines, comparison->settings, comparison->threads, results, diagnostics);
}

/* The track's last value before `run`, as a result without samples; NaN if there is none. */
static Metric result_before(const Track *track, size_t run) {
    Metric metric = track->latest;
    metric.samples = NULL;
    metric.value = metric.low = metric.high = NAN;
    metric.failed = 0;
    while (run > track->first_run && !has_value(metric.value))
        metric.value = track_value(track, --run);
    return metric;
}

void compare_latest(const GPtrArray *timelines, const Settings *settings, int threads,
                    Dataset *results) {
    g_autoptr(Rules) rules = rules_new(settings);
    for (unsigned t = 0; t < timelines->len; t++) {
        const Timeline *timeline = timelines->pdata[t];
        g_autofree Metric *previous = g_new(Metric, timeline->tracks->len);
        g_autoptr(GArray) cases = array_new(Case);
        for (unsigned i = 0; i < timeline->tracks->len; i++) {
            const Track *track = timeline->tracks->pdata[i];
            size_t runs_ago = timeline->runs->len - 1 - track->last_run;
            if (runs_ago > 1)
                continue;
            previous[i] = result_before(track, timeline->runs->len - 1);
            array_push(cases, &(Case){.current = runs_ago ? NULL : &track->latest,
                                      .previous = &previous[i],
                                      .track = track});
        }
        add_verdicts(&(RunToJudge){.labels = timeline->labels,
                                   .cases = cases,
                                   .runs = timeline->runs,
                                   .settings = settings,
                                   .rules = rules,
                                   .threads = threads},
                     results);
    }
}
