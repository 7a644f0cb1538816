/* Turns a parsed command line into a request, and starts the run for it. */
#pragma once

#include "cli/arguments.h"
#include "pipeline/run.h"

/* The flags of every command that reads artifacts. */
extern const Flag reading_flags[];

/* The operands become the request's paths. NULL after a usage error. */
Run *run_from_arguments(const Arguments *arguments, Diagnostics *diagnostics);
