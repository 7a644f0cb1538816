/* `benchfolio ANALYSIS`: one analysis as text on the terminal.
 *
 * Every analysis has this command, with a flag for each of its options. One that needs more, such
 * as the flags of a script that it replaces, defines NAME_command in compat/NAME_command.c. */
#pragma once

#include "cli/arguments.h"
#include "pipeline/run.h"

typedef struct {
    const Flag *flags;        /* of this command alone */
    const Flag *shared_flags; /* of this command and of `report` */
    /* Before reading: may turn its flags into paths and settings. False after a usage error. */
    bool (*prepare)(Run *run, const Arguments *arguments);
    /* May write files, and change `text`, which holds the section and is printed afterwards. */
    ExitStatus (*finish)(Run *run, const Arguments *arguments, GString *text);
    /* Adds the files for data/classic/, and others that CI reads, by plain name. */
    void (*export)(const Dataset *results, const Settings *settings, Bundle *files);
} AnalysisCommand;

/* Never NULL. */
const AnalysisCommand *analysis_command_of(const Analysis *analysis);

/* For `finish`: writes the analysis's exported files into the folder of --out-dir, if given. */
ExitStatus analysis_command_export(Run *run, const Arguments *arguments, const Analysis *analysis);

/* An ExportFiles: adds nothing for an analysis that replaces no script. */
void analysis_command_add_files(const Analysis *analysis, const Dataset *results,
                                const Settings *settings, Bundle *files);
