#include "site/kept_runs.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/csv.h"
#include "records/changes.h"
#include "store/aliased.h"
#include "store/measured_run.h"
#include "store/results_file.h"
#include "store/store.h"
#include "table/csv_text.h"
#include "table/format.h"

#define NOTICE KEPT_RUNS "/README.txt"

const char *kept_runs_folder(const char *site) {
    return intern_take(g_build_filename(site, KEPT_RUNS, NULL));
}

void kept_runs_add_notice(Bundle *files) {
    g_string_append(bundle_add(files, NOTICE),
                    "This folder is a benchfolio history. It has every run of this site.\n"
                    "To restore a lost history, copy the .run and .costs files there.\n");
}

static bool copy_history(const RunSources *sources) {
    const char *folder = kept_runs_folder(sources->site);
    g_autoptr(GArray) files = store_list(sources->history, sources->settings, sources->diagnostics);
    ARRAY_FOREACH (const StoredFile, file, files)
        if (!store_copy(sources->history, file, folder, sources->settings, sources->diagnostics))
            return false;
    return true;
}

static bool history_has(const RunSources *sources, const StoredFile *file) {
    if (!sources->history)
        return false;
    g_autofree char *path = g_build_filename(sources->history, file->name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void drop_what_history_lacks(const RunSources *sources) {
    g_autoptr(GArray) kept = store_list(kept_runs_folder(sources->site), sources->settings, NULL);
    ARRAY_FOREACH (const StoredFile, file, kept)
        if (!history_has(sources, file))
            store_remove(kept_runs_folder(sources->site), file);
}

/* A history from which old runs were removed is no fault. One that has none of them was lost. */
static void warn_of_lost_history(const RunSources *sources) {
    g_autoptr(GArray) kept = store_list(kept_runs_folder(sources->site), sources->settings, NULL);
    ARRAY_FOREACH (const StoredFile, file, kept)
        if (history_has(sources, file))
            return;
    if (kept->len)
        diag_warn(sources->diagnostics, "lost-history", (Place){intern(sources->history), 0},
                  "this history has none of the site's earlier runs, which stay on the site")
            ->hint =
            intern_printf("to judge against them again, copy %s/*.run and *.costs to the history",
                          kept_runs_folder(sources->site));
}

static void add_runs_of_csv(const RunSources *sources, const char *name, GHashTable *runs) {
    static const char *const columns[] = {"date", "run", "commit", "labels", "value", NULL};
    g_autofree char *location = g_build_filename(sources->site, "results", name, NULL);
    g_autoptr(Diagnostics) unused = diag_new();
    g_autoptr(Source) source = source_open_unhashed(name, location, sources->settings, unused);
    if (!csv_probe(source, columns))
        return;
    g_autoptr(Csv) csv = csv_open(source, columns);
    int labels = csv_column(csv, "labels"), run = csv_column(csv, "run");
    while (csv_next(csv))
        g_hash_table_add(runs, (gpointer)TEXT_KEY(csv_unguarded(csv_cell(csv, labels)),
                                                  csv_unguarded(csv_cell(csv, run))));
}

/* The runs, by labels and id, of pages that an earlier version wrote or whose kept runs are gone.
 */
static GHashTable *runs_only_in_pages(const RunSources *sources, const GArray *kept) {
    GHashTable *runs = g_hash_table_new(NULL, NULL);
    g_autofree char *notice = g_build_filename(sources->site, NOTICE, NULL);
    g_autofree char *results = g_build_filename(sources->site, "results", NULL);
    if (sources->prunes || g_file_test(notice, G_FILE_TEST_EXISTS))
        return runs;
    g_autoptr(GPtrArray) names = folder_list(results);
    for (unsigned i = 0; names && i < names->len; i++)
        if (g_regex_match_simple("-[0-9a-f]{10}\\.csv$", names->pdata[i], 0, 0))
            add_runs_of_csv(sources, names->pdata[i], runs);
    ARRAY_FOREACH (const StoredFile, file, kept)
        g_hash_table_remove(runs, TEXT_KEY(labels_text(&file->run.info), file->run.info.run_id));
    return runs;
}

static GHashTable *index_runs(const GArray *files) {
    GHashTable *keys = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const StoredFile, file, files) {
        g_hash_table_add(keys, (gpointer)run_key(&file->run.info, BY_RUN_ID));
        g_hash_table_add(keys, (gpointer)run_key(&file->run.info, BY_TIME));
    }
    return keys;
}

static bool are_among(const GArray *jobs, GHashTable *keys) {
    ARRAY_FOREACH (const RunInfo, job, jobs)
        if (!g_hash_table_contains(keys, run_key(job, job->run_id ? BY_RUN_ID : BY_TIME)))
            return false;
    return true;
}

static bool is_pull_request(const GPtrArray *jobs) {
    g_autoptr(Rows) bases = rows_in(((const Job *)jobs->pdata[0])->results, &baselines_schema);
    return rows_length(rows_keep_text(bases, "kind", "base")) > 0;
}

/* Beside a history, a report gives only runs among `wanted`. Those that it gave join `found`. */
static bool keep_report(const RunSources *sources, SiteReport *report, bool is_kept,
                        GHashTable *wanted, GHashTable *found) {
    g_autoptr(GPtrArray) jobs = jobs_new();
    if (!results_file_read(report->results_file, sources->settings, jobs, sources->diagnostics))
        return true;
    if (is_pull_request(jobs)) {
        report->info.kind = KIND_PULL_REQUEST;
        return true;
    }
    g_autoptr(GArray) runs = measured_runs_of(jobs);
    ARRAY_FOREACH (MeasuredRun, measured, runs) {
        RunInfo *info = &measured->run.info;
        const char *key = TEXT_KEY(labels_text(info), info->run_id);
        if (sources->history && !g_hash_table_contains(wanted, key))
            continue;
        info->is_anonymous = report->info.is_anonymous;
        if (is_kept && run_has_aliased_labels(info))
            continue;
        if (store_add(kept_runs_folder(sources->site), &measured->run, measured->metrics,
                      sources->settings, sources->diagnostics) == STORE_FAILED)
            return false;
        g_hash_table_add(found, (gpointer)key);
    }
    return true;
}

static bool keep_reports(const RunSources *sources) {
    g_autoptr(GArray) kept = store_list(kept_runs_folder(sources->site), sources->settings, NULL);
    g_autoptr(GHashTable) keys = index_runs(kept);
    g_autoptr(GHashTable) wanted = runs_only_in_pages(sources, kept);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    for (unsigned i = sources->reports->len; i-- > 0;) {
        SiteReport *report = &g_array_index(sources->reports, SiteReport, i);
        bool is_kept = are_among(report->jobs, keys);
        if (report->results_file && !report->info.kind && !(sources->history && is_kept) &&
            !keep_report(sources, report, is_kept, wanted, found))
            return false;
    }
    g_autoptr(GList) recovered = g_hash_table_get_keys(found);
    for (GList *run = recovered; run; run = run->next)
        g_hash_table_remove(wanted, run->data);
    if (!g_hash_table_size(wanted))
        return true;
    diag_error(sources->diagnostics, "would-lose-runs", (Place){intern(sources->site), 0},
               "the site is left as it is: it shows %s that no history or results.json has",
               format_count(g_hash_table_size(wanted), "run", "runs"))
        ->hint = "give the site's history with --history, or drop those runs with 'benchfolio "
                 "site --prune'";
    return false;
}

bool kept_runs_update(const RunSources *sources) {
    if (sources->prunes)
        drop_what_history_lacks(sources);
    else if (sources->history)
        warn_of_lost_history(sources);
    return (!sources->history || copy_history(sources)) && keep_reports(sources);
}
