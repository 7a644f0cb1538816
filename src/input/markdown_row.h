/* One line of a Markdown table. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether the line is the rule under a table's header. */
bool markdown_is_rule(const char *line);

/* The trimmed cells, which the array owns. An escaped bar, or one in a code span, belongs to its
 * cell. Backquotes or asterisks around a whole cell are dropped. */
GPtrArray *markdown_split_row(const char *line);
