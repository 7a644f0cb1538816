/* `benchfolio site`. */
#include "pipeline/site.h"

#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "store/store.h"

#include <stdio.h>

static const Flag flags[] = {
    {"history", "DIR", "Take new runs from the history in DIR, not from the reports"},
    {"prune", NULL, "Drop the runs that are not in that history, or without one in a report"},
    {"title", "TEXT", "The site's title (default: the latest run's)", .setting = "report.title"},
    {"templates", "DIR", "Let the files in DIR replace the built-in templates and theme"},
    {0},
};

static ExitStatus run_site(Arguments *arguments, Diagnostics *diagnostics) {
    const char *folder = arguments->operands->len == 1 ? arguments->operands->pdata[0] : NULL;
    const char *history = arguments_value(arguments, "history");
    bool is_new = folder && *folder && history && !g_file_test(folder, G_FILE_TEST_EXISTS);
    if (!is_new && !(folder && g_file_test(folder, G_FILE_TEST_IS_DIR))) {
        diag_usage(diagnostics, "usage", (Place){intern(folder), 0},
                   "site takes one folder, which holds the reports");
        return EXIT_USAGE;
    }
    if (history && !store_check_folder(history, true, diagnostics))
        return EXIT_USAGE;
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    const char *contents = run && site_check_settings(run, folder)
                               ? site_update(run, folder, arguments_has(arguments, "prune"))
                               : NULL;
    if (!contents)
        return failure_status(diagnostics);
    diag_print(diagnostics);
    if (!arguments_has(arguments, "quiet"))
        fprintf(stderr, "Wrote %s/index.html (%s)\n", text_printable(folder), contents);
    return run_status(run);
}

const Command site_command = {
    .name = "site",
    .operands = "DIR",
    .summary = "Write a site in DIR: an overview, a page for each result, and its reports",
    .flags = flags,
    .reads = true,
    .run = run_site,
};
