#include "pipeline/load.h"

#include "base/date.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/report_folder.h"
#include "store/measured_run.h"
#include "store/results_file.h"
#include "store/stored_jobs.h"

/* Reads the paths that are stored results, and leaves the others in `artifacts`. */
static void read_stored(const Run *run, const GPtrArray *paths, GPtrArray *jobs,
                        GPtrArray *artifacts) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (unsigned i = 0; i < paths->len; i++) {
        char *path = paths->pdata[i];
        char *location = is_results_file(path, run->settings) ? path_resolve(path) : NULL;
        if (!location)
            g_ptr_array_add(artifacts, path);
        else if (g_hash_table_add(seen, location))
            results_file_read(path, run->settings, jobs, run->diagnostics);
    }
}

static bool compute_job(Run *run, GPtrArray *artifacts, GPtrArray *jobs) {
    bool ok = run_read(run, artifacts) && run_compute(run, NULL);
    g_ptr_array_set_size(run->records->tables, 0); /* they are no longer needed, and can be large */
    if (ok) {
        jobs_add(jobs, &run->info, settings_tree(run->settings), run->results);
        run->results = dataset_new();
    }
    return ok;
}

/* A stored job keeps its own description, except where the command line gives one. */
static void describe_stored_job(const Run *run, Job *job) {
    for (size_t i = 0; i < run->info.label_count; i++)
        run_add_label(&job->info, run->info.labels[i], false);
    if (run->info.commit)
        job->info.commit = run->info.commit;
    if (run->info.run_id)
        job->info.run_id = run->info.run_id;
    if (run->date_is_given)
        job->info.date = run->info.date;
}

static const char *if_equal(const char *a, const char *b) {
    return a == b ? a : NULL;
}

/* A report of stored jobs alone has their latest date, and whatever else they agree on. */
static void describe_merged_run(Run *run, const GPtrArray *jobs) {
    RunInfo shared = ((const Job *)jobs->pdata[0])->info;
    for (unsigned i = 1; i < jobs->len; i++) {
        const RunInfo *info = &((const Job *)jobs->pdata[i])->info;
        shared.date = MAX(shared.date, info->date);
        shared.title = if_equal(shared.title, info->title);
        shared.commit = if_equal(shared.commit, info->commit);
        shared.run_id = if_equal(shared.run_id, info->run_id);
        if (!shared.notice)
            shared.notice = info->notice;
        if (labels_text(&shared) != labels_text(info))
            shared.label_count = 0;
    }
    if (!shared.title || !text_equal(run->info.title, DEFAULT_TITLE))
        shared.title = run->info.title;
    shared.author = run->info.author;
    if (run->info.notice)
        shared.notice = run->info.notice;
    shared.commit_url = run->info.commit_url;
    shared.compare_url = run->info.compare_url;
    if (!shared.label_count) {
        shared.labels = run->info.labels;
        shared.label_count = run->info.label_count;
    }
    run->info = shared;
}

GPtrArray *load_jobs(Run *run, const GPtrArray *paths) {
    g_autoptr(GPtrArray) jobs = jobs_new();
    g_autoptr(GPtrArray) artifacts = g_ptr_array_new();
    read_stored(run, paths, jobs, artifacts);
    for (unsigned i = 0; i < jobs->len; i++)
        describe_stored_job(run, jobs->pdata[i]);
    if ((artifacts->len || !paths->len) && !compute_job(run, artifacts, jobs))
        return NULL;
    if (!jobs->len) {
        diag_usage(run->diagnostics, "nothing-recognised", NOWHERE,
                   "no stored results could be read");
        return NULL;
    }
    jobs_name(jobs);
    if (!artifacts->len)
        describe_merged_run(run, jobs);
    return g_steal_pointer(&jobs);
}

/* An analysis's warning about the baseline becomes a note: it is not about this run. */
static void adopt_messages(Diagnostics *diagnostics, const Diagnostics *of_baseline) {
    ARRAY_FOREACH (const Diagnostic, item, of_baseline->items) {
        bool becomes_note = item->severity == SEVERITY_WARNING &&
                            (item->topic || text_equal(item->code, "unused-config"));
        if (item->severity != SEVERITY_NOTE)
            diag_add(diagnostics, becomes_note ? SEVERITY_NOTE : item->severity, item->code,
                     item->place, "in the baseline: %s", item->message)
                ->hint = item->hint;
    }
}

GPtrArray *load_baseline(const Run *run, const char *path) {
    g_autofree char *stored = g_build_filename(path, "results.json", NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    bool is_report = is_report_folder(path) && is_results_file(stored, run->settings);
    g_ptr_array_add(paths, is_report ? stored : (char *)path);
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Dataset) records = dataset_new();
    Run baseline = {.request = run->request,
                    .diagnostics = diagnostics,
                    .settings = run->settings,
                    .threads = run->threads,
                    .records = records,
                    .results = dataset_new()};
    GPtrArray *jobs = load_jobs(&baseline, paths);
    dataset_free(baseline.results);
    adopt_messages(run->diagnostics, diagnostics);
    return jobs;
}

static void report_no_run(const Run *run, Severity severity, const char *name,
                          const char *outcome) {
    diag_add(run->diagnostics, severity, "no-such-run", NOWHERE,
             "the history has no run, commit or date '%s' with this run's labels%s",
             name ? name : "latest", outcome)
        ->hint = "'benchfolio history list DIR' shows its runs";
}

static StoredJobQuery query_for(const Run *run, const GArray *files, const char *name) {
    return (StoredJobQuery){
        .folder = run->request->history, .files = files, .name = name, .settings = run->settings};
}

GPtrArray *load_current_run(Run *run) {
    g_autoptr(GArray) files = store_list(run->request->history, run->settings, NULL);
    StoredJobQuery query = query_for(run, files, run->request->current_run);
    g_autoptr(GPtrArray) jobs = jobs_new();
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const StoredFile, file, files) {
        query.labels = labels_text(&file->run.info);
        bool is_wanted = !run->info.label_count || query.labels == labels_text(&run->info);
        if (is_wanted && g_hash_table_add(tried, (gpointer)query.labels))
            stored_job_add(&query, jobs, run->diagnostics);
    }
    if (!jobs->len) {
        report_no_run(run, SEVERITY_USAGE, query.name, "");
        return NULL;
    }
    jobs_name(jobs);
    describe_merged_run(run, jobs);
    return g_steal_pointer(&jobs);
}

/* Whether the history has a run with this id under exactly one set of labels, which it sets. */
static bool find_labels_of_id(const GArray *files, const char *id, const char **labels) {
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const StoredFile, file, files) {
        if (text_equal(file->run.info.run_id, id)) {
            *labels = labels_text(&file->run.info);
            g_hash_table_add(found, (gpointer)*labels);
        }
    }
    return g_hash_table_size(found) == 1;
}

bool load_baseline_run(const Run *run, const GArray *current, GPtrArray **baseline) {
    g_autoptr(GArray) files = store_list(run->request->history, run->settings, NULL);
    StoredJobQuery query = query_for(run, files, run->request->baseline_run);
    g_autoptr(GPtrArray) jobs = jobs_new();
    ARRAY_FOREACH (const MeasuredRun, measured, current) {
        query.labels = labels_text(&measured->run.info);
        query.excluded = measured->run.info.run_id;
        stored_job_add(&query, jobs, run->diagnostics);
    }
    /* An id may also name a run of another machine. */
    if (!jobs->len && current->len == 1 && !run->request->is_pull_request &&
        find_labels_of_id(files, query.name, &query.labels))
        stored_job_add(&query, jobs, run->diagnostics);
    if (jobs->len) {
        jobs_name(jobs);
        *baseline = g_steal_pointer(&jobs);
        return true;
    }
    /* A nightly job does not measure every commit that a pull request may start from. */
    if (run->request->is_pull_request)
        report_no_run(run, SEVERITY_WARNING, query.name, ", so the latest run is the base");
    else
        report_no_run(run, SEVERITY_USAGE, query.name, "");
    return run->request->is_pull_request;
}

/* The seconds in "36h", "7d" or "2w"; 0 for any other text. */
static gint64 span_seconds(const char *text) {
    enum { HOUR = 60 * 60, LONGEST = 100000 };
    char *unit;
    gint64 count = g_ascii_strtoll(text, &unit, 10);
    if (count <= 0 || count > LONGEST || !text_is_one_of(unit, "h|d|w"))
        return 0;
    gint64 days = *unit == 'w' ? 7 * count : count;
    return HOUR * (*unit == 'h' ? count : 24 * days);
}

bool load_since(const Run *run, gint64 *since) {
    const char *name = run->request->since;
    g_autoptr(GArray) files = store_list(run->request->history, run->settings, NULL);
    const RunInfo *named = NULL;
    gint64 latest = 0;
    ARRAY_FOREACH (const StoredFile, file, files) {
        latest = file->run.info.date;
        if (run_is_named(&file->run.info, name))
            named = &file->run.info;
    }
    if (named) {
        *since = named->date;
    } else if (span_seconds(name)) {
        *since = MAX(0, (run->date_is_given ? run->info.date : latest) - span_seconds(name));
    } else if (!run_name_as_time(name, since)) {
        diag_usage(run->diagnostics, "no-such-run", NOWHERE,
                   "--since: '%s' is no run or commit of the history, no date, and no span", name)
            ->hint = "write a span as 36h, 7d or 2w; 'benchfolio history list DIR' shows the runs";
        return false;
    }
    return true;
}
