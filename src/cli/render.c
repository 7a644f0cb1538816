#include "cli/render.h"

#include "base/intern.h"
#include "base/parallel.h"
#include "base/text.h"
#include "output/csv_file.h"
#include "output/html.h"
#include "output/markdown.h"
#include "output/paper/figures.h"
#include "output/paper/latex.h"
#include "output/pdf/pdf.h"
#include "records/results_json.h"
#include "records/run.h"
#include "report/compose.h"
#include "report/figure_settings.h"
#include "report/site.h"

typedef struct {
    const Run *run;
    const Nightly *nightly;
    const Document *document;
    Look *look;
    Bundle *pages, *data; /* one for each thread */
    bool pages_ok;
} Rendering;

static void add_classic_files(const Dataset *results, const Settings *settings, const char *folder,
                              Bundle *files) {
    for (const Analysis *const *analysis = analyses; *analysis; analysis++) {
        g_autoptr(Bundle) exported = bundle_new();
        if ((*analysis)->export && analysis_has_results(*analysis, results))
            (*analysis)->export(results, settings, exported);
        bundle_move(files, exported, folder);
    }
}

static void add_csv_files(const Run *run, const GPtrArray *jobs, Bundle *files) {
    for (unsigned i = 0; i < run->results->tables->len; i++) {
        const Table *table = run->results->tables->pdata[i];
        csv_file_write(table, bundle_add(files, intern_printf("data/%s.csv", table->schema->name)));
    }
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        g_autoptr(Settings) settings = job_settings(job);
        if (jobs->len == 1)
            add_classic_files(run->results, settings, "data/classic/", files);
        else
            add_classic_files(job->results, settings,
                              intern_printf("data/classic/%s/", text_slug(job->name)), files);
    }
}

static void render_data(const Rendering *rendering) {
    const Run *run = rendering->run;
    const GPtrArray *jobs = rendering->nightly->jobs;
    if (document_writes(rendering->document, "md"))
        markdown_write_summary(rendering->document, bundle_add(rendering->data, "summary.md"));
    if (document_writes(rendering->document, "json")) {
        g_autoptr(Value) summary = site_summary_of(rendering->document, run->results);
        Value *options =
            jobs->len == 1 ? ((const Job *)jobs->pdata[0])->options : rendering->nightly->options;
        results_json_write(&(ResultsHead){&run->info, summary, options, jobs}, run->results,
                           bundle_add(rendering->data, "results.json"));
    }
    if (document_writes(rendering->document, "csv"))
        add_csv_files(run, jobs, rendering->data);
}

static bool is_single_file(const Run *run) {
    return setting_flag(run->settings, "report.single_file");
}

/* All drawing stays on one thread, which the fonts belong to. */
static void render_part(void *context, size_t part) {
    Rendering *rendering = context;
    const Document *document = rendering->document;
    bool page_now = document_writes(document, "html") && !is_single_file(rendering->run);
    if (part == 0)
        rendering->pages_ok =
            (!page_now || html_write(document, rendering->look, rendering->pages)) &&
            (!document_writes(document, "pdf") ||
             pdf_write(document, rendering->look, rendering->pages));
    else
        render_data(rendering);
}

static Document *compose(const Run *run, const Nightly *nightly, Diagnostics *diagnostics) {
    Document *document = compose_report(
        &(Contents){&run->info, run->settings, run->results, nightly->jobs, nightly->baseline});
    figure_settings_apply(document, run->settings, diagnostics);
    return document;
}

/* Figures can give warnings of their own, which the report must then show too. */
static Document *compose_with_figures(Run *run, const Nightly *nightly, Look *look, Bundle *files) {
    unsigned known = run->diagnostics->items->len;
    g_autoptr(Document) document = compose(run, nightly, run->diagnostics);
    if (document->figure_formats[0] && !figures_write(document, look, files))
        return NULL;
    if (document->figure_formats[0])
        latex_write(document, run->results, look, files);
    if (run->diagnostics->items->len == known)
        return g_steal_pointer(&document);
    g_autoptr(Diagnostics) late = diag_new();
    g_array_append_vals(late->items, &g_array_index(run->diagnostics->items, Diagnostic, known),
                        run->diagnostics->items->len - known);
    if (setting_flag(run->settings, "report.anonymous"))
        ARRAY_FOREACH (Diagnostic, item, late->items)
            item->place = NOWHERE;
    diagnostics_to_table(late, run->results);
    return compose(run, nightly, late);
}

const char *render_report(Run *run, const Nightly *nightly, Look *look, Bundle *files) {
    g_autoptr(Document) document = compose_with_figures(run, nightly, look, files);
    if (!document)
        return NULL;
    g_autoptr(Bundle) data = bundle_new();
    Rendering rendering = {run, nightly, document, look, files, data};
    parallel_for(2, run->threads, render_part, &rendering);
    bundle_move(files, data, "");
    bool embeds = rendering.pages_ok && document_writes(document, "html") && is_single_file(run);
    return rendering.pages_ok && (!embeds || html_write_single_file(document, look, files))
               ? document->status
               : NULL;
}
