#include "cli/analysis_run.h"

#include "base/text.h"
#include "cli/analysis_command.h"
#include "cli/print.h"
#include "cli/request.h"
#include "output/terminal.h"
#include "report/compose.h"

static void write_section(const Run *run, const Analysis *analysis, GString *text) {
    g_autoptr(Document) document = document_new(&run->info);
    Section *section =
        compose_analysis(document, analysis, (Presentation){run->results, run->settings}, NULL);
    document_finish(document);
    terminal_write_section(section, terminal_of_stdout(), text);
}

ExitStatus analysis_command_run(const Analysis *analysis, Arguments *arguments,
                                Diagnostics *diagnostics) {
    const AnalysisCommand *command = analysis_command_of(analysis);
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    if (!run || (command->prepare && !command->prepare(run, arguments)) ||
        !run_read(run, run->request->paths) || !run_compute(run, analysis))
        return EXIT_USAGE;
    if (!analysis_has_results(analysis, run->results)) {
        if (diag_count(diagnostics, SEVERITY_ERROR))
            return EXIT_UNREADABLE;
        diag_usage(diagnostics, "nothing-recognised", NOWHERE, "there is nothing for %s in %s",
                   analysis->name, text_list(run->request->paths, 3))
            ->hint = "'benchfolio inspect PATH' says which reader takes each file";
        return EXIT_USAGE;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    write_section(run, analysis, text);
    ExitStatus status = command->finish ? command->finish(run, arguments, text) : EXIT_DONE;
    if (status != EXIT_USAGE && !print_text(text, diagnostics))
        return EXIT_NOT_WRITTEN;
    return status ? status : run_status(run);
}
