#include "pipeline/render.h"

#include "base/intern.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/text.h"
#include "figure/declared.h"
#include "output/csv_file.h"
#include "output/html.h"
#include "output/markdown.h"
#include "output/paper/figures.h"
#include "output/paper/latex.h"
#include "output/pdf/pdf.h"
#include "pipeline/declared.h"
#include "records/provenance.h"
#include "report/compose.h"
#include "report/figure_settings.h"
#include "report/summary.h"
#include "store/results_file.h"

/* Beyond this many rows, the data files go straight to the disk and are never whole in memory. */
enum { MOST_ROWS_IN_MEMORY = 100000 };

/* The parts that are written at the same time, the slowest first. */
typedef enum { PART_PDF, PART_JSON, PART_CSV, PART_PAGE, PART_CLASSIC, PARTS } Part;

typedef struct {
    const Run *run;
    const Nightly *nightly;
    const Document *document;
    Styling *styling;
    const PdfLayout *pdf;
    Diagnostics *page_diagnostics;
    Bundle *files[PARTS];
    bool failed[PARTS];
} Rendering;

static void add_classic_files(const Run *run, const Dataset *results, const Job *job,
                              const char *folder, Bundle *files) {
    g_autoptr(Settings) settings = job_settings(job);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++) {
        g_autoptr(Bundle) exported = bundle_new();
        exported->defers = files->defers;
        if (run->request->export_files && analysis_has_results(*analysis, results))
            run->request->export_files(*analysis, results, settings, exported);
        bundle_move(files, exported, folder);
    }
}

static void add_all_classic_files(const Run *run, const GPtrArray *jobs, Bundle *files) {
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        if (jobs->len == 1)
            add_classic_files(run, run->results, job, "data/classic/", files);
        else
            add_classic_files(run, job->results, job,
                              intern_printf("data/classic/%s/", text_slug(job->name)), files);
    }
}

typedef struct {
    const Table *table; /* NULL for the file of long samples */
    LongSamples long_samples;
} CsvFile;

static void write_csv(const void *data, TextOutput *output) {
    const CsvFile *file = data;
    if (file->table)
        csv_file_write(file->table, &file->long_samples, output);
    else
        csv_long_samples_write(file->long_samples.lists, output);
}

static void free_csv_file(void *file) {
    g_ptr_array_unref(((CsvFile *)file)->long_samples.lists);
    g_free(file);
}

static void add_csv_file(Bundle *files, const char *name, const Table *table,
                         LongSamples long_samples) {
    CsvFile file = {.table = table, .long_samples = long_samples};
    g_ptr_array_ref(long_samples.lists);
    bundle_add_by(files, name, write_csv, g_memdup2(&file, sizeof file), free_csv_file);
}

static void add_table_file(Bundle *files, const Table *table, LongSamples long_samples) {
    add_csv_file(files, intern_printf("data/%s.csv", table->schema->name), table, long_samples);
}

static void add_csv_files(const Run *run, bool has_json, Bundle *files) {
    g_autoptr(GPtrArray) lists = csv_long_samples_find(run->results);
    LongSamples long_samples = {lists, has_json && !csv_long_samples_fit(lists)};
    for (unsigned i = 0; i < run->results->tables->len; i++)
        add_table_file(files, run->results->tables->pdata[i], long_samples);
    for (unsigned i = 0; i < run->figures->len; i++) {
        const DeclaredFigure *figure = run->figures->pdata[i];
        if (figure->points)
            add_table_file(files, figure->points, long_samples);
    }
    for (unsigned i = 0; i < run->datasets->len; i++)
        add_table_file(files, run->datasets->pdata[i], long_samples);
    if (lists->len && !long_samples.are_only_in_json)
        add_csv_file(files, "data/" LONG_SAMPLES_FILE, NULL, long_samples);
}

/* Whether the data files are better written straight to the disk than built in memory. */
static bool is_large(const Dataset *results) {
    g_autoptr(GPtrArray) long_samples = csv_long_samples_find(results);
    return long_samples->len || dataset_row_count(results) > MOST_ROWS_IN_MEMORY;
}

typedef struct {
    ResultsHead head;
    const Dataset *results;
} ResultsFile;

static void write_results(const void *data, TextOutput *output) {
    const ResultsFile *file = data;
    results_file_write(&file->head, file->results, output);
}

static void free_results_file(void *file) {
    value_free(((ResultsFile *)file)->head.summary);
    g_free(file);
}

static void add_results_json(const Rendering *rendering, Bundle *files) {
    const Run *run = rendering->run;
    const GPtrArray *jobs = rendering->nightly->jobs;
    Value *summary = report_summary(rendering->document, run->results);
    Value *options =
        jobs->len == 1 ? ((const Job *)jobs->pdata[0])->options : rendering->nightly->options;
    ResultsFile file = {.head = {.run = &run->info,
                                 .summary = summary,
                                 .options = options,
                                 .jobs = jobs,
                                 .threads = run->threads},
                        .results = run->results};
    bundle_add_by(files, "results.json", write_results, g_memdup2(&file, sizeof file),
                  free_results_file);
}

static bool is_single_file(const Run *run) {
    return setting_flag(run->settings, "report.single_file");
}

static bool write_page(const Rendering *rendering, Bundle *files) {
    g_autoptr(Styling) styling = styling_borrow(rendering->styling, rendering->page_diagnostics);
    return html_write(rendering->document, styling, files);
}

static void render_part(void *context, size_t part) {
    static const char *const formats[PARTS] = {"pdf", "json", "csv", "html", "csv"};
    Rendering *rendering = context;
    const Document *document = rendering->document;
    Bundle *files = rendering->files[part] = bundle_new();
    files->defers = is_large(rendering->run->results);
    if (!document_writes(document, formats[part]))
        return;
    if (part == PART_PDF)
        rendering->failed[part] = !rendering->pdf || !pdf_write(rendering->pdf, files);
    else if (part == PART_JSON)
        add_results_json(rendering, files);
    else if (part == PART_CSV)
        add_csv_files(rendering->run, document_writes(document, "json"), files);
    else if (part == PART_CLASSIC)
        add_all_classic_files(rendering->run, rendering->nightly->jobs, files);
    else if (!is_single_file(rendering->run))
        rendering->failed[part] = !write_page(rendering, files);
}

static bool render_parts(Rendering *rendering, Bundle *files) {
    const Run *run = rendering->run;
    g_autoptr(Diagnostics) page_diagnostics = diag_new();
    rendering->page_diagnostics = page_diagnostics;
    /* Drawing the PDF takes longest and cannot be shared, so all threads first lay it out. */
    g_autoptr(PdfLayout) pdf = NULL;
    if (document_writes(rendering->document, "pdf"))
        rendering->pdf = pdf = pdf_lay_out(rendering->document, rendering->styling, run->threads);
    parallel_for(PARTS, run->threads, render_part, rendering);
    bool ok = true;
    for (size_t part = 0; part < PARTS; part++) {
        ok &= !rendering->failed[part];
        bundle_move(files, rendering->files[part], "");
        bundle_free(rendering->files[part]);
    }
    diag_append(run->diagnostics, page_diagnostics);
    return ok;
}

static Document *compose(const Run *run, const Nightly *nightly, const char *site,
                         Diagnostics *diagnostics) {
    Contents contents = {.run = &run->info,
                         .settings = run->settings,
                         .results = run->results,
                         .jobs = nightly->jobs,
                         .baseline = nightly->baseline,
                         .figures = run->figures};
    if (site && !is_single_file(run)) {
        contents.site = site;
        const Request *request = run->request;
        bool is_left_out = request->history && request->paths->len && !request->record;
        contents.site_has_results = !is_left_out && !request->is_pull_request;
    }
    Document *document = compose_report(&contents);
    figure_settings_apply(document, &contents, diagnostics);
    compose_links(document, &contents);
    return document;
}

/* The user's figures and changes can give warnings of their own, which the report must show too. */
static Document *compose_with_figures(Run *run, const Nightly *nightly, const char *site) {
    unsigned known = run->diagnostics->items->len;
    if (!run_make_figures(run))
        return NULL;
    g_autoptr(Document) document = compose(run, nightly, site, run->diagnostics);
    /* They quote the settings, which hold real names, so an anonymous report leaves them out. */
    if (run->diagnostics->items->len == known || setting_flag(run->settings, "report.anonymous"))
        return g_steal_pointer(&document);
    g_autoptr(Diagnostics) late = diag_new();
    g_array_append_vals(late->items, &g_array_index(run->diagnostics->items, Diagnostic, known),
                        run->diagnostics->items->len - known);
    diagnostics_to_table(late, run->results);
    return compose(run, nightly, site, late);
}

/* Warnings about the layout of these files concern their author alone, so the report lacks them. */
static bool write_paper_files(const Run *run, const Document *document, Styling *styling,
                              Bundle *files) {
    if (!document->figure_formats[0])
        return true;
    if (!figures_write(document, styling, files))
        return false;
    latex_write(document, run->results, styling, files);
    return true;
}

typedef struct {
    Run *run;
    const Nightly *nightly;
    const char *site;
    Fonts *fonts;
    Document *document;
} Composing;

static void compose_or_prepare_fonts(void *context, size_t job) {
    Composing *composing = context;
    if (job == 0)
        composing->document =
            compose_with_figures(composing->run, composing->nightly, composing->site);
    else if (composing->run->threads > 1)
        fonts_prepare(composing->fonts);
}

const char *render_report(Run *run, const Nightly *nightly, Styling *styling, const char *site,
                          Bundle *files) {
    progress_stage("Writing the report", 0);
    Composing composing = {.run = run, .nightly = nightly, .site = site, .fonts = styling->fonts};
    parallel_for(2, run->threads, compose_or_prepare_fonts, &composing);
    g_autoptr(Document) document = composing.document;
    Rendering rendering = {
        .run = run, .nightly = nightly, .document = document, .styling = styling};
    if (!document || !write_paper_files(run, document, styling, files) ||
        !render_parts(&rendering, files))
        return NULL;
    if (document_writes(document, "md"))
        markdown_write_summary(document, bundle_add(files, "summary.md"));
    if (is_single_file(run) && !html_write_single_file(document, styling, files))
        return NULL;
    return document->status;
}
