/* The steps that shape a table. Each returns a new table, or NULL after an error in the log.
 * Lists of column ids end with NULL. */
#pragma once

#include "table/formula_values.h"

enum { SHAPE_CELLS_ALWAYS_ALLOWED = 20000000, SHAPE_MOST_GROWTH = 20, SHAPE_MOST_COLUMNS = 10000 };

/* The largest table that a step may make, where the files and results have this many cells. */
double shape_most_cells(double cells_read);

/* False, with an error, for a table of more than `most_cells` or SHAPE_MOST_COLUMNS. */
bool shape_fits(ShapeLog *log, double rows, double columns, double most_cells);

/* The rows in which the formula is true. */
TypedTable *shape_filter(const TypedTable *table, const char *formula, ShapeLog *log);

/* With the formula's values as the column `id`, in the unit that this name has, if any. */
TypedTable *shape_derive(const TypedTable *table, const char *id, const char *formula,
                         ShapeLog *log);

/* A table being summarised: a row for each group, to which columns are added. */
typedef struct {
    const TypedTable *rows;
    RowGroups *groups;
    TypedTable *table; /* the result so far; NULL after an error */
} TableSummary;

/* Starts with the columns `by`. With none, there is one row. */
TableSummary summary_start(const TypedTable *table, const char *const *by, ShapeLog *log);
void summary_add(TableSummary *summary, const char *id, const char *formula, ShapeLog *log);
TypedTable *summary_finish(TableSummary *summary, ShapeLog *log);

/* A stable sort, with gaps last. An id that follows a `-` falls. */
TypedTable *shape_sort(const TypedTable *table, const char *const *order, ShapeLog *log);

TypedTable *shape_limit(const TypedTable *table, size_t count);

/* With the other table's further columns. A row that has no match there has gaps and a warning. */
TypedTable *shape_join(const TypedTable *table, const TypedTable *other, const char *const *on,
                       double most_cells, ShapeLog *log);

/* A row for each row and each of `ids`, with that id under `name_id` and its cell under `value_id`.
 */
TypedTable *shape_fold(const TypedTable *table, const char *const *ids, const char *name_id,
                       const char *value_id, double most_cells, ShapeLog *log);

/* A column for each value under `name_id`, with the cells of `value_id`. A row's key is `by`, or if
 * that is NULL all other columns. */
TypedTable *shape_pivot(const TypedTable *table, const char *name_id, const char *value_id,
                        const char *const *by, double most_cells, ShapeLog *log);

/* For the steps' own files. */

/* The columns with these ids; NULL after an error. */
GPtrArray *shape_columns(ShapeLog *log, const TypedTable *table, const char *const *ids);

/* A column by which to group rows: in one unit, if its cells convert. Samples are an error. */
TypedColumn *shape_key(ShapeLog *log, const TypedColumn *column);

/* shape_key of each column; NULL after an error, also an earlier one. */
GPtrArray *shape_keys(ShapeLog *log, const GPtrArray *columns);

/* Gives a new column this id, and the title and direction that the id has as a header. */
void shape_name_column(TypedColumn *column, const char *id);
