/* Header rows: finding columns in them, and telling them from the rows of a table. */
#pragma once

#include "table/csv_text.h"

#include <glib.h>
#include <stdbool.h>

/* Lower case, without the spaces, underscores and hyphens in which spellings differ. */
char *csv_fold(const char *text, size_t length);

/* The index of the header that the first matching alternative of `pattern` names, or -1. */
int csv_match_column(const GPtrArray *headers, const char *pattern);

bool csv_has_columns(const GPtrArray *headers, const char *const *required);

/* The fields up to the last one that is not empty. */
size_t csv_filled_width(const GPtrArray *fields);

/* Whether a cell is empty, or one of the usual words for a missing value. */
bool csv_spells_missing(const char *cell);

/* Whether any field starts as a number does. */
bool csv_holds_number(const GPtrArray *fields);

/* Whether a row in the table under `headers` is the header of another table: it holds no number,
 * and it repeats one of those headers, or follows an empty line and has a word in every
 * field. */
bool csv_is_header(const GPtrArray *fields, const GPtrArray *headers, bool follows_gap);

/* Where each of `headers` stands in `fields`, as ints; NULL unless both have the same names. */
GArray *csv_match_order(const GPtrArray *headers, const GPtrArray *fields);
