#include "pipeline/site.h"

#include "base/aliases.h"
#include "base/date.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/progress.h"
#include "base/text.h"
#include "compare/latest.h"
#include "compare/timeline_load.h"
#include "input/json.h"
#include "input/report_folder.h"
#include "pipeline/configure.h"
#include "report/anonymous.h"
#include "report/titles.h"
#include "site/kept_runs.h"
#include "site/write.h"
#include "store/aliased.h"
#include "store/store.h"
#include "table/format.h"

#define SITE_SETTINGS KEPT_RUNS "/settings.json"

/* The first report or kept run that is not anonymous; or NULL. */
static const char *find_real_names(const char *folder, const Settings *settings) {
    g_autoptr(Diagnostics) reported_later = diag_new();
    g_autoptr(GArray) reports = site_reports_find(folder, settings, reported_later);
    ARRAY_FOREACH (const SiteReport, report, reports)
        if (!report->info.is_anonymous)
            return report->name;
    g_autoptr(GArray) kept = store_list(kept_runs_folder(folder), settings, reported_later);
    ARRAY_FOREACH (const StoredFile, file, kept)
        if (!file->run.info.is_anonymous)
            return intern_printf(KEPT_RUNS "/%s", file->name);
    return NULL;
}

bool site_check_settings(const Run *run, const char *folder) {
    if (!setting_flag(run->settings, "report.anonymous"))
        return true;
    if (run->request->history) {
        diag_usage(run->diagnostics, "usage", NOWHERE,
                   "a site shows its history's commits and labels, so it cannot be anonymous")
            ->hint = "make the site without --history, from anonymous reports";
        return false;
    }
    const char *named = find_real_names(folder, run->settings);
    if (named)
        diag_usage(run->diagnostics, "usage", (Place){intern(folder), 0},
                   "this site cannot be anonymous, because %s in it has real names", named)
            ->hint = "make a new site: for each report, run 'benchfolio report "
                     "OLD/results.json --anonymous --site NEW'";
    return !named;
}

bool site_check_report_settings(const Run *run, const char *folder) {
    const char *const *formats = setting_list(run->settings, "report.formats");
    const char *needed = run->request->history ? "html" : "json";
    if (!*folder)
        diag_usage(run->diagnostics, "usage", NOWHERE, "--site takes a folder");
    else if (!g_strv_contains(formats, "json") && !g_strv_contains(formats, needed))
        diag_usage(run->diagnostics, "usage", NOWHERE, "--site needs %s among the formats", needed);
    else
        return site_check_settings(run, folder);
    return false;
}

bool site_check_labels(const Run *run, const Nightly *nightly) {
    POINTERS_FOREACH (const Job, job, nightly->jobs) {
        if (run->info.kind || !run_has_aliased_labels(&job->info))
            continue;
        diag_usage(run->diagnostics, "aliased-labels", NOWHERE,
                   "an anonymous site cannot tell which of its machines this run's labels are")
            ->hint = SETUP_HINT;
        return false;
    }
    return true;
}

static void identify_runs(GString *identity, const GArray *runs) {
    ARRAY_FOREACH (const MeasuredRun, measured, runs) {
        const char *labels = labels_text(&measured->run.info);
        g_string_append_printf(identity, "\n%s\n%s", measured->run.info.run_id,
                               labels ? labels : "");
        /* Jobs that share a run and measure different things each have their own report. */
        TABLE_FOREACH (const Metric, metric, measured->metrics)
            g_string_append(identity, metric->series);
    }
}

static const char *report_folder(const char *site, const RunInfo *info, const Nightly *nightly) {
    g_autoptr(GString) words = g_string_new(date_day_text(info->date));
    g_autoptr(GString) identity = g_string_new(info->commit);
    identify_runs(identity, nightly->current);
    if (info->kind) {
        g_string_append_printf(words, " %s", info->kind);
        g_autoptr(GArray) baseline =
            nightly->baseline ? measured_runs_of(nightly->baseline) : measured_runs_new();
        identify_runs(identity, baseline);
    }
    for (size_t i = 0; i < info->label_count; i++)
        g_string_append_printf(words, " %s", info->labels[i].value);
    return intern_printf("%s/reports/%s-%s", site, text_slug(words->str),
                         short_hash(identity->str, 6));
}

const char *site_report_folder(const char *folder, Run *run, const Nightly *nightly) {
    if (!run->info.kind && nightly->baseline &&
        is_report_folder(report_folder(folder, &run->info, nightly)))
        run->info.kind = KIND_COMPARISON;
    return report_folder(folder, &run->info, nightly);
}

/* Unless this run has settings of its own under `changes`, the newest run's apply, so that the
 * site judges as the gate did. */
static void adopt_change_options(Settings *settings, const GArray *reports) {
    g_autoptr(Settings) defaults = default_settings();
    g_autoptr(Value) usual = settings_tree(defaults);
    g_autoptr(Value) given = settings_tree(settings);
    if (!json_object_equal(value_get(usual, "changes"), value_get(given, "changes")))
        return;
    ARRAY_FOREACH (const SiteReport, report, reports) {
        if (report->info.kind || !report->change_options)
            continue;
        g_autoptr(Value) tree = json_object_new_object();
        g_autoptr(Diagnostics) unknown_keys = diag_new(); /* of another version */
        value_set(tree, "changes", json_object_get(report->change_options));
        settings_load(settings, tree, NULL, unknown_keys);
        return;
    }
}

/* What the settings do not say comes from the report of the newest run, or from an import. */
static RunInfo describe_site(const char *folder, const Settings *settings, const GArray *reports) {
    RunInfo info = run_info_with_settings((RunInfo){0}, settings);
    const SiteReport *newest = newest_run_report(reports);
    if (newest) {
        info.date = newest->info.date;
        if (text_equal(info.title, DEFAULT_TITLE) && newest->info.title)
            info.title = newest->info.title;
        if (!info.commit_url)
            info.commit_url = newest->info.commit_url;
        if (!info.compare_url)
            info.compare_url = newest->info.compare_url;
    }
    if (!info.commit_url)
        info.commit_url = store_commit_url(kept_runs_folder(folder), settings);
    return info;
}

static void anonymise_site(RunInfo *info, Settings *settings) {
    g_autoptr(Dataset) none = dataset_new();
    if (!aliases_are_wanted())
        aliases_reset(true);
    anonymise(&(ReportToAnonymise){.run = info, .results = none, .settings = settings});
}

/* Also what a job left that was killed while it wrote its report, which no later one rewrites. */
static void remove_leftovers(const char *site, const GArray *reports) {
    g_autofree char *own_reports = g_build_filename(site, "reports", NULL);
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const SiteReport, report, reports)
        g_hash_table_add(parents, (gpointer)path_parent(report->name));
    g_hash_table_add(parents, (gpointer)intern("reports"));
    g_hash_table_add(parents, (gpointer)intern(KEPT_RUNS));
    g_autoptr(GList) folders = g_hash_table_get_keys(parents);
    for (GList *name = folders; name; name = name->next)
        folder_remove_drafts(intern_take(g_build_filename(site, name->data, NULL)));
    g_autoptr(GPtrArray) names = folder_list(own_reports);
    for (unsigned i = 0; names && i < names->len; i++)
        if (g_regex_match_simple("^[0-9]{4}-.*-[0-9a-f]{6}$", names->pdata[i], 0, 0))
            folder_remove_if_abandoned(
                intern_take(g_build_filename(own_reports, names->pdata[i], NULL)));
}

const char *site_update(Run *run, const char *folder, bool prunes) {
    const char *history = run->request->history;
    g_autoptr(Styling) styling =
        styling_load(run->request->templates, run->settings, run->diagnostics);
    /* Locked before anything is read, so that of two jobs the later sees what both added. */
    g_autoptr(LockedFolder) locked = styling ? folder_lock(folder, run->diagnostics) : NULL;
    if (!locked)
        return NULL;
    progress_stage("Reading the site's runs", 0);
    g_autoptr(GArray) reports = site_reports_find(folder, run->settings, run->diagnostics);
    remove_leftovers(folder, reports);
    if (!kept_runs_update(&(RunSources){.site = folder,
                                        .history = history,
                                        .reports = reports,
                                        .prunes = prunes,
                                        .settings = run->settings,
                                        .diagnostics = run->diagnostics}))
        return NULL;
    adopt_change_options(run->settings, reports);
    g_autoptr(GPtrArray) timelines = timelines_load(kept_runs_folder(folder), NULL, run->settings,
                                                    run->threads, run->diagnostics);
    if (!reports->len && !timelines->len) {
        diag_usage(run->diagnostics, "nothing-recognised", (Place){intern(folder), 0},
                   "there is no report below this folder%s",
                   history ? ", and no run in the history" : "")
            ->hint = "write each with --site DIR, or with -o DIR/NAME";
        return NULL;
    }
    g_autoptr(Dataset) verdicts = dataset_new();
    compare_latest(timelines, run->settings, run->threads, verdicts);
    RunInfo info = describe_site(folder, run->settings, reports);
    if (setting_flag(run->settings, "report.anonymous"))
        anonymise_site(&info, run->settings);
    g_autoptr(Site) site =
        site_new(&info, reports, timelines, verdicts, run->settings, run->threads);
    g_autoptr(CauseFinder) causes = cause_finder_new(kept_runs_folder(folder), run->settings);
    site->causes = causes;
    if (!site_write(site, locked, styling, run->threads))
        return NULL;
    return intern_printf("%s, %s", format_count(site->results->len, "result", "results"),
                         format_count(reports->len, "report", "reports"));
}

static bool keep_settings(const char *folder, Value *options, Diagnostics *diagnostics) {
    g_autofree char *path = g_build_filename(folder, SITE_SETTINGS, NULL);
    g_autoptr(Value) kept = json_object_new_object();
    value_set(kept, "report", json_object_get(value_get(options, "report")));
    value_set(kept, "changes", json_object_get(value_get(options, "changes")));
    g_autoptr(GString) text = g_string_new(NULL);
    value_write_json(kept, text);
    return file_replace(path, g_string_append_c(text, '\n'), diagnostics);
}

/* Those of the site's last run, with this run's limits. The caller frees them. */
static Settings *kept_settings(const char *folder, const Settings *own) {
    Settings *settings = default_settings();
    g_autoptr(Diagnostics) unused = diag_new(); /* an earlier version's site has no such file */
    g_autofree char *path = g_build_filename(folder, SITE_SETTINGS, NULL);
    g_autoptr(Source) source = source_open(SITE_SETTINGS, path, own, unused);
    g_autoptr(Value) kept = json_read_document(source);
    g_autoptr(Value) given = settings_tree(own);
    settings_load(settings, kept, NULL, unused);
    settings_set(settings, "report.anonymous", value_get(given, "report.anonymous"), NOWHERE,
                 unused);
    g_autoptr(Value) limits = json_object_new_object();
    value_set(limits, "inputs", json_object_get(value_get(given, "inputs")));
    settings_load(settings, limits, NULL, unused);
    return settings;
}

const char *site_update_after_report(Run *run, const Nightly *nightly, const char *folder) {
    if (!run->info.kind && !keep_settings(folder, nightly->options, run->diagnostics))
        return NULL;
    g_autoptr(Diagnostics) own = diag_new();
    g_autoptr(Settings) kept = run->info.kind ? kept_settings(folder, run->settings) : NULL;
    Run site_run = *run;
    site_run.diagnostics = own;
    if (kept)
        site_run.settings = kept;
    const char *contents = site_update(&site_run, folder, false);
    ARRAY_FOREACH (Diagnostic, message, own->items) {
        if (text_equal(message->code, "damaged-run") && /* the report has said so */
            !g_str_has_prefix(message->place.path, KEPT_RUNS "/"))
            continue;
        if (contents && message->severity == SEVERITY_ERROR)
            message->severity = SEVERITY_WARNING;
        array_push(run->diagnostics->items, message);
    }
    return contents;
}
