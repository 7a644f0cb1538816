#include "cli/analysis_command.h"

#include "base/files.h"
#include "config.h"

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
