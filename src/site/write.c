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
#include "site/feed.h"
#include "site/kept_runs.h"
#include "site/page.h"
#include "site/page_start.h"
#include "site/report_links.h"

#include <errno.h>
#include <stdatomic.h>

/* The files that may be many or large, which are made on all threads and written at once. */
typedef enum {
    PART_RESULT_CSV,
    PART_RESULT_PAGE,
    PART_RUN_VALUES,
    PART_MACHINE_RESULTS,
    PART_FIXED_PAIR,
    PART_MACHINES_PAGE,
    PART_RESULT_LIST,
} PartKind;

typedef struct {
    const char *name;
    PartKind kind;
    const void *subject; /* a SiteResult, a SiteMachine or a FixedPair */
    size_t run;
} Part;

/* One thread's share of the parts. Each thread needs its own Styling. */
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
    const GArray *parts;
    const Bundle *top_files;
    Styling *styling;
    int threads;
    const char *draft;
    Worker *workers;
    atomic_size_t parts_taken;
} Writer;

static const char *file_of(const SiteResult *result, const char *extension) {
    return intern_printf("%s.%s", result->address, extension);
}

static bool write_page(const Writer *writer, Styling *styling, SitePage *owned, GString *out) {
    g_autoptr(SitePage) page = owned;
    return styling && site_page_write(page, writer->runs_stamp, styling, out);
}

static bool make_part(const Writer *writer, Styling *styling, const Part *part, GString *out) {
    const Site *site = writer->site;
    switch (part->kind) {
    case PART_RESULT_CSV:
        result_write_csv(writer->run_cells, part->subject, out);
        break;
    case PART_RUN_VALUES:
        pair_write_values(part->subject, part->run, out);
        break;
    case PART_MACHINE_RESULTS:
        pair_write_results(site, part->subject, writer->runs_stamp, out);
        break;
    case PART_RESULT_PAGE:
        return write_page(writer, styling, result_page(site, writer->siblings, part->subject), out);
    case PART_FIXED_PAIR:
        return write_page(writer, styling, fixed_pair_page(site, part->subject), out);
    case PART_MACHINES_PAGE:
        return write_page(writer, styling, machines_page(site, part->subject), out);
    case PART_RESULT_LIST:
        return write_page(writer, styling, result_list_page(site), out);
    }
    return true;
}

static bool write_part(const Writer *writer, Worker *worker, const Part *part) {
    g_autoptr(GString) content = g_string_new(NULL);
    g_autofree char *path = g_build_filename(writer->draft, part->name, NULL);
    bool is_made = make_part(writer, worker->styling, part, content);
    if (is_made && file_create(path, content))
        return true;
    worker->cause = is_made ? errno : EINVAL;
    worker->failed = part->name;
    return false;
}

/* From the end, where the largest are. */
static void write_parts(void *context, size_t index) {
    Writer *writer = context;
    size_t count = writer->parts->len;
    Worker *worker = &writer->workers[index];
    worker->diagnostics = diag_new();
    worker->styling = styling_borrow(writer->styling, worker->diagnostics);
    for (size_t taken; (taken = atomic_fetch_add(&writer->parts_taken, 1)) < count;) {
        if (!write_part(writer, worker, &g_array_index(writer->parts, Part, count - 1 - taken)))
            atomic_store(&writer->parts_taken, count);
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
    progress_stage("Writing the site's pages", writer->parts->len);
    parallel_for(count, writer->threads, write_parts, writer);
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
    return write_page(writer, writer->styling, owned, bundle_add(files, tab_file(owned->tab)));
}

static bool add_assets(const Site *site, Styling *styling, Bundle *files) {
    g_autoptr(Document) document = document_new(&site->info);
    g_autoptr(Value) variables = template_variables(document);
    const SiteReport *newest = newest_run_report(site->reports);
    if (newest)
        value_set_text(variables, "date", date_long_text(newest->info.date));
    value_set_text(variables, "link", newest ? newest->link : tab_file(TAB_OVERVIEW));
    value_set_text(variables, "signature", SITE_SIGNATURE);
    const char *const names[] = {"latest.html", "site.css", "site.js", "compare.js"};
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

static void add_part(GArray *parts, const char *name, PartKind kind, const void *subject) {
    if (name)
        array_push(parts, &(Part){.name = name, .kind = kind, .subject = subject});
}

static GArray *parts_of(const Site *site, const GArray *fixed_pairs, bool has_scripts) {
    GArray *parts = array_new(Part);
    for (unsigned i = 0; i < site->results->len; i++) {
        const SiteResult *result = site->results->pdata[i];
        add_part(parts, file_of(result, "csv"), PART_RESULT_CSV, result);
        add_part(parts, file_of(result, "html"), PART_RESULT_PAGE, result);
    }
    for (unsigned i = 0; has_scripts && i < site->machines->len; i++) {
        const SiteMachine *machine = site_machine(site, i);
        for (size_t run = 0; run < machine->runs->len; run++)
            array_push(parts, &(Part){pair_values_file(machine_run(machine, run)), PART_RUN_VALUES,
                                      machine, run});
        add_part(parts, pair_results_file(machine), PART_MACHINE_RESULTS, machine);
    }
    ARRAY_FOREACH (const FixedPair, pair, fixed_pairs)
        add_part(parts, pair->file, PART_FIXED_PAIR, pair);
    for (size_t i = site->machines->len; i-- > 0;)
        add_part(parts, machines_page_file(site, site_machine(site, i)), PART_MACHINES_PAGE,
                 site_machine(site, i));
    if (!site->machines->len)
        add_part(parts, tab_file(TAB_MACHINES), PART_MACHINES_PAGE, NULL);
    add_part(parts, tab_file(TAB_RESULTS), PART_RESULT_LIST, NULL);
    return parts;
}

bool site_write(const Site *site, const LockedFolder *folder, Styling *styling, int threads) {
    g_autoptr(Siblings) siblings = siblings_find(site);
    g_autoptr(RunCells) run_cells = run_cells_new(site);
    g_autoptr(GArray) fixed_pairs = fixed_pairs_of(site);
    g_autoptr(GArray) parts =
        parts_of(site, fixed_pairs, setting_flag(styling->settings, "report.script"));
    g_autoptr(Bundle) files = bundle_new();
    Writer writer = {.site = site,
                     .siblings = siblings,
                     .run_cells = run_cells,
                     .runs_stamp = site_runs_script(site, bundle_add(files, "runs.js")),
                     .parts = parts,
                     .top_files = files,
                     .styling = styling,
                     .threads = threads};
    pair_write_runs(site, fixed_pairs, writer.runs_stamp, bundle_add(files, PAIR_RUNS_FILE));
    site_write_feed(site, bundle_add(files, FEED_FILE));
    kept_runs_add_notice(files);
    if (!add_assets(site, styling, files) ||
        !add_former_pages(site, folder->resolved, styling, files) ||
        !add_page(&writer, compare_page(site, fixed_pairs), files) ||
        !add_page(&writer, report_list_page(site), files) ||
        !add_page(&writer, overview_page(site, siblings), files))
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const Part, part, parts)
        g_ptr_array_add(names, (gpointer)part->name);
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
