#include "site/reports.h"

#include "base/array.h"
#include "base/date.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/json.h"
#include "input/report_folder.h"
#include "site/page_start.h"
#include "store/results_file.h"

#include <libxml/HTMLparser.h>
#include <libxml/xpath.h>
#include <string.h>

enum { DEEPEST_REPORT = 6 };

typedef struct {
    const Settings *settings;
    Diagnostics *diagnostics;
    GArray *reports;
} Search;

static const char *link_to(const char *relative) {
    return intern_take(g_uri_escape_string(relative, "/", FALSE));
}

/* NULL unless `folder` has such a file. */
static const char *file_in(const char *folder, const char *name) {
    const char *path = intern_take(g_build_filename(folder, name, NULL));
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : NULL;
}

static void add_report(const Search *search, SiteReport *report, const Value *jobs) {
    report->jobs = array_new(RunInfo);
    for (size_t i = 0; i < value_length(jobs); i++) {
        RunInfo job;
        if (run_info_from_value(&job, value_get(value_at(jobs, i), "run")))
            array_push(report->jobs, &job);
    }
    if (!report->jobs->len)
        array_push(report->jobs, &report->info);
    array_push(search->reports, report);
}

/* Reads only what stands before the tables, however large they are. */
static void add_from_results(const Search *search, const char *location, const char *relative) {
    SiteReport report = {.name = intern(relative),
                         .results_file = file_in(location, "results.json"),
                         .page_file = file_in(location, "index.html")};
    const char *opened = file_in(location, "report.pdf") ? "report.pdf" : "results.json";
    report.link =
        intern_printf("%s/%s", link_to(relative), report.page_file ? "index.html" : opened);
    g_autoptr(Source) source =
        source_open(intern_printf("%s/results.json", relative), report.results_file,
                    search->settings, search->diagnostics);
    g_autoptr(Value) head = json_read_members_before(source, "tables");
    if (!source->failed && !run_info_from_value(&report.info, value_get(head, "run")))
        source_error(source, 0, "bad-results", "the run has no valid date");
    if (source->failed)
        return;
    report.info.commit_url = web_address(value_get_text(head, "options.report.commit_url"));
    report.info.compare_url = web_address(value_get_text(head, "options.report.compare_url"));
    report.info.is_anonymous |= value_flag(value_get(head, "options.report.anonymous")) == 1;
    report.verdict = value_get_text(head, "summary.verdict");
    report.statement = run_text(value_get_text(head, "summary.statement"));
    report.change_options = json_object_get(value_get(head, "options.changes"));
    add_report(search, &report, value_get(head, "jobs"));
}

static const char *text_at(xmlXPathContextPtr page, const char *path) {
    xmlXPathObjectPtr found =
        xmlXPathEvalExpression(BAD_CAST intern_printf("normalize-space(%s)", path), page);
    const char *text = found ? run_text((const char *)found->stringval) : NULL;
    xmlXPathFreeObject(found);
    return text;
}

/* Earlier versions give only the title and the day, as "TITLE · 31 January 2026". */
static bool read_title(const char *title, RunInfo *info) {
    const char *dot = title ? g_strrstr(title, " · ") : NULL;
    if (!dot)
        return false;
    *info = (RunInfo){.title = intern_n(title, dot - title)};
    return date_parse_long(dot + strlen(" · "), &info->date);
}

enum {
    PARSE_OPTIONS = HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | XML_PARSE_HUGE
};

/* Frees `document`. False if it does not give the report's date. */
static bool describe_from(htmlDocPtr document, SiteReport *report) {
    if (!document)
        return false;
    xmlXPathContextPtr page = xmlXPathNewContext(document);
    const char *described = text_at(page, "//meta[@name='benchfolio-run']/@content");
    g_autoptr(Value) run = described ? json_tokener_parse(described) : NULL;
    bool is_dated = run_info_from_value(&report->info, run) ||
                    read_title(text_at(page, "//title"), &report->info);
    report->verdict = value_get_text(run, "verdict");
    report->statement = run_text(value_get_text(run, "statement"));
    if (!run)
        report->statement = text_at(page, "//p[@class='lead']");
    xmlXPathFreeContext(page);
    xmlFreeDoc(document);
    return is_dated;
}

/* A single file has megabytes of fonts before its text. Only those of earlier versions, which do
 * not describe themselves at their start, are parsed whole. */
static bool read_page(const char *location, SiteReport *report) {
    g_autofree char *start = page_start(location);
    if (strstr(start, SITE_SIGNATURE))
        return false;
    htmlDocPtr first_part = htmlReadMemory(start, (int)strlen(start), NULL, "UTF-8", PARSE_OPTIONS);
    if (describe_from(first_part, report) && report->verdict)
        return true;
    return describe_from(htmlReadFile(location, "UTF-8", PARSE_OPTIONS), report);
}

static void add_from_page(const Search *search, const char *location, const char *relative) {
    SiteReport report = {.name = intern(relative), .link = link_to(relative)};
    if (read_page(location, &report))
        add_report(search, &report, NULL);
}

static void add_without_results(const Search *search, const char *location, const char *relative) {
    SiteReport report = {.name = intern(relative),
                         .link = intern_printf("%s/index.html", link_to(relative)),
                         .page_file = file_in(location, "index.html")};
    if (report.page_file && read_page(report.page_file, &report))
        add_report(search, &report, NULL);
    else
        diag_warn(search->diagnostics, "no-results", (Place){report.name, 0},
                  "not listed: this report has no readable results.json or page")
            ->hint = "keep json or html among its formats";
}

static void search_folder(const Search *search, const char *location, const char *relative,
                          int depth) {
    g_autoptr(GPtrArray) names = folder_list(location);
    for (unsigned i = 0; names && i < names->len; i++) {
        const char *own_name = names->pdata[i];
        g_autofree char *child = g_build_filename(location, own_name, NULL);
        g_autofree char *name = g_build_filename(relative, own_name, NULL);
        g_autofree char *results = g_build_filename(child, "results.json", NULL);
        if (own_name[0] == '.' || g_file_test(child, G_FILE_TEST_IS_SYMLINK))
            continue;
        if (!g_file_test(child, G_FILE_TEST_IS_DIR)) {
            bool is_overview = text_equal(name, "index.html"); /* perhaps an earlier version's */
            if (g_str_has_suffix(own_name, ".html") && !is_overview && is_report_page(child))
                add_from_page(search, child, name);
        } else if (is_results_file(results, search->settings)) {
            add_from_results(search, child, name);
        } else if (is_report_folder(child)) {
            add_without_results(search, child, name);
        } else if (depth < DEEPEST_REPORT) {
            search_folder(search, child, name, depth + 1);
        }
    }
}

static int compare_newest_first(gconstpointer a, gconstpointer b) {
    const SiteReport *first = a, *second = b;
    if (first->info.date != second->info.date)
        return first->info.date > second->info.date ? -1 : 1;
    return text_compare_natural(second->name, first->name);
}

static void report_clear(gpointer data) {
    SiteReport *report = data;
    g_array_unref(report->jobs);
    value_free(report->change_options);
}

const char *run_key(const RunInfo *run, KeyKind kind) {
    if (kind == BY_RUN_ID && run->run_id)
        return TEXT_KEY("id", labels_text(run), run->run_id);
    if (kind == BY_TIME)
        return TEXT_KEY("time", labels_text(run), run->commit, date_iso_text(run->date));
    if (kind == BY_DAY && run->commit)
        return TEXT_KEY("day", labels_text(run), run->commit, date_day_text(run->date));
    return NULL;
}

const SiteReport *newest_run_report(const GArray *reports) {
    ARRAY_FOREACH (const SiteReport, report, reports)
        if (!report->info.kind)
            return report;
    return NULL;
}

GArray *site_reports_find(const char *folder, const Settings *settings, Diagnostics *diagnostics) {
    Search search = {
        .settings = settings, .diagnostics = diagnostics, .reports = array_new(SiteReport)};
    g_array_set_clear_func(search.reports, report_clear);
    search_folder(&search, folder, "", 1);
    g_array_sort(search.reports, compare_newest_first);
    return search.reports;
}
