/* `benchfolio report`. */
#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/load.h"
#include "output/csv_file.h"
#include "output/folder.h"
#include "output/html.h"
#include "output/markdown.h"
#include "output/pdf/pdf.h"
#include "records/results_json.h"
#include "records/run.h"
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
    {"templates", "DIR", "Let the files in DIR replace the built-in templates and theme"},
    {0},
};

static void add_data_files(const Run *run, Bundle *files) {
    for (unsigned i = 0; i < run->results->tables->len; i++) {
        const Table *table = run->results->tables->pdata[i];
        csv_file_write(table, bundle_add(files, intern_printf("data/%s.csv", table->schema->name)));
    }
    for (const Analysis *const *analysis = analyses; *analysis; analysis++) {
        g_autoptr(Bundle) exported = bundle_new();
        if ((*analysis)->export && analysis_has_results(*analysis, run->results))
            (*analysis)->export(run->results, run->settings, exported);
        bundle_move(files, exported, "data/classic/");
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
        results_json_write(&run->info, ((Job *)jobs->pdata[0])->options, jobs, run->results,
                           bundle_add(files, "results.json"));
    if (document_writes(document, "csv"))
        add_data_files(run, files);
    return true;
}

static ExitStatus run_report(Arguments *arguments, Diagnostics *diagnostics) {
    g_autoptr(Run) run = run_new(arguments, diagnostics);
    g_autoptr(Look) look =
        run ? look_load(arguments_value(arguments, "templates"), run->settings, diagnostics) : NULL;
    g_autoptr(GPtrArray) jobs = look ? load_jobs(run) : NULL;
    const char *baseline_path = arguments_value(arguments, "baseline");
    g_autoptr(GPtrArray) baseline =
        jobs && baseline_path ? load_baseline(run, baseline_path) : NULL;
    if (!jobs || (baseline_path && !baseline))
        return EXIT_USAGE;
    dataset_absorb(run->results, ((Job *)jobs->pdata[0])->results);
    if (setting_text(run->settings, "report.page_size"))
        look->theme.page_size = setting_text(run->settings, "report.page_size");
    diagnostics_to_table(diagnostics, run->results);
    g_autoptr(Document) document =
        compose_report(&(Contents){&run->info, run->settings, run->results,
                                   baseline ? ((Job *)baseline->pdata[0])->results : NULL});
    g_autoptr(Bundle) files = bundle_new();
    if (!render(run, jobs, document, look, files))
        return diag_count(diagnostics, SEVERITY_USAGE) ? EXIT_USAGE : EXIT_NOT_WRITTEN;
    const char *folder =
        arguments_has(arguments, "output") ? arguments_value(arguments, "output") : "report";
    if (!folder_publish(folder, files, diagnostics))
        return EXIT_NOT_WRITTEN;
    diag_print(diagnostics);
    if (!arguments_has(arguments, "quiet"))
        fprintf(stderr, "Wrote %s (%s)\n", text_printable(folder), document->status);
    return run_status(run);
}

const Command report_command = {
    "report", "PATH...", "Find the artifacts under the PATHs and write a report",
    flags,    true,      run_report};
