/* Selections of a table's rows: filter, sort, group and add up, by column id.
 * A selection points into its table, which must not grow while it is in use. */
#pragma once

#include "stats/summary.h"
#include "table/table.h"

typedef struct {
    const Schema *schema;
    GPtrArray *items;
} Rows;

#define ROWS_FOREACH(Row, row, rows) POINTERS_FOREACH (Row, row, (rows)->items)

Rows *rows_new(const Schema *schema);
Rows *rows_of(const Table *table);
Rows *rows_copy(const Rows *rows);

/* Every row of `schema` in the dataset; possibly none. */
Rows *rows_in(const Dataset *dataset, const Schema *schema);

/* Those of them with this text in a column; none if `dataset` is NULL. */
Rows *rows_with(const Dataset *dataset, const Schema *schema, const char *column, const char *text);

/* A table with copies of the rows. */
Table *rows_to_table(const Rows *rows);

void rows_free(Rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, rows_free)

static inline size_t rows_length(const Rows *rows) {
    return rows->items->len;
}

/* NULL past the end. */
static inline void *rows_at(const Rows *rows, size_t index) {
    return index < rows->items->len ? rows->items->pdata[index] : NULL;
}

static inline void rows_add(Rows *rows, const void *row) {
    g_ptr_array_add(rows->items, (gpointer)row);
}

static inline void rows_extend(Rows *rows, const Rows *more) {
    g_ptr_array_extend(rows->items, more->items, NULL, NULL);
}

/* These change `rows` in place and return it, so that they can be nested. */
Rows *rows_keep_text(Rows *rows, const char *column, const char *text);
Rows *rows_keep_number(Rows *rows, const char *column, double number);
Rows *rows_keep_present(Rows *rows, const char *column);
Rows *rows_keep_first(Rows *rows, size_t count);

/* A new selection of those that `others` holds too, in the order of `rows`. */
Rows *rows_among(const Rows *rows, const Rows *others);

/* A stable sort by "a -b c": `-` is descending, text is in natural order, missing comes last. */
Rows *rows_sort(Rows *rows, const char *order);

/* One Rows for each combination of the columns "a b c", in order of first appearance. */
GPtrArray *rows_group(const Rows *rows, const char *columns);

/* The same by any number of columns. */
GPtrArray *rows_group_by(const Rows *rows, const Column *const *columns, size_t count);

/* The same by an interned key, which may be NULL, that `key_of` gives each row. */
GPtrArray *rows_group_with(const Rows *rows,
                           const char *(*key_of)(const void *row, const void *context),
                           const void *context);

/* A row for each combination of the columns `by`: a copy of the first row that has it, with their
 * sums in the columns `sums`. */
Table *rows_add_up(const Rows *rows, const char *by, const char *sums);

/* Puts `rest` in the place of the rows after the first `most`, with their sums in the columns
 * `sums` and no other value. Returns how many it replaced: none, if there is only one. */
size_t rows_fold_rest(Rows *rows, size_t most, const char *sums, void *rest);

/* Whether the rows differ in any of the columns "a b c". */
bool rows_vary(const Rows *rows, const char *columns);

/* Of the result of rows_group: the first of its largest groups, or NULL; and an index of them by
 * their interned text in `column`, which borrows the groups. */
const Rows *groups_largest(const GPtrArray *groups);
GHashTable *groups_by_text(const GPtrArray *groups, const char *column);

/* Those of the columns "a b c" in which some row has a value, in the same form. */
const char *rows_filled_columns(const Rows *rows, const char *ids);

/* Over the values that are present; NaN or NULL when none is. */
double rows_sum(const Rows *rows, const char *id);
double rows_median(const Rows *rows, const char *id);
Summary rows_summarise(const Rows *rows, const char *id);
const void *rows_largest(const Rows *rows, const char *column);
const void *rows_smallest(const Rows *rows, const char *column);

/* A column's present values, as a GArray of double. */
GArray *rows_numbers(const Rows *rows, const char *id);

/* A text column's distinct present values, in order of first appearance. */
GPtrArray *rows_distinct(const Rows *rows, const char *id);

/* Puts the groups with more rows first. */
void groups_sort_by_size(GPtrArray *groups);
