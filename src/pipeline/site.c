#include "pipeline/site.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/progress.h"
#include "base/text.h"
#include "compare/compare.h"
#include "compare/trends.h"
#include "pipeline/configure.h"
#include "site/write.h"
#include "store/results_file.h"
#include "table/format.h"

bool site_check_settings(const Run *run) {
    if (!run->request->history || !setting_flag(run->settings, "report.anonymous"))
        return true;
    diag_usage(run->diagnostics, "usage", NOWHERE,
               "a site shows its history's commits and labels, so it cannot be anonymous")
        ->hint = "make the site without --history, from anonymous reports";
    return false;
}

bool site_check_report_settings(const Run *run, const char *folder) {
    const char *const *formats = setting_list(run->settings, "report.formats");
    const char *needed = run->request->history ? "html" : "json";
    if (!*folder)
        diag_usage(run->diagnostics, "usage", NOWHERE, "--site takes a folder");
    else if (!g_strv_contains(formats, "json") && !g_strv_contains(formats, needed))
        diag_usage(run->diagnostics, "usage", NOWHERE, "--site needs %s among the formats", needed);
    else
        return site_check_settings(run);
    return false;
}

const char *site_report_folder(const char *folder, const Run *run, const Nightly *nightly) {
    const RunInfo *info = &run->info;
    g_autoptr(GString) words = g_string_new(date_day_text(info->date));
    g_autoptr(GString) identity = g_string_new(info->commit);
    for (size_t i = 0; i < info->label_count; i++)
        g_string_append_printf(words, " %s", info->labels[i].value);
    ARRAY_FOREACH (const MeasuredRun, current, nightly->current) {
        const char *labels = labels_text(&current->run.info);
        g_string_append_printf(identity, "\n%s\n%s", current->run.info.run_id,
                               labels ? labels : "");
        /* Jobs that share a run and measure different things each have their own report. */
        TABLE_FOREACH (const Metric, metric, current->metrics)
            g_string_append(identity, metric->series);
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity->str, -1);
    return intern_printf("%s/reports/%s-%.6s", folder, text_slug(words->str), hash);
}

/* Unless this run has settings of its own under `changes`, the newest report's apply, so that the
 * site judges as the gate did. */
static void adopt_change_options(Settings *settings, const GArray *reports) {
    g_autoptr(Settings) defaults = default_settings();
    g_autoptr(Value) usual = settings_tree(defaults);
    g_autoptr(Value) given = settings_tree(settings);
    if (!json_object_equal(value_get(usual, "changes"), value_get(given, "changes")))
        return;
    ARRAY_FOREACH (const SiteReport, report, reports) {
        if (!report->change_options)
            continue;
        g_autoptr(Value) tree = json_object_new_object();
        g_autoptr(Diagnostics) unknown_keys = diag_new(); /* of another version */
        value_set(tree, "changes", json_object_get(report->change_options));
        settings_load(settings, tree, NULL, unknown_keys);
        return;
    }
}

/* What this run does not say comes from the newest report. */
static RunInfo describe_site(const Run *run, const GArray *reports) {
    RunInfo info = {.title = run->info.title,
                    .author = run->info.author,
                    .notice = run->info.notice,
                    .commit_url = run->info.commit_url};
    if (!reports->len)
        return info;
    const RunInfo *newest = &g_array_index(reports, SiteReport, 0).info;
    info.date = newest->date;
    if (text_equal(info.title, DEFAULT_TITLE) && newest->title)
        info.title = newest->title;
    if (!info.commit_url)
        info.commit_url = newest->commit_url;
    return info;
}

static bool is_pull_request(const GPtrArray *jobs) {
    g_autoptr(Rows) bases = rows_in(((const Job *)jobs->pdata[0])->results, &baselines_schema);
    return rows_length(rows_keep_text(bases, "kind", "base")) > 0;
}

/* Takes its results. As in a history, those with one run id and the same labels are one run. */
static void keep_run(GArray *all, GHashTable *numbers, MeasuredRun *measured) {
    const char *labels = labels_text(&measured->run.info);
    const char *key = intern_printf("%s\n%s", measured->run.info.run_id, labels ? labels : "");
    if (!table_length(measured->metrics))
        return;
    if (!count_of(numbers, key)) {
        measured_runs_add(all, &measured->run.info, 0)->run = measured->run;
        g_hash_table_insert(numbers, (gpointer)key, GUINT_TO_POINTER(all->len));
    }
    Table *kept = g_array_index(all, MeasuredRun, count_of(numbers, key) - 1).metrics;
    g_autoptr(GHashTable) series = g_hash_table_new(NULL, NULL);
    TABLE_FOREACH (const Metric, metric, kept)
        g_hash_table_add(series, (gpointer)metric->series);
    TABLE_FOREACH (const Metric, metric, measured->metrics)
        if (!g_hash_table_contains(series, metric->series))
            table_append_copy(kept, metric);
}

/* Reads one report at a time, and keeps only its tracked results. */
static GPtrArray *timelines_of_reports(const Run *run, const GArray *reports) {
    g_autoptr(GArray) all = measured_runs_new();
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (unsigned i = reports->len; i-- > 0;) {
        const char *file = g_array_index(reports, SiteReport, i).results_file;
        g_autoptr(GPtrArray) jobs = jobs_new();
        if (!file || !results_file_read(file, run->settings, jobs, run->diagnostics) ||
            is_pull_request(jobs))
            continue;
        g_autoptr(GArray) runs = measured_runs_of(jobs);
        ARRAY_FOREACH (MeasuredRun, measured, runs)
            keep_run(all, known, measured);
    }
    return timelines_of_runs(all, run->settings);
}

const char *site_update(Run *run, const char *folder) {
    const char *history = run->request->history;
    g_autoptr(Styling) styling =
        styling_load(run->request->templates, run->settings, run->diagnostics);
    /* Locked before anything is read, so that of two jobs the later sees what both added. */
    g_autoptr(LockedFolder) locked = styling ? folder_lock(folder, run->diagnostics) : NULL;
    if (!locked)
        return NULL;
    progress_stage("Reading the site's runs", 0);
    g_autoptr(GArray) reports = site_reports_find(folder, run->settings, run->diagnostics);
    adopt_change_options(run->settings, reports);
    g_autoptr(GPtrArray) timelines =
        history ? timelines_load(history, NULL, run->settings, run->threads, run->diagnostics)
                : timelines_of_reports(run, reports);
    if (!reports->len && !timelines->len) {
        diag_usage(run->diagnostics, "nothing-recognised", (Place){intern(folder), 0},
                   "there is no report below this folder%s",
                   history ? ", and no run in the history" : "")
            ->hint = "write each with --site DIR, or with -o DIR/NAME";
        return NULL;
    }
    g_autoptr(Dataset) verdicts = dataset_new();
    g_autoptr(Diagnostics) drift_warnings = diag_new(); /* which a site does not show */
    compare_latest(timelines, run->settings, run->threads, verdicts);
    trends_compute(timelines, run->settings, run->threads, verdicts, drift_warnings);
    RunInfo info = describe_site(run, reports);
    g_autoptr(Site) site = site_new(&info, reports, timelines, verdicts, run->settings);
    if (!site_write(site, locked, styling, run->threads))
        return NULL;
    return intern_printf("%s, %s", format_count(site->results->len, "result", "results"),
                         format_count(reports->len, "report", "reports"));
}

const char *site_update_after_report(Run *run, const char *folder) {
    g_autoptr(Diagnostics) own = diag_new();
    Run site_run = *run;
    site_run.diagnostics = own;
    const char *contents = site_update(&site_run, folder);
    ARRAY_FOREACH (Diagnostic, message, own->items) {
        if (text_equal(message->code, "damaged-run")) /* the report has said so */
            continue;
        if (contents && message->severity == SEVERITY_ERROR)
            message->severity = SEVERITY_WARNING;
        array_push(run->diagnostics->items, message);
    }
    return contents;
}
