/* One cell of text in a CSV file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Quotes the text where needed, and guards it with `'` if a spreadsheet would run it.
 * A control character other than a tab or a line feed is written as \u001b. */
void csv_append_text(GString *out, const char *text);

/* A cell that was read back, without that guard and those escapes; interned. */
const char *csv_unguarded(const char *cell);

/* Whether a cell is one of the usual words for a run that gave no number. */
bool csv_spells_failure(const char *cell);
