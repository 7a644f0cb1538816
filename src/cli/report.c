/* `benchfolio report`. */
#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "output/folder.h"
#include "pipeline/gate.h"
#include "pipeline/render.h"
#include "pipeline/site.h"
#include "records/findings.h"
#include "report/arrange.h"

#include <stdio.h>

static const Flag flags[] = {
    {"output", "DIR", "Write the report to DIR (default: report)", 'o'},
    {"site", "DIR", "Write the report into the site at DIR, and bring that up to date"},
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
    {"baseline-run", "RUN", "Compare with a run of the history, given by its id, commit or date"},
    {"current-run", "RUN", "Report on a run of the history in place of PATHs"},
    {"since", "RUN",
     "With --history alone, list the regressions that are new, mended and still open since a "
     "run, a date or a span such as 7d"},
    {"pull-request", NULL,
     "Judge this run at once against the usual level and its base (--baseline-run; default: the "
     "latest run), and do not record it"},
    {"partial", NULL, "This run measures only some results, so none is missing"},
    {"no-record", NULL, "Do not add this run to the history"},
    {"gate", NULL,
     "Exit with 1 if a result got worse or failed, and with 4 if none could be compared"},
    {"bisect", NULL,
     "Judge for 'git bisect run', and record nothing: exit with 1 if a result got worse, 0 if "
     "none did, and 125 if that cannot be told"},
    {"junit", "FILE", "Write the verdicts to FILE as JUnit XML"},
    {"figures", "LIST", "Write each chart to figures/ as pdf,svg,png, and LaTeX for a paper",
     .setting = "report.figure_formats"},
    {"preset", "ieee|acm|usenix|slides",
     "The page that those figures are laid out for; alone, it writes PDF figures",
     .setting = "report.preset"},
    {"anonymous", NULL, "Keep host names, user names, paths, commits and the author out",
     .setting = "report.anonymous"},
    {"single-file", NULL,
     "Make index.html whole by itself; with -o NAME.html, write only that file",
     .setting = "report.single_file"},
    {"templates", "DIR", "Let the files in DIR replace the built-in templates and theme"},
    {0},
};

static bool check_settings(Run *run, const Arguments *arguments) {
    if (arguments_has(arguments, "preset") &&
        !setting_value(run->settings, "report.figure_formats"))
        settings_set_text(run->settings, "report.figure_formats", "pdf", run->diagnostics);
    const char *const *formats = setting_list(run->settings, "report.formats");
    if (setting_flag(run->settings, "report.single_file") && !g_strv_contains(formats, "html"))
        diag_usage(run->diagnostics, "usage", NOWHERE,
                   "--single-file needs html among the formats");
    else if (!*formats && !*setting_list(run->settings, "report.figure_formats"))
        diag_usage(run->diagnostics, "usage", NOWHERE,
                   "report.formats is empty, so there is nothing to write");
    if (arguments_has(arguments, "site"))
        site_check_report_settings(run, arguments_value(arguments, "site"));
    return arrange_check(run->settings, run->diagnostics) &&
           !diag_count(run->diagnostics, SEVERITY_USAGE);
}

static bool publish(const Run *run, const char *target, const Bundle *files) {
    if (setting_flag(run->settings, "report.single_file") && g_str_has_suffix(target, ".html"))
        return file_replace(target, bundle_find(files, "index.html"), run->diagnostics);
    return folder_publish(target, files, run->threads, run->diagnostics);
}

/* Returns the line that sums up the inputs, or NULL if nothing could be rendered. `site` is the way
 * from the report to the site that it is in, or NULL. */
static const char *write_report(Run *run, const Nightly *nightly, Styling *styling,
                                const char *target, const char *site, bool *published) {
    g_autoptr(Bundle) files = bundle_new();
    const char *status = render_report(run, nightly, styling, site, files);
    *published &= status && publish(run, target, files);
    return status;
}

static ExitStatus run_report(Arguments *arguments, Diagnostics *diagnostics) {
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    g_autoptr(Styling) styling =
        run && check_settings(run, arguments)
            ? styling_load(run->request->templates, run->settings, diagnostics)
            : NULL;
    g_autoptr(Nightly) nightly = styling ? nightly_prepare(run) : NULL;
    const char *site = arguments_value(arguments, "site");
    if (!nightly || (site && !site_check_labels(run, nightly)))
        return EXIT_USAGE;
    const char *output = arguments_value(arguments, "output");
    const char *target = output ? output : "report";
    if (site)
        target = site_report_folder(site, run, nightly);
    bool published = true;
    const char *status =
        write_report(run, nightly, styling, target, site ? SITE_FROM_REPORT : NULL, &published);
    if (status && site && output) /* a copy that stands by itself */
        status = write_report(run, nightly, styling, output, NULL, &published);
    if (!status)
        return failure_status(diagnostics);
    if (!nightly_record(nightly, run) || !published)
        return EXIT_NOT_WRITTEN;
    const char *site_contents = site ? site_update_after_report(run, nightly, site) : NULL;
    if (site && !site_contents)
        return failure_status(diagnostics);
    diag_print(diagnostics);
    if (!arguments_has(arguments, "quiet")) {
        const Table *findings = dataset_find(run->results, &findings_schema);
        const Finding *headline =
            findings && nightly->jobs->len == 1 ? table_row(findings, 0) : NULL;
        if (headline && headline->text)
            fprintf(stderr, "%s\n", text_printable(headline->text));
        fprintf(stderr, "Wrote %s (%s)\n", text_printable(target), status);
        if (site)
            fprintf(stderr, "Wrote %s/index.html (%s)\n", text_printable(site), site_contents);
    }
    return gate_status(run);
}

const Command report_command = {
    .name = "report",
    .operands = "PATH...",
    .summary = "Find the artifacts under the PATHs and write a report",
    .flags = flags,
    .reads = true,
    .run = run_report,
};
