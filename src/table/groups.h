/* The rows of a typed table that agree in some columns. Equal numbers agree, however they are
 * spelt, and so do missing cells. */
#pragma once

#include "table/typed.h"

/* Groups are numbered in order of appearance. */
typedef struct {
    unsigned *of_row;
    size_t rows;
    unsigned count;
} RowGroups;

/* All rows in one group; no group if there are no rows. */
RowGroups *row_groups_new(size_t rows);
RowGroups *row_groups_copy(const RowGroups *groups);
void row_groups_free(RowGroups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RowGroups, row_groups_free)

/* By one column, and by each TypedColumn of an array. */
RowGroups *row_groups_of(const TypedColumn *column);
RowGroups *row_groups_by(const GPtrArray *columns, size_t rows);

/* Splits the groups further by a column, which may be NULL. */
void row_groups_split(RowGroups *groups, const TypedColumn *column);

/* A copy that is split so. */
RowGroups *row_groups_finer(const RowGroups *groups, const TypedColumn *column);

/* Whether the column varies within some group. */
bool row_groups_vary(const RowGroups *groups, const TypedColumn *column);

/* Whether rows that agree in `leader` agree in the column too. For NULL, whether all rows do. */
bool typed_follows(const TypedColumn *column, const TypedColumn *leader);

/* The first row of each group. The caller frees the result. */
unsigned *row_groups_firsts(const RowGroups *groups);

/* The rows, group by group and otherwise in order. */
typedef struct {
    unsigned *rows;
    unsigned *starts; /* for each group and one past the last, an index of `rows` */
} GroupedRows;

GroupedRows grouped_rows_of(const RowGroups *groups);
void grouped_rows_clear(GroupedRows *grouped);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GroupedRows, grouped_rows_clear)

static inline const unsigned *grouped_rows_in(GroupedRows grouped, unsigned group) {
    return grouped.rows + grouped.starts[group];
}

static inline size_t grouped_size(GroupedRows grouped, unsigned group) {
    return grouped.starts[group + 1] - grouped.starts[group];
}

/* The first row of each distinct cell that is not missing, as a GArray of unsigned. */
GArray *typed_distinct_rows(const TypedColumn *column);
