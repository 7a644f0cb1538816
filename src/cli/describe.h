/* What the command line says of a run. */
#pragma once

#include "cli/arguments.h"
#include "records/run_info.h"

/* From --date, --commit, --run-id, --label and the `report` settings. */
bool describe_run(RunInfo *run, const Settings *settings, const Arguments *arguments,
                  Diagnostics *diagnostics);
