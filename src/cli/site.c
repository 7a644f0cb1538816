/* `benchfolio site`. */
#include "report/site.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "input/json.h"
#include "input/report_folder.h"
#include "output/html.h"
#include "output/variables.h"
#include "store/results_file.h"
#include "table/format.h"

#include <stdio.h>
#include <string.h>

#define SITE_SIGNATURE "name=\"benchfolio\" content=\"site\""

enum { DEEPEST_REPORT = 6 };

static const Flag flags[] = {
    {"title", "TEXT", "The index's title (default: the latest report's)",
     .setting = "report.title"},
    {"templates", "DIR", "Let the files in DIR replace the built-in templates and theme"},
    {0},
};

static const char *link_into(const char *location, const char *relative) {
    const char *const pages[] = {"index.html", "report.pdf", "results.json"};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(pages) &&
           !g_file_test(intern_printf("%s/%s", location, pages[i]), G_FILE_TEST_EXISTS))
        i++;
    g_autofree char *escaped = g_uri_escape_string(relative, "/", FALSE);
    return intern_printf("%s/%s", escaped, pages[i]);
}

/* Reads only what stands before the tables, however large they are. */
static void add_entry(const Run *run, const char *location, const char *relative, GArray *entries) {
    g_autofree char *file = g_build_filename(location, "results.json", NULL);
    g_autoptr(Source) source = source_open(intern_printf("%s/results.json", relative), file,
                                           run->settings, run->diagnostics);
    g_autoptr(Value) head = json_read_members_before(source, "tables");
    SiteEntry entry = {intern(relative), link_into(location, relative)};
    if (!source->failed && !run_info_from_value(&entry.info, value_get(head, "run")))
        source_error(source, 0, "bad-results", "the run has no valid date");
    if (source->failed)
        return;
    const char *commit_url = run_text(value_get_text(head, "options.report.commit_url"));
    entry.info.commit_url = commit_url && g_str_has_prefix(commit_url, "http") ? commit_url : NULL;
    entry.summary = json_object_get(value_get(head, "summary"));
    array_push(entries, &entry);
}

static void find_reports(const Run *run, const char *location, const char *relative, int depth,
                         GArray *entries) {
    g_autoptr(GPtrArray) names = folder_list(location);
    for (unsigned i = 0; names && i < names->len; i++) {
        g_autofree char *child = g_build_filename(location, names->pdata[i], NULL);
        g_autofree char *name = g_build_filename(relative, names->pdata[i], NULL);
        g_autofree char *results = g_build_filename(child, "results.json", NULL);
        if (*(char *)names->pdata[i] == '.' || g_file_test(child, G_FILE_TEST_IS_SYMLINK) ||
            !g_file_test(child, G_FILE_TEST_IS_DIR))
            continue;
        if (is_results_file(results, run->settings))
            add_entry(run, child, name, entries);
        else if (is_report_folder(child))
            diag_warn(run->diagnostics, "no-results", (Place){intern(name), 0},
                      "not listed: this report has no readable results.json")
                ->hint = "keep json among its formats";
        else if (depth < DEEPEST_REPORT)
            find_reports(run, child, name, depth + 1, entries);
    }
}

static int compare_newest_first(gconstpointer a, gconstpointer b) {
    const SiteEntry *first = a, *second = b;
    if (first->info.date != second->info.date)
        return first->info.date > second->info.date ? -1 : 1;
    return text_compare_natural(second->folder, first->folder);
}

static void entry_clear(gpointer entry) {
    value_free(((SiteEntry *)entry)->summary);
}

/* The reports stay where they are, so the index's few files are replaced one by one. */
static bool write_files(const char *folder, const Bundle *files, Diagnostics *diagnostics) {
    g_autofree char *marker = g_build_filename(folder, "latest.html", NULL);
    g_autofree char *earlier = NULL;
    bool is_ours = g_file_test(marker, G_FILE_TEST_IS_REGULAR) &&
                   g_file_get_contents(marker, &earlier, NULL, NULL) &&
                   strstr(earlier, SITE_SIGNATURE);
    for (int writing = 0; writing < 2; writing++) {
        ARRAY_FOREACH (BundleFile, file, files->files) {
            g_autofree char *path = g_build_filename(folder, file->name, NULL);
            if (!writing && (g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
                             (!is_ours && g_file_test(path, G_FILE_TEST_EXISTS)))) {
                diag_error(diagnostics, "write-failed", (Place){intern(path), 0},
                           "is in the way, and is not part of an earlier index")
                    ->hint = "name the folder that holds the reports, not a report";
                return false;
            }
            if (writing && !file_replace(path, bundle_file_text(file), diagnostics))
                return false;
        }
    }
    return true;
}

static bool render(const Run *run, const GArray *entries, Look *look, Bundle *files) {
    const SiteEntry *latest = &g_array_index(entries, SiteEntry, 0);
    bool is_titled = !text_equal(run->info.title, DEFAULT_TITLE) || !latest->info.title;
    g_autoptr(Document) document =
        site_compose(entries, &(RunInfo){is_titled ? run->info.title : latest->info.title,
                                         run->info.author, run->info.notice, latest->info.date});
    g_autoptr(Value) variables = template_variables(document);
    value_set_text(variables, "link", latest->link);
    value_set_text(variables, "signature", SITE_SIGNATURE);
    return mustache_render(look->templates, "latest.html", variables,
                           bundle_add(files, "latest.html")) &&
           html_write(document, look, files);
}

static ExitStatus run_site(Arguments *arguments, Diagnostics *diagnostics) {
    const char *folder = arguments->operands->len == 1 ? arguments->operands->pdata[0] : NULL;
    if (!folder || !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        diag_usage(diagnostics, "usage", (Place){intern(folder), 0},
                   "site takes one folder, which holds the reports");
        return EXIT_USAGE;
    }
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    g_autoptr(Look) look =
        run ? look_load(run->request->templates, run->settings, diagnostics) : NULL;
    if (!look)
        return EXIT_USAGE;
    g_autoptr(GArray) entries = array_new(SiteEntry);
    g_array_set_clear_func(entries, entry_clear);
    find_reports(run, folder, "", 1, entries);
    g_array_sort(entries, compare_newest_first);
    if (!entries->len)
        diag_usage(diagnostics, "nothing-recognised", (Place){intern(folder), 0},
                   "there is no report below this folder")
            ->hint = "write each with -o DIR/NAME, and keep json among its formats";
    g_autoptr(Bundle) files = bundle_new();
    if (!entries->len || !render(run, entries, look, files))
        return EXIT_USAGE;
    if (!write_files(folder, files, diagnostics))
        return EXIT_NOT_WRITTEN;
    diag_print(diagnostics);
    if (!arguments_has(arguments, "quiet"))
        fprintf(stderr, "Wrote %s/index.html (%s)\n", text_printable(folder),
                format_count(entries->len, "report", "reports"));
    return run_status(run);
}

const Command site_command = {"site", "DIR", "Write an index page over the reports under DIR",
                              flags,  true,  run_site};
