/* NCCL's debug messages, which can start in the middle of a row, right after its last digit. */
#pragma once

#include <glib.h>

/* Stands for a field that could not be told from the host name glued to it. */
#define UNREADABLE_FIELD "?"

/* Ends `line` where a message "HOST:PID:TID [DEVICE] NCCL …" starts. `hosts` is a set of owned
 * names; it learns those that open a line. */
void cut_debug_text(char *line, GHashTable *hosts);
