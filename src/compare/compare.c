#include "compare/compare.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/progress.h"
#include "base/text.h"
#include "compare/absent.h"
#include "compare/causes.h"
#include "compare/digest.h"
#include "compare/gained_rows.h"
#include "compare/hindsight.h"
#include "compare/match.h"
#include "compare/match_terms.h"
#include "compare/options.h"
#include "compare/settle.h"
#include "compare/trends.h"
#include "compare/unread.h"
#include "compare/verdict.h"
#include "records/changes.h"
#include "stats/summary.h"
#include "store/aliased.h"
#include "store/stored_jobs.h"
#include "table/format.h"
#include "table/units.h"

#include <string.h>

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
    const MeasuredRun *current;     /* NULL for a baseline's machine that has no run now */
    const MeasuredRun *baseline;    /* or NULL */
    Timeline *timeline;             /* or NULL */
    const GPtrArray *whole_history; /* its timelines, if both runs are stored; else NULL */
    size_t absent_nights;           /* of a machine that has no run now; 0 if not known */
    Diagnostics *diagnostics;
} RunComparison;

static const MeasuredRun *baseline_run_for(const Comparison *comparison, const GArray *earlier,
                                           const MeasuredRun *current) {
    const Job *job = baseline_job_for(comparison->baseline, labels_text(&current->run.info),
                                      comparison->current->len == 1);
    return job ? measured_runs_find(earlier, labels_text(&job->info)) : NULL;
}

static Rows *metrics_of(const MeasuredRun *run) {
    return run ? rows_of(run->metrics) : rows_new(&metrics_schema);
}

/* Sets `in_baseline` in the job's own row, from which the sections draw both runs. */
static void link_originals(const RunComparison *pair, size_t index, const Metric *in_baseline) {
    size_t other = (size_t)(in_baseline - (const Metric *)table_row(pair->baseline->metrics, 0));
    ((Metric *)pair->current->originals->pdata[index])->in_baseline =
        pair->baseline->originals->pdata[other];
}

/* A lasting copy of an earlier result, in the current one's unit. */
static const Metric *earlier_result(const Metric *earlier, const char *unit) {
    Metric *copy = intern_alloc(sizeof *copy);
    *copy = *earlier;
    if (text_equal(earlier->unit, unit))
        return copy;
    UnitFactor factor = unit_factor(earlier->unit, unit);
    copy->unit = unit;
    copy->value = unit_apply(factor, earlier->value);
    copy->low = unit_apply(factor, earlier->low);
    copy->high = unit_apply(factor, earlier->high);
    if (earlier->samples) {
        size_t count = earlier->samples->count;
        g_autofree double *values = g_new(double, count);
        for (size_t i = 0; i < count; i++)
            values[i] = unit_apply(factor, earlier->samples->values[i]);
        copy->samples = samples_new(values, count);
    }
    return copy;
}

/* Appends the current run to its timeline. A case without a baseline is set against its track. */
static void continue_timeline(const RunComparison *pair, const Rows *current, GArray *cases) {
    const Comparison *comparison = pair->comparison;
    g_autoptr(GPtrArray) tracks =
        timeline_match(pair->timeline, current, pair->baseline ? NULL : pair->diagnostics);
    for (unsigned i = 0; i < tracks->len; i++) {
        Case *subject = &g_array_index(cases, Case, i);
        const Track *track = tracks->pdata[i];
        if (track && text_equal(track->latest.unit, subject->current->unit)) {
            Metric *metric = table_row(pair->current->metrics, i);
            subject->gained = gained_rows_take(metric, &track->latest);
            ((Metric *)pair->current->originals->pdata[i])->value = metric->value;
        }
        if (track && !subject->previous) {
            subject->previous = earlier_result(&track->latest, subject->current->unit);
            subject->previous_kind = comparison->is_pull_request ? PREVIOUS_BASE : PREVIOUS_RUN;
        }
    }
    timeline_append(pair->timeline, &pair->current->run, current, tracks);
    timeline_settle(pair->timeline, pair->rules, comparison->is_pull_request, comparison->threads);
    for (unsigned i = 0; i < tracks->len; i++) {
        Case *subject = &g_array_index(cases, Case, i);
        subject->track = tracks->pdata[i];
        if (!subject->previous && subject->track->predecessor) {
            subject->previous = subject->track->predecessor;
            subject->previous_kind = comparison->is_pull_request ? PREVIOUS_BASE : PREVIOUS_RUN;
        }
    }
}

/* `matched` holds those of the baseline's results that the current run has too. */
static void report_unread_files(const RunComparison *pair, const Rows *in_baseline,
                                GHashTable *matched) {
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    ROWS_FOREACH (Metric, metric, in_baseline)
        if (!g_hash_table_contains(matched, metric))
            g_ptr_array_add(lost, metric);
    const Timeline *timeline = pair->baseline ? NULL : pair->timeline;
    for (unsigned i = 0; timeline && i < timeline->tracks->len; i++) {
        Track *track = timeline->tracks->pdata[i];
        size_t absent_runs = timeline->runs->len - 1 - track->last_run;
        if (absent_runs > 0 && absent_runs <= MISSING_NIGHTS)
            g_ptr_array_add(lost, &track->latest);
    }
    unread_files_report(pair->current, lost, pair->rules, pair->diagnostics);
}

static GArray *cases_of(const RunComparison *pair) {
    g_autoptr(Rows) current = metrics_of(pair->current);
    g_autoptr(Rows) earlier = metrics_of(pair->baseline);
    if (pair->baseline && pair->comparison->baseline)
        aliased_results_drop(earlier, &pair->baseline->run.info,
                             pair->comparison->baseline->len > 1 ||
                                 pair->comparison->current->len > 1,
                             pair->diagnostics);
    g_autoptr(GPtrArray) in_baseline = match_results(&(MatchRequest){
        .current = current->items, .earlier = earlier->items, .diagnostics = pair->diagnostics});
    match_by_terms(current->items, earlier->items, in_baseline, pair->diagnostics);
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    GArray *cases = array_new(Case);
    for (size_t i = 0; pair->current && i < rows_length(current); i++) {
        Case *subject = array_push(cases, &(Case){.current = rows_at(current, i)});
        const Metric *previous = in_baseline->pdata[i];
        if (!previous)
            continue;
        subject->previous = earlier_result(previous, subject->current->unit);
        subject->previous_kind =
            pair->comparison->is_pull_request ? PREVIOUS_BASE : PREVIOUS_BASELINE;
        g_hash_table_add(matched, (gpointer)previous);
        if (text_equal(previous->unit, subject->current->unit))
            link_originals(pair, i, previous);
    }
    if (pair->current && pair->timeline)
        continue_timeline(pair, current, cases);
    if (pair->current)
        report_unread_files(pair, earlier, matched);
    if (g_array_index(pair->comparison->current, MeasuredRun, 0).run.is_partial)
        return cases;
    ROWS_FOREACH (const Metric, metric, earlier)
        if (!g_hash_table_contains(matched, metric) && metric->failed != 1)
            array_push(cases, &(Case){.previous = metric,
                                      .previous_kind = PREVIOUS_BASELINE,
                                      .absent_nights = pair->absent_nights});
    if (!pair->baseline && pair->timeline)
        absent_results_add(pair->timeline, pair->rules, cases);
    return cases;
}

/* The number of bytes with which both start, and with which both end. */
static size_t shared_ends(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b), most = MIN(a_length, b_length);
    size_t start = 0, end = 0;
    while (start < most && a[start] == b[start])
        start++;
    while (start + end < most && a[a_length - 1 - end] == b[b_length - 1 - end])
        end++;
    return start + end;
}

/* If as many results are new as have just vanished, they were probably renamed. */
static void suggest_rename(const GArray *cases, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    g_autoptr(GPtrArray) vanished = g_ptr_array_new();
    ARRAY_FOREACH (const Case, subject, cases) {
        if (!subject->previous && subject->current->better && subject->current->failed != 1)
            g_ptr_array_add(added, (gpointer)subject->current);
        if (!subject->current && subject->previous->better && subject->absent_nights <= 1)
            g_ptr_array_add(vanished, (gpointer)subject->previous);
    }
    if (!added->len || added->len != vanished->len)
        return;
    const Metric *before = vanished->pdata[0], *now = NULL;
    size_t longest = 0;
    for (unsigned i = 0; i < added->len; i++) {
        const Metric *other = added->pdata[i];
        size_t likeness = shared_ends(before->series, other->series);
        if (text_equal(other->unit, before->unit) && (!now || likeness > longest)) {
            now = other;
            longest = likeness;
        }
    }
    if (!now)
        return;
    bool by_name = before->metric == now->metric && before->name != now->name;
    diag_warn(diagnostics, "renamed-results", NOWHERE,
              "%s new and as many are missing; if they were renamed, a regression goes unseen",
              format_count(added->len, "result is", "results are"))
        ->hint =
        intern_printf("join each pair, as in changes.rename: {\"%s\": \"%s\"}",
                      by_name ? before->name : before->series, by_name ? now->name : now->series);
}

static void describe_run(BaselineRow *row, const RunInfo *run) {
    row->run = run->run_id;
    row->date = date_iso_text(run->date);
    row->commit = run->commit;
    row->baseline_labels = labels_text(run);
}

static void add_baseline_row(const RunComparison *pair, Dataset *results) {
    const Comparison *comparison = pair->comparison;
    size_t earlier_runs = pair->timeline ? pair->timeline->runs->len - 1 : 0;
    if (!pair->baseline && !earlier_runs)
        return;
    BaselineRow *row = dataset_append(results, &baselines_schema);
    row->labels = labels_text(&pair->current->run.info);
    bool base_decides = comparison->is_pull_request && pair->baseline &&
                        timeline_find_run(pair->timeline, &pair->baseline->run.info) == SIZE_MAX;
    row->runs = base_decides ? 0 : (double)earlier_runs;
    if (comparison->is_pull_request)
        row->kind = intern("base");
    else
        row->kind = intern(pair->baseline ? "baseline" : "history");
    if (!pair->baseline) {
        describe_run(row, &timeline_run(pair->timeline, earlier_runs - 1)->info);
        row->environment_change = runs_environment_change(pair->timeline->runs, earlier_runs);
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
    g_autoptr(GArray) alone = array_new(StoredRun);
    array_push(alone, &pair->current->run);
    const GArray *runs = pair->timeline ? pair->timeline->runs : alone;
    TABLE_FOREACH (const Metric, metric, pair->current->metrics) {
        g_autoptr(GArray) steps = accepted_runs(pair->rules, runs, metric);
        ARRAY_FOREACH (const AcceptedRun, step, steps) {
            Table *table = dataset_table(results, &accepted_changes_schema);
            if (!count_of(row_numbers, step->acceptance)) {
                const RunInfo *run = &g_array_index(runs, StoredRun, step->run).info;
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
    size_t shared = 0;
    for (size_t i = 0; i < wanted->label_count; i++)
        for (size_t j = 0; j < run->label_count; j++)
            shared += text_equal(wanted->labels[i].key, run->labels[j].key) &&
                      text_equal(wanted->labels[i].value, run->labels[j].value);
    return shared == wanted->label_count;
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
        Timeline *timeline = timelines->pdata[t];
        timeline_settle(timeline, rules, false, threads);
        if (!timeline->runs->len)
            continue;
        size_t last_run = timeline->runs->len - 1, last_whole_run = last_run;
        while (last_whole_run > 0 && timeline_run(timeline, last_whole_run)->is_partial)
            last_whole_run--;
        g_autofree Metric *previous = g_new(Metric, timeline->tracks->len);
        g_autoptr(GArray) cases = array_new(Case);
        for (unsigned i = 0; i < timeline->tracks->len; i++) {
            const Track *track = timeline->tracks->pdata[i];
            track->account->is_retired = track->last_run < last_whole_run;
            if (track->last_run < last_run)
                continue;
            previous[i] = result_before(track, last_run);
            array_push(
                cases,
                &(Case){.current = &track->latest, .previous = &previous[i], .track = track});
        }
        absent_results_add(timeline, rules, cases);
        ARRAY_FOREACH (const Case, subject, cases)
            subject->track->account->is_retired = subject->absent_nights > MISSING_NIGHTS;
        add_verdicts(&(RunToJudge){.info = &timeline_run(timeline, last_run)->info,
                                   .cases = cases,
                                   .timeline = timeline,
                                   .settings = settings,
                                   .rules = rules},
                     results);
    }
}
