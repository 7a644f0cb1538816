/* --help, and the wording that the man page and the references share with it. */
#pragma once

#include "cli/commands.h"

#define PROGRAM_SUMMARY                                                                            \
    "Turn a folder of performance artifacts into an HTML page, a PDF and CSV files"

/* "-o, --output" or "--title". */
const char *help_flag_names(const Flag *flag);

/* What an option takes, in words or as "a|b|c"; and its default, or NULL. */
const char *help_option_value(const Option *option);
const char *help_option_default(const Option *option);

void help_write_overview(const GArray *commands, GString *out);
void help_write_command(const Command *command, GString *out);
