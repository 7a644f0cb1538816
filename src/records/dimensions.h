/* A result's dimensions: ordered pairs. A row stores them as the interned text "system=Ours,
 * threads=8", or NULL for none; a key or value that holds ", " or "=" is in double quotes, doubled
 * within. Code reads them as columns, or as the pairs of one row, and looks nothing up in the text.
 */
#pragma once

#include "table/rows.h"
#include "table/typed.h"

/* The key for the word in which the headers of like columns differ, as in naive_ms and simd_ms. */
#define VARIANT_DIMENSION "variant"

/* The column of a result table that holds such a text. */
#define DIMENSIONS_COLUMN "dimensions"

/* The key of a parameter that its harness does not name; a second one is "arg2". */
#define UNNAMED_PARAMETER "arg"
bool dimension_is_unnamed(const char *key);

typedef struct {
    const char *key, *value; /* interned */
} Dimension;

/* With one more pair at the end; unchanged if `value` is NULL or empty. */
const char *dimensions_add(const char *dimensions, const char *key, const char *value);

/* The same for a number; unchanged if it is missing. */
const char *dimensions_add_number(const char *dimensions, const char *key, double value);

/* The pairs of `first`, then those of `second`. */
const char *dimensions_join(const char *first, const char *second);

/* A GArray of Dimension. */
GArray *dimensions_split(const char *dimensions);

/* The value of the first pair with this key; or NULL. */
const char *dimension_among(const GArray *pairs, const char *key);

/* A row for each text, with a column for each key in order of first appearance. One whose values
 * are all plain numbers is a column of numbers. In any other, a value such as "4KiB" has its number
 * too. */
TypedTable *dimensions_table(const char *name, const GPtrArray *texts);

/* The same for rows that have DIMENSIONS_COLUMN. */
TypedTable *dimensions_of_rows(const Rows *rows);

const char *dimensions_without(const char *dimensions, const char *key);

/* A value such as "64", "10k" or "4KiB" as a number; NaN for a word. */
double dimension_number(const char *value);
