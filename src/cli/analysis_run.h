/* Runs `benchfolio ANALYSIS`; see cli/analysis_command.h. */
#pragma once

#include "cli/arguments.h"
#include "pipeline/run.h"

ExitStatus analysis_command_run(const Analysis *analysis, Arguments *arguments,
                                Diagnostics *diagnostics);
