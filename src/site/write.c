#include "site/write.h"

#include "base/date.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "output/html.h"
#include "output/variables.h"
#include "records/own_files.h"
#include "site/chart.h"
#include "site/kept_runs.h"
#include "site/page.h"
#include "site/page_start.h"
#include "site/report_links.h"

#include <errno.h>
#include <stdatomic.h>

/* One thread's part in writing the results' pages. Each thread needs its own Styling. */
typedef struct {
    Styling *styling;
    Diagnostics *diagnostics;
    const char *failed; /* the file that could not be written, and why */
    int cause;
} Worker;

typedef struct {
    const Site *site;
    const Siblings *siblings;
    const RunCells *run_cells;
    const char *runs_stamp;
    const Bundle *top_files;
    Styling *styling;
    int threads;
    const char *draft;
    Worker *workers;
    atomic_size_t next_result;
} Writer;

static const char *file_of(const SiteResult *result, const char *extension) {
    return intern_printf("%s.%s", result->address, extension);
}

static bool create(const Writer *writer, Worker *worker, const char *name, const GString *content) {
    g_autofree char *path = g_build_filename(writer->draft, name, NULL);
    worker->failed = name;
    if (file_create(path, content))
        worker->failed = NULL;
    else
        worker->cause = errno;
    return !worker->failed;
}

static bool write_result(const Writer *writer, Worker *worker, const SiteResult *result) {
    g_autoptr(SitePage) page = result_page(writer->site, writer->siblings, result);
    g_autoptr(GString) html = g_string_new(NULL);
    g_autoptr(GString) csv = g_string_new(NULL);
    result_write_csv(writer->run_cells, result, csv);
    if (!worker->styling || !site_page_write(page, writer->runs_stamp, worker->styling, html)) {
        worker->failed = file_of(result, "html");
        worker->cause = EINVAL;
        return false;
    }
    return create(writer, worker, file_of(result, "csv"), csv) &&
           create(writer, worker, file_of(result, "html"), html);
}

static void write_results(void *context, size_t index) {
    Writer *writer = context;
    const GPtrArray *results = writer->site->results;
    Worker *worker = &writer->workers[index];
    worker->diagnostics = diag_new();
    worker->styling =
        styling_load(writer->styling->user_folder, writer->styling->settings, worker->diagnostics);
    for (size_t next; (next = atomic_fetch_add(&writer->next_result, 1)) < results->len;) {
        if (!write_result(writer, worker, results->pdata[next]))
            atomic_store(&writer->next_result, results->len);
        progress_add(1);
    }
    styling_free(worker->styling);
}

static const char *write_draft(void *context, const char *draft) {
    enum { PAGES_WORTH_A_THREAD = 16 };
    Writer *writer = context;
    size_t count =
        MIN((size_t)writer->threads, writer->site->results->len / PAGES_WORTH_A_THREAD + 1);
    g_autofree Worker *workers = g_new0(Worker, count);
    writer->draft = draft;
    writer->workers = workers;
    progress_stage("Writing the results' pages", writer->site->results->len);
    parallel_for(count, writer->threads, write_results, writer);
    const Worker *failed = NULL;
    for (size_t i = 0; i < count; i++) {
        if (workers[i].failed && !failed) {
            failed = &workers[i];
            diag_append(writer->styling->diagnostics, failed->diagnostics);
        }
        diag_free(workers[i].diagnostics);
    }
    if (!failed)
        return folder_write_bundle(draft, writer->top_files, writer->threads);
    errno = failed->cause;
    return failed->failed;
}

static bool add_page(const Writer *writer, SitePage *owned, Bundle *files) {
    g_autoptr(SitePage) page = owned;
    return site_page_write(page, writer->runs_stamp, writer->styling,
                           bundle_add(files, tab_file(page->tab)));
}

static bool add_assets(const Site *site, Styling *styling, Bundle *files) {
    g_autoptr(Document) document = document_new(&site->info);
    g_autoptr(Value) variables = template_variables(document);
    const SiteReport *newest = newest_run_report(site->reports);
    if (newest)
        value_set_text(variables, "date", date_long_text(newest->info.date));
    value_set_text(variables, "link", newest ? newest->link : tab_file(TAB_OVERVIEW));
    value_set_text(variables, "signature", SITE_SIGNATURE);
    const char *const names[] = {"latest.html", "site.css", "site.js"};
    bool ok = html_write_assets(document, styling, files);
    for (size_t i = 0; ok && i < G_N_ELEMENTS(names); i++)
        ok = mustache_render(styling->templates, names[i], variables, bundle_add(files, names[i]));
    return ok;
}

/* Reports and people link to a result's address, so it outlives a rename or a pruned history. */
static bool add_former_pages(const Site *site, const char *folder, Styling *styling,
                             Bundle *files) {
    g_autoptr(GHashTable) current = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < site->results->len; i++)
        g_hash_table_add(current, (gpointer)file_of(site->results->pdata[i], "html"));
    g_autofree char *results = g_build_filename(folder, "results", NULL);
    g_autoptr(GPtrArray) names = folder_list(results);
    g_autoptr(GString) notice = g_string_new(NULL);
    for (unsigned i = 0; names && i < names->len; i++) {
        const char *name = intern_printf("results/%s", (const char *)names->pdata[i]);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_hash_table_contains(current, name) ||
            !g_regex_match_simple("^[a-z0-9-]+-[0-9a-f]{10}\\.html$", names->pdata[i], 0, 0) ||
            !is_site_page(path))
            continue;
        g_autoptr(SitePage) page = notice->len ? NULL : former_result_page(site);
        if (page && !site_page_write(page, NULL, styling, notice))
            return false;
        g_string_append(bundle_add(files, name), notice->str);
    }
    return true;
}

bool site_write(const Site *site, const LockedFolder *folder, Styling *styling, int threads) {
    g_autoptr(Siblings) siblings = siblings_find(site);
    g_autoptr(RunCells) run_cells = run_cells_new(site);
    g_autoptr(Bundle) files = bundle_new();
    Writer writer = {.site = site,
                     .siblings = siblings,
                     .run_cells = run_cells,
                     .runs_stamp = site_runs_script(site, bundle_add(files, "runs.js")),
                     .top_files = files,
                     .styling = styling,
                     .threads = threads};
    kept_runs_add_notice(files);
    if (!add_assets(site, styling, files) ||
        !add_former_pages(site, folder->resolved, styling, files) ||
        !add_page(&writer, result_list_page(site), files) ||
        !add_page(&writer, machines_page(site), files) ||
        !add_page(&writer, report_list_page(site), files) ||
        !add_page(&writer, overview_page(site, siblings), files))
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < site->results->len; i++) {
        g_ptr_array_add(names, (gpointer)file_of(site->results->pdata[i], "csv"));
        g_ptr_array_add(names, (gpointer)file_of(site->results->pdata[i], "html"));
    }
    ARRAY_FOREACH (const BundleFile, file, files->files)
        g_ptr_array_add(names, (gpointer)file->name);
    /* Every version's site has this page, while uploads often drop the hidden manifest. */
    g_autofree char *latest = g_build_filename(folder->resolved, "latest.html", NULL);
    /* In place, because other jobs may be writing their reports below the folder meanwhile. */
    FolderContents contents = {.manifest = SITE_MANIFEST,
                               .wrote_before = is_site_page(latest),
                               .in_place = true,
                               .names = names,
                               .threads = threads,
                               .write = write_draft,
                               .context = &writer,
                               .conflict_hint = "move it, or name the folder that holds the "
                                                "reports and not a report"};
    return folder_write(folder, &contents, styling->diagnostics) &&
           site_link_reports(site, styling);
}
