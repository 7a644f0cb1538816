/* Where settings come from: the defaults, then a configuration file, then the command line. */
#pragma once

#include "cli/arguments.h"
#include "records/run_info.h"

#define CONFIG_NAME "benchfolio.yaml"

/* Every section, at its defaults. */
Settings *default_settings(void);

/* Applies -c FILE or the file at the top of the first PATH, and then the flags. Sets `*file` to
 * the configuration's path as reports show it, if it was found under a PATH. */
bool configure(Settings *settings, const Arguments *arguments, const char **file,
               Diagnostics *diagnostics);

/* From --date, --commit, --run-id, --label and the `report` settings. */
bool describe_run(RunInfo *run, const Settings *settings, const Arguments *arguments,
                  Diagnostics *diagnostics);
