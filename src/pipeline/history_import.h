/* `benchfolio history import`. */
#pragma once

#include "pipeline/run.h"

/* Adds the runs in the run's operands to the history in `folder`. */
ExitStatus history_import(Run *run, const char *folder);
