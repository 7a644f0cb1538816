/* Lists of columns such as "a -b c", by which rows are sorted and grouped. */
#pragma once

#include "table/schema.h"

#include <glib.h>

enum { MOST_SORT_KEYS = 12 };

typedef struct {
    size_t count;
    const Column *columns[MOST_SORT_KEYS];
    bool descending[MOST_SORT_KEYS];
} SortKeys;

SortKeys sort_keys_parse(const Schema *schema, const char *list);

/* The order of two rows by one column; a missing value comes last either way. */
int cell_compare(const void *a, const void *b, const Column *column, bool descending);

/* Sorts pointers to rows; see rows_sort. */
void sort_keys_apply(const Schema *schema, const char *order, GPtrArray *rows);
