#include "cli/analysis_command.h"

#include "base/files.h"
#include "base/text.h"
#include "cli/print.h"
#include "cli/request.h"
#include "config.h"
#include "output/terminal.h"
#include "report/compose.h"

#define DECLARE(name)                                                                              \
    extern const Analysis name##_analysis;                                                         \
    extern const AnalysisCommand name##_command;
#define LIST(name) {&name##_analysis, &name##_command},

EACH_COMMAND(DECLARE)

const AnalysisCommand *analysis_command_of(const Analysis *analysis) {
    static const AnalysisCommand no_extras = {0};
    static const struct {
        const Analysis *analysis;
        const AnalysisCommand *command;
    } commands[] = {EACH_COMMAND(LIST){NULL, &no_extras}};
    size_t i = 0;
    while (commands[i].analysis && commands[i].analysis != analysis)
        i++;
    return commands[i].command;
}

void analysis_command_add_files(const Analysis *analysis, const Dataset *results,
                                const Settings *settings, Bundle *files) {
    const AnalysisCommand *command = analysis_command_of(analysis);
    if (command->export)
        command->export(results, settings, files);
}

ExitStatus analysis_command_export(Run *run, const Arguments *arguments, const Analysis *analysis) {
    const char *folder = arguments_value(arguments, "out-dir");
    g_autoptr(Bundle) files = bundle_new();
    if (folder)
        analysis_command_add_files(analysis, run->results, run->settings, files);
    ARRAY_FOREACH (BundleFile, file, files->files) {
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        if (!file_replace(path, bundle_file_text(file), run->diagnostics))
            return EXIT_NOT_WRITTEN;
    }
    return EXIT_DONE;
}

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
