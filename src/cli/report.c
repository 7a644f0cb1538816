/* `benchfolio report`. */
#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/nightly.h"
#include "output/csv_file.h"
#include "output/folder.h"
#include "output/html.h"
#include "output/markdown.h"
#include "output/pdf/pdf.h"
#include "records/results_json.h"
#include "report/compose.h"

#include <stdio.h>

static const Flag flags[] = {
    {"output", "DIR", "Write the report to DIR (default: report)", 'o'},
    {"title", "TEXT", "The report's title", .setting = "report.title"},
    {"date", "DATE", "The run's date, in ISO 8601 (default: SOURCE_DATE_EPOCH, else now)"},
    {"commit", "NAME", "The commit that was measured"},
    {"run-id", "NAME", "The run's own name, such as a CI job number"},
    {"label", "KEY=VALUE", "Where the run was made, such as machine=h100; may be repeated"},
    {"formats", "LIST", "What to write, of html,pdf,csv,json,md (default: all)",
     .setting = "report.formats"},
    {"baseline", "PATH", "Compare with other artifacts, or with an earlier results.json"},
    {"history", "DIR",
     "Compare with the runs stored in DIR, and add this one; with no PATH, report its trends"},
    {"no-record", NULL, "Do not add this run to the history"},
    {"gate", NULL,
     "Exit with 1 if a result got worse or failed, and with 4 if none could be compared"},
    {"junit", "FILE", "Write the verdicts to FILE as JUnit XML"},
    {"templates", "DIR", "Let the files in DIR replace the built-in templates and theme"},
    {0},
};

static void add_results_json(const Run *run, const GPtrArray *jobs, Bundle *files) {
    g_autoptr(Value) options = jobs->len == 1
                                   ? json_object_get(((const Job *)jobs->pdata[0])->options)
                                   : settings_tree(run->settings);
    results_json_write(&run->info, options, jobs, run->results, bundle_add(files, "results.json"));
}

static void add_classic_files(const Dataset *results, const Settings *settings, const char *folder,
                              Bundle *files) {
    for (const Analysis *const *analysis = analyses; *analysis; analysis++) {
        g_autoptr(Bundle) exported = bundle_new();
        if ((*analysis)->export && analysis_has_results(*analysis, results))
            (*analysis)->export(results, settings, exported);
        bundle_move(files, exported, folder);
    }
}

static void add_data_files(const Run *run, const GPtrArray *jobs, Bundle *files) {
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

static bool render(const Run *run, const GPtrArray *jobs, const Document *document, Look *look,
                   Bundle *files) {
    if (document_writes(document, "html") && !html_write(document, look, files))
        return false;
    if (document_writes(document, "pdf") && !pdf_write(document, look, files))
        return false;
    if (document_writes(document, "md"))
        markdown_write_summary(document, bundle_add(files, "summary.md"));
    if (document_writes(document, "json"))
        add_results_json(run, jobs, files);
    if (document_writes(document, "csv"))
        add_data_files(run, jobs, files);
    return true;
}

static ExitStatus run_report(Arguments *arguments, Diagnostics *diagnostics) {
    g_autoptr(Run) run = run_new(arguments, diagnostics);
    g_autoptr(Look) look =
        run ? look_load(arguments_value(arguments, "templates"), run->settings, diagnostics) : NULL;
    g_autoptr(Nightly) nightly = look ? nightly_prepare(run) : NULL;
    if (!nightly)
        return EXIT_USAGE;
    if (setting_text(run->settings, "report.page_size"))
        look->theme.page_size = setting_text(run->settings, "report.page_size");
    g_autoptr(Document) document = compose_report(
        &(Contents){&run->info, run->settings, run->results, nightly->jobs, nightly->baseline});
    g_autoptr(Bundle) files = bundle_new();
    if (!render(run, nightly->jobs, document, look, files))
        return diag_count(diagnostics, SEVERITY_USAGE) ? EXIT_USAGE : EXIT_NOT_WRITTEN;
    const char *folder =
        arguments_has(arguments, "output") ? arguments_value(arguments, "output") : "report";
    bool published = folder_publish(folder, files, diagnostics);
    if (!nightly_record(nightly, run) || !published)
        return EXIT_NOT_WRITTEN;
    diag_print(diagnostics);
    if (!arguments_has(arguments, "quiet"))
        fprintf(stderr, "Wrote %s (%s)\n", text_printable(folder), document->status);
    return nightly_status(run);
}

const Command report_command = {
    "report", "PATH...", "Find the artifacts under the PATHs and write a report",
    flags,    true,      run_report};
