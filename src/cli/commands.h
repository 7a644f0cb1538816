/* The commands and their flags. */
#pragma once

#include "cli/print.h"
#include "cli/request.h"

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them */
    const char *summary;
    const Flag *flags;
    bool reads; /* takes the flags for reading artifacts too */
    ExitStatus (*run)(Arguments *arguments, Diagnostics *diagnostics);
    const Analysis *analysis; /* in place of `run`, for an analysis's own command */
} Command;

extern const Command report_command, plot_command, inspect_command, history_command, site_command,
    verify_command, init_command, reference_command;

/* Every command, the default first, as a GArray of Command. */
GArray *commands_list(void);

/* A command's flags as `const Flag *`. */
GPtrArray *command_flags(const Command *command);
