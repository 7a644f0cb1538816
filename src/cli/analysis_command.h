/* `benchfolio ANALYSIS`: one analysis as text on the terminal.
 *
 * Every analysis has this command, with a flag for each of its options. One that needs more, such
 * as the flags of a script that it replaces, defines NAME_command in cli/NAME_command.c. */
#pragma once

#include "cli/pipeline.h"

typedef struct {
    const Flag *flags;        /* of this command alone */
    const Flag *shared_flags; /* of this command and of `report` */
    /* Before reading: may turn its flags into operands and settings. False after a usage error. */
    bool (*prepare)(Run *run);
    /* Before computing, in `report` too: may add records that come from no artifact. */
    void (*gather)(Run *run);
    /* May write files, and change `text`, which holds the section and is printed afterwards. */
    ExitStatus (*finish)(Run *run, GString *text);
} AnalysisCommand;

/* Never NULL. */
const AnalysisCommand *analysis_command_of(const Analysis *analysis);

ExitStatus analysis_command_run(const Analysis *analysis, Arguments *arguments,
                                Diagnostics *diagnostics);

/* For `finish`: writes the analysis's exported files into the folder of --out-dir, if given. */
ExitStatus analysis_command_export(Run *run, const Analysis *analysis);
