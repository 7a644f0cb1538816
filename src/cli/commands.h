/* The commands, and their flags and help. */
#pragma once

#include "cli/pipeline.h"

#define PROGRAM_SUMMARY                                                                            \
    "Turn a folder of performance artifacts into an HTML page, a PDF and CSV files"

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them */
    const char *summary;
    const Flag *flags;
    bool reads; /* takes the flags for reading artifacts too */
    ExitStatus (*run)(Arguments *arguments, Diagnostics *diagnostics);
    const Analysis *analysis; /* in place of `run`, for an analysis's own command */
} Command;

extern const Command report_command, inspect_command, history_command, site_command, verify_command,
    init_command, reference_command;

/* Every command, the default first, as a GArray of Command. */
GArray *commands_list(void);

/* A command's flags as `const Flag *`. */
GPtrArray *command_flags(const Command *command);

/* "-o, --output" or "--title". */
const char *help_flag_names(const Flag *flag);

/* What an option takes, in words or as "a|b|c"; and its default, or NULL. */
const char *help_option_value(const Option *option);
const char *help_option_default(const Option *option);

void help_write_overview(const GArray *commands, GString *out);
void help_write_command(const Command *command, GString *out);
