#include "pipeline/history_import.h"

#include "base/date.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/text.h"
#include "readers/benchmarks/past_runs.h"
#include "records/benchmarks.h"
#include "store/export_file.h"
#include "store/results_file.h"
#include "store/store.h"
#include "table/format.h"

#include <stdio.h>

/* Passes on the first message of each kind, since every run tends to repeat it. */
static void adopt_messages(const Run *run, const Diagnostics *of_run, const char *run_id) {
    ARRAY_FOREACH (const Diagnostic, message, of_run->items) {
        bool is_known = message->severity == SEVERITY_NOTE;
        ARRAY_FOREACH (const Diagnostic, other, run->diagnostics->items)
            is_known |= text_equal(other->code, message->code);
        if (!is_known)
            diag_add(run->diagnostics, message->severity, message->code, message->place,
                     "in the run %s: %s", text_shorten(run_id, 60), message->message)
                ->hint = message->hint;
    }
}

static bool are_of_several_runs(const Rows *measurements) {
    enum { LONGEST_RUN_S = 12 * 60 * 60 };
    const Measurement *first = rows_smallest(measurements, "date");
    const Measurement *last = rows_largest(measurements, "date");
    return rows_vary(measurements, "commit") || (first && last->date - first->date > LONGEST_RUN_S);
}

/* A column `run` may number the repeats of each night, and would then join all nights. */
static void warn_of_pooled_runs(const Rows *measurements, Diagnostics *diagnostics) {
    if (!are_of_several_runs(measurements))
        return;
    g_autoptr(GPtrArray) results = rows_group(measurements, "suite name metric");
    for (unsigned i = 0; i < results->len; i++) {
        if (are_of_several_runs(results->pdata[i])) {
            const Measurement *first = rows_at(results->pdata[i], 0);
            diag_warn(diagnostics, "pooled-runs", (Place){first->source, 0},
                      "values of %s from different dates or commits are stored as its repeats",
                      text_shorten(first->name, 80))
                ->hint = "give each run an id of its own, or rename the column 'run'";
            return;
        }
    }
}

/* github-action-benchmark keeps only the mean of these harnesses. */
static bool is_mean(const Metric *metric, const Rows *measurements) {
    if (metric->samples)
        return false;
    ROWS_FOREACH (const Measurement, measurement, measurements)
        if (measurement->mean == metric->value &&
            text_is_one_of(measurement->harness, "JMH|pytest-benchmark"))
            return true;
    return false;
}

/* Each run goes through the analysis, so that its series get the same ids as those of new runs. */
static void add_past_run(const Run *run, const Rows *measurements, GArray *runs) {
    const Measurement *first = rows_at(measurements, 0);
    g_autoptr(Dataset) records = dataset_new();
    g_autoptr(Dataset) results = dataset_new();
    ROWS_FOREACH (const Measurement, measurement, measurements)
        dataset_append_copy(records, &measurements_schema, measurement);
    g_autoptr(Diagnostics) of_run = diag_new();
    run_compute(&(Run){.request = run->request,
                       .diagnostics = of_run,
                       .settings = run->settings,
                       .records = records,
                       .results = results},
                analysis_find("benchmarks"));
    warn_of_pooled_runs(measurements, of_run);
    adopt_messages(run, of_run, first->run);
    RunInfo info = {.run_id = run_text(first->run), .commit = run_text(first->commit)};
    if (first->date >= 0 && first->date <= LATEST_DATE)
        info.date = (gint64)first->date;
    MeasuredRun *past = measured_runs_add(runs, &info, runs->len + 1);
    TABLE_FOREACH (Metric, metric, dataset_table(results, &metrics_schema)) {
        metric->source = is_mean(metric, measurements) ? intern(IMPORTED_MEAN) : NULL;
        table_append_copy(past->metrics, metric);
    }
}

static void read_past_runs(const Run *run, Source *source, GArray *runs) {
    g_autoptr(Dataset) records = dataset_new();
    const char *commit_url = past_runs_read(source, records);
    g_autoptr(Rows) measurements = rows_in(records, &measurements_schema);
    size_t count = rows_length(measurements);
    size_t without_run = count - rows_length(rows_keep_present(measurements, "run"));
    if (without_run)
        diag_warn(run->diagnostics, "no-run", (Place){source->path, 0}, "%s left out",
                  format_count((double)without_run, "value has no run and is",
                               "values have no run and are"));
    g_autoptr(GPtrArray) groups = rows_group(measurements, "run");
    for (unsigned i = 0; i < groups->len && (!source->failed || source->keep_rows); i++) {
        add_past_run(run, groups->pdata[i], runs);
        g_array_index(runs, MeasuredRun, runs->len - 1).run.commit_url = commit_url;
    }
}

static void read_results(const Run *run, const char *path, GArray *runs) {
    g_autoptr(GPtrArray) jobs = jobs_new();
    results_file_read(path, run->settings, jobs, run->diagnostics);
    jobs_name(jobs);
    g_autoptr(GArray) own = measured_runs_of(jobs);
    g_array_append_vals(runs, own->data, own->len);
    g_array_set_clear_func(own, NULL);
}

static void read_file(const Run *run, const char *path, GArray *runs) {
    g_autoptr(Source) source =
        source_open_artifact(intern(path), path, run->settings, run->diagnostics);
    unsigned before = runs->len;
    if (bytes_fault(source->bytes) && !*source_head(source)) {
        diag_usage(run->diagnostics, "no-such-path", (Place){source->path, 0}, "%s",
                   bytes_fault(source->bytes));
    } else if (is_results_file(path, run->settings)) {
        read_results(run, path, runs);
    } else if (export_file_probe(source)) {
        export_file_read(source, runs);
        g_array_set_size(runs, source->failed ? before : runs->len);
    } else if (past_runs_probe(source)) {
        read_past_runs(run, source, runs);
    } else {
        diag_usage(run->diagnostics, "unrecognised", (Place){source->path, 0},
                   "this is not a file of past runs")
            ->hint = "import takes a CSV with the columns run, date, name and value; a data.js; or "
                     "a results.json";
    }
    source_finish(source);
}

static void warn_of_undirected_results(const Run *run, const GArray *runs) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const MeasuredRun, past, runs)
        TABLE_FOREACH (const Metric, metric, past->metrics)
            if (!metric->better && g_hash_table_add(seen, (gpointer)metric->series))
                g_ptr_array_add(names, (gpointer)text_shorten(metric->series, 80));
    if (names->len)
        diag_warn(run->diagnostics, "no-direction", NOWHERE,
                  "%s stored, but cannot be gated without a direction: %s",
                  format_count(names->len, "series is", "series are"), text_list(names, 3))
            ->hint = "add a column 'better', or set benchmarks.lower or benchmarks.higher";
}

/* A job's runs continue only those that have its labels. It is said where the history has labelled
 * runs, and of a data.js, which a team imports before its first job has run. */
static void advise_on_labels(const GArray *runs, const GArray *files) {
    bool is_from_action = false;
    ARRAY_FOREACH (const MeasuredRun, past, runs) {
        if (past->run.info.label_count)
            return;
        is_from_action |= past->run.commit_url != NULL;
    }
    const RunInfo *labelled = NULL;
    ARRAY_FOREACH (const StoredFile, file, files)
        if (file->run.info.label_count)
            labelled = &file->run.info;
    g_autoptr(GString) flags = g_string_new(labelled ? "" : " --label machine=NAME");
    for (size_t i = 0; labelled && i < labelled->label_count; i++)
        g_string_append_printf(flags, " --label %s=%s", labelled->labels[i].key,
                               labelled->labels[i].value);
    if (labelled || is_from_action)
        fprintf(stderr,
                "They have no labels, so only a job without --label continues them. To join them "
                "to a labelled machine,\ndelete the history's files that contain '\"labels\":{}', "
                "and import again with%s\n",
                flags->str);
}

ExitStatus history_import(Run *run, const char *folder) {
    g_autoptr(GArray) runs = measured_runs_new();
    for (unsigned i = 0; i < run->request->paths->len; i++)
        read_file(run, run->request->paths->pdata[i], runs);
    if (diag_count(run->diagnostics, SEVERITY_USAGE))
        return EXIT_USAGE;
    file_remove_drafts(folder);
    g_autoptr(GArray) files = store_list(folder, run->settings, NULL);
    double added = 0, known = 0, empty = 0;
    ARRAY_FOREACH (MeasuredRun, past, runs) {
        g_autoptr(Rows) metrics = rows_of(past->metrics);
        for (size_t i = 0; i < run->info.label_count; i++)
            run_add_label(&past->run.info, run->info.labels[i], true);
        store_settle_run_id(folder, files, &past->run.info, metrics, run->settings,
                            run->diagnostics);
        StoreResult result = STORE_EMPTY;
        if (past->run.info.run_id)
            result = store_add(folder, &past->run, past->metrics, run->settings, run->diagnostics);
        if (result == STORE_FAILED)
            return EXIT_NOT_WRITTEN;
        added += result == STORE_ADDED;
        known += result == STORE_KNOWN;
        empty += result == STORE_EMPTY;
    }
    warn_of_undirected_results(run, runs);
    if (added + known == 0 && !diag_count(run->diagnostics, SEVERITY_ERROR))
        diag_error(run->diagnostics, "no-rows", NOWHERE, "these files hold no result");
    else if (empty > 0)
        diag_warn(run->diagnostics, "empty-run", NOWHERE, "%s left out",
                  format_count(empty, "run has no result and is", "runs have no result and are"));
    diag_print(run->diagnostics);
    if (run->diagnostics->least_shown < SEVERITY_ERROR)
        fprintf(stderr, "Added %s to %s%s\n", format_count(added, "run", "runs"),
                text_printable(folder),
                known > 0 ? intern_printf("; it had %s already", format_integer(known)) : "");
    if (added > 0 && run->diagnostics->least_shown < SEVERITY_ERROR)
        advise_on_labels(runs, files);
    return run_status(run);
}
