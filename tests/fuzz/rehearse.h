/* Runs commands within this process. A line is what follows the command's name, split at spaces. */
#pragma once

#include "cli/commands.h"

/* What `benchfolio report` does, with the files left in memory. Aborts if a chart has a coordinate
 * that is not finite. Returns the text of results.json, or NULL if there is none. */
char *rehearse_report(const char *line);

void rehearse_command(const Command *command, const char *line);
