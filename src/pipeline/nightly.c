#include "pipeline/nightly.h"

#include "analyses/analysis.h"
#include "base/aliases.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/text.h"
#include "compare/compare.h"
#include "costs/costs.h"
#include "output/junit.h"
#include "pipeline/configure.h"
#include "pipeline/load.h"
#include "records/changes.h"
#include "records/provenance.h"
#include "report/anonymous.h"
#include "report/titles.h"
#include "store/results_file.h"

void nightly_free(Nightly *nightly) {
    if (!nightly)
        return;
    g_clear_pointer(&nightly->jobs, g_ptr_array_unref);
    g_clear_pointer(&nightly->baseline, g_ptr_array_unref);
    g_clear_pointer(&nightly->current, g_array_unref);
    value_free(nightly->options);
    g_free(nightly);
}

static void drop_comparison_tables(Job *job) {
    for (const Schema *const *schema = history_tables; *schema; schema++)
        g_ptr_array_remove(job->results->tables, dataset_table(job->results, *schema));
    costs_forget_baselines(job->results);
}

/* A key that the job's version did not have counts as being at its default. */
static bool settings_differ(const Value *now, const Value *stored, const Value *defaults) {
    json_object_object_foreach (now, key, value) {
        Value *other;
        if (!json_object_object_get_ex(stored, key, &other))
            other = value_get(defaults, key);
        if (!text_equal(value_json(value), value_json(other)))
            return true;
    }
    return false;
}

static void warn_of_unused_settings(const Run *run, const Job *job, Value *options) {
    g_autoptr(Settings) settings = default_settings();
    g_autoptr(Value) tree = settings_tree(settings);
    const Value *now = value_get(options, "changes"), *defaults = value_get(tree, "changes");
    if (settings_differ(now, defaults, defaults) &&
        settings_differ(now, value_get(job->options, "changes"), defaults))
        diag_warn(run->diagnostics, "stored-verdicts", (Place){job->path, 0},
                  "these verdicts were made with other settings under changes, and are not revised")
            ->hint = "give --baseline or --history to judge the results again";
}

/* A job keeps its stored verdicts unless there is a baseline or a history. One without verdicts is
 * judged in any case, since it may hold a failure. NULL if there is nothing to judge. */
static GPtrArray *jobs_to_judge(const Run *run, const Nightly *nightly) {
    bool has_past = run->request->baseline || run->request->history;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (unsigned i = 0; i < nightly->jobs->len; i++) {
        Job *job = nightly->jobs->pdata[i];
        if (!has_past && dataset_find(job->results, &changes_schema))
            warn_of_unused_settings(run, job, nightly->options);
        else
            g_ptr_array_add(chosen, job);
    }
    bool others_have_verdicts = chosen->len < nightly->jobs->len;
    bool needs_verdicts = others_have_verdicts || run->request->gate || run->request->junit ||
                          setting_value(run->settings, "changes.budget");
    return has_past || (needs_verdicts && chosen->len) ? g_steal_pointer(&chosen) : NULL;
}

static bool are_all_stored(const GPtrArray *jobs) {
    for (unsigned i = 0; i < jobs->len; i++)
        if (!((const Job *)jobs->pdata[i])->path)
            return false;
    return true;
}

/* Before the runs are judged, since a run is not compared with the stored one of its id. */
static void settle_run_ids(const Run *run, GArray *runs) {
    const char *history = run->request->history;
    g_autoptr(GArray) files = store_list(history, run->settings, NULL);
    ARRAY_FOREACH (MeasuredRun, measured, runs) {
        g_autoptr(Rows) metrics = rows_of(measured->metrics);
        store_settle_run_id(history, files, &measured->run.info, metrics, run->settings,
                            run->diagnostics);
    }
}

/* Gives the runs what the history keeps of this command. */
static void mark_runs(const Request *request, GArray *runs) {
    g_autoptr(GString) ids = g_string_new(NULL);
    ARRAY_FOREACH (const MeasuredRun, measured, runs)
        g_string_append(ids, TEXT_KEY(labels_text(&measured->run.info), measured->run.info.run_id));
    ARRAY_FOREACH (MeasuredRun, measured, runs) {
        measured->run.is_partial = request->is_partial;
        measured->run.batch = runs->len > 1 ? short_hash(ids->str, 12) : NULL;
    }
}

/* `since` may be NULL. */
static void judge(Run *run, const Nightly *nightly, const gint64 *since) {
    const Request *request = run->request;
    g_autoptr(GPtrArray) jobs = jobs_to_judge(run, nightly);
    if (!jobs)
        return;
    for (unsigned i = 0; i < jobs->len; i++)
        drop_comparison_tables(jobs->pdata[i]);
    bool are_all = jobs->len == nightly->jobs->len;
    g_autoptr(GArray) current = are_all ? g_array_ref(nightly->current) : measured_runs_of(jobs);
    bool merges_jobs = request->history && request->paths->len && are_all_stored(jobs);
    compare(&(Comparison){.current = current,
                          .baseline = nightly->baseline,
                          .baseline_path = run->request->baseline,
                          .history = request->history,
                          .is_of_stored_runs = request->baseline_run && !request->paths->len &&
                                               !request->is_pull_request,
                          .expects_all_jobs =
                              merges_jobs && !nightly->baseline && !request->is_pull_request,
                          .selection = &request->info,
                          .since = since,
                          .is_pull_request = run->request->is_pull_request,
                          .settings = run->settings,
                          .threads = run->threads},
            run->results, run->diagnostics);
}

static void sort_tables(Dataset *results) {
    g_autoptr(GPtrArray) schemas = all_schemas();
    for (unsigned s = 0, placed = 0; s < schemas->len; s++)
        for (unsigned i = placed; i < results->tables->len; i++)
            if (((const Table *)results->tables->pdata[i])->schema == schemas->pdata[s])
                array_move(results->tables, i, placed++);
}

/* This run's messages go with the job that it computed, whose sections show them. */
static void gather_tables(Run *run, const GPtrArray *jobs) {
    Job *computed = NULL;
    for (unsigned i = 0; i < jobs->len; i++)
        if (!((Job *)jobs->pdata[i])->path)
            computed = jobs->pdata[i];
    diagnostics_to_table(run->diagnostics, computed ? computed->results : run->results);
    if (jobs->len == 1) {
        dataset_absorb(run->results, ((Job *)jobs->pdata[0])->results);
    } else {
        jobs_merge(jobs, run->results);
        Computation merged = {
            .settings = run->settings, .results = run->results, .diagnostics = run->diagnostics};
        for (const Analysis *const *analysis = analyses; *analysis; analysis++)
            if ((*analysis)->compute_jobs)
                (*analysis)->compute_jobs(&merged);
    }
    sort_tables(run->results);
}

static const char *conflict_in(const Request *request) {
    if ((request->baseline_run || request->current_run) && !request->history)
        return "--baseline-run and --current-run need --history";
    if (request->baseline_run && request->baseline)
        return "give --baseline or --baseline-run, not both";
    if (request->current_run && request->paths->len)
        return "give PATHs or --current-run, not both";
    if (request->is_pull_request && !request->history && !request->baseline)
        return "--pull-request needs --history or --baseline";
    if (request->is_pull_request && !request->paths->len && !request->current_run)
        return "--pull-request needs the PATHs of its results";
    if (request->since && (!request->history || request->paths->len || request->baseline ||
                           request->baseline_run || request->current_run))
        return "--since needs --history, and neither PATHs nor a run to compare";
    return NULL;
}

static GPtrArray *load_current(Run *run) {
    const Request *request = run->request;
    if (request->paths->len || !request->history)
        return load_jobs(run, request->paths);
    return request->current_run || request->baseline_run ? load_current_run(run) : jobs_new();
}

/* Stored results that are not judged again keep their kind. */
static const char *kind_of_report(const Run *run, const Nightly *nightly) {
    const Request *request = run->request;
    if (request->is_pull_request)
        return KIND_PULL_REQUEST;
    if (!nightly->jobs->len)
        return KIND_TRENDS;
    if (request->history)
        return request->record ? NULL : KIND_COMPARISON;
    if (request->baseline)
        return are_all_stored(nightly->jobs) ? KIND_COMPARISON : NULL;
    return run->info.kind;
}

Nightly *nightly_prepare(Run *run) {
    const Request *request = run->request;
    const char *history = request->history;
    if (conflict_in(request)) {
        diag_usage(run->diagnostics, "usage", NOWHERE, "%s", conflict_in(request));
        return NULL;
    }
    if (history && !store_check_folder(history, !request->paths->len, run->diagnostics))
        return NULL;
    aliases_reset(setting_flag(run->settings, "report.anonymous"));
    g_autoptr(Nightly) nightly = g_new0(Nightly, 1);
    nightly->jobs = load_current(run);
    if (!nightly->jobs)
        return NULL;
    nightly->options = settings_tree(run->settings);
    if (history && !run->info.commit_url && !aliases_are_wanted())
        run->info.commit_url = store_commit_url(history, run->settings);
    if (request->baseline && !(nightly->baseline = load_baseline(run, request->baseline)))
        return NULL;
    g_autoptr(GHashTable) revealed = g_hash_table_new(g_str_hash, g_str_equal);
    if (aliases_are_wanted()) {
        anonymous_reveal_metrics(nightly->jobs, revealed);
        anonymous_reveal_metrics(nightly->baseline, revealed);
    }
    nightly->current = measured_runs_of(nightly->jobs);
    if (history && request->record)
        settle_run_ids(run, nightly->current);
    mark_runs(request, nightly->current);
    gint64 since;
    if (request->since && !load_since(run, &since))
        return NULL;
    if (request->baseline_run && !load_baseline_run(run, nightly->current, &nightly->baseline))
        return NULL;
    judge(run, nightly, request->since ? &since : NULL);
    if (!nightly->jobs->len && !dataset_find(run->results, &history_schema)) {
        diag_usage(run->diagnostics, "nothing-recognised", (Place){intern(history), 0},
                   "this history holds no run%s",
                   request->info.label_count ? " with these labels" : "");
        return NULL;
    }
    gather_tables(run, nightly->jobs);
    run->info.kind = kind_of_report(run, nightly);
    if (aliases_are_wanted())
        anonymise(&(ReportToAnonymise){.run = &run->info,
                                       .results = run->results,
                                       .figure_files = run->figure_files,
                                       .settings = run->settings,
                                       .history = history,
                                       .options = nightly->options,
                                       .jobs = nightly->jobs,
                                       .baseline = nightly->baseline,
                                       .revealed = revealed});
    return g_steal_pointer(&nightly);
}

static bool record_run(const MeasuredRun *current, const char *history, const Run *run) {
    StoreResult result =
        store_add(history, &current->run, current->metrics, run->settings, run->diagnostics);
    if (result == STORE_KNOWN)
        diag_note(run->diagnostics, "known-run", NOWHERE,
                  "the history has the run %s already, with the same results",
                  current->run.info.run_id);
    return result != STORE_FAILED;
}

bool nightly_record(const Nightly *nightly, const Run *run) {
    const char *history = run->request->history, *junit = run->request->junit;
    bool ok = true;
    if (history && run->request->record) {
        file_remove_drafts(history);
        ARRAY_FOREACH (const MeasuredRun, current, nightly->current)
            ok &= record_run(current, history, run);
    }
    if (junit) {
        g_autoptr(GString) xml = g_string_new(NULL);
        junit_write(&run->info, run->results, xml);
        ok &= file_replace(junit, xml, run->diagnostics);
    }
    return ok;
}
