/* A table whose columns are known only at run time: a user's file, a result table that a figure
 * names, or what a step made of either. Each column has a type and a unit.
 *
 * A cell has a number, a text, both or neither. In a column of numbers, a text is the number as it
 * was written ("3.10", "4 KiB"), or a word in its place ("OOM"). Tables share columns, so only a
 * column's maker may change it. */
#pragma once

#include "base/array.h"
#include "table/table.h"
#include "table/units.h"

#include <limits.h>

/* The column that says which file a row is from. */
#define FILE_COLUMN "file"

typedef struct {
    Column about;           /* its id, title, type, role, unit and direction; text is interned */
    size_t length;          /* of the table */
    double *numbers;        /* each of these five has an item for each row, or is NULL */
    double *errors;         /* as in "600.5 ± 2.5" */
    const char **row_units; /* interned; a row that has one is in it, and not in about.unit */
    const Samples **samples;
    unsigned *codes;           /* indexes of `texts`; 0 for none */
    GPtrArray *texts;          /* distinct, after a first NULL */
    GHashTable *codes_by_text; /* while texts are being set */
    const char *const *order;  /* the values in the order that the user listed, or NULL */
    bool is_from_path;         /* its text is a part of the file's path */
    int sort_direction;        /* 1 or -1 if the table was last sorted by it, rising or falling */
} TypedColumn;

/* With only missing cells. */
TypedColumn *typed_column_new(Column about, size_t length);
TypedColumn *typed_column_ref(const TypedColumn *column);
void typed_column_unref(TypedColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TypedColumn, typed_column_unref)

static inline double typed_number(const TypedColumn *column, size_t row) {
    return column && column->numbers ? column->numbers[row] : NAN;
}

static inline unsigned typed_code(const TypedColumn *column, size_t row) {
    return column && column->codes ? column->codes[row] : 0;
}

/* The cell's own text, or NULL. It lasts as long as the column. */
static inline const char *typed_written(const TypedColumn *column, size_t row) {
    return typed_code(column, row) ? column->texts->pdata[column->codes[row]] : NULL;
}

static inline const Samples *typed_samples(const TypedColumn *column, size_t row) {
    return column && column->samples ? column->samples[row] : NULL;
}

static inline const char *typed_unit(const TypedColumn *column, size_t row) {
    return column->row_units && column->row_units[row] ? column->row_units[row]
                                                       : column->about.unit;
}

/* Every cell of a NULL column is missing. */
static inline bool typed_is_missing(const TypedColumn *column, size_t row) {
    return !typed_code(column, row) && isnan(typed_number(column, row)) &&
           !typed_samples(column, row);
}

static inline bool typed_holds_numbers(const TypedColumn *column) {
    return column_is_numeric(&column->about);
}

/* The cell's own text, else its number's; NULL when it has neither. */
const char *typed_text(const TypedColumn *column, size_t row);

/* The text of the first cell that has any; "" when there is none. */
const char *typed_first_text(const TypedColumn *column);

/* The first text that stands in place of a number; or NULL. */
const char *typed_first_word(const TypedColumn *column);

/* The first word for a failed run, such as "OOM", in these rows or if `rows` is NULL in all; or
 * NULL. */
const char *typed_failure(const TypedColumn *column, const unsigned *rows, size_t count);

bool typed_has_any_number(const TypedColumn *column);

/* Whether a person may have chosen each of its first thousand numbers, also as KiB, MiB and so on.
 */
bool typed_is_round(const TypedColumn *column);

/* Whether some cell of the column, or of one that it was selected from, has this text. */
bool typed_has_text(const TypedColumn *column, const char *text);

/* The numbers of these rows, or of all if `rows` is NULL, with samples one by one. */
GArray *typed_values(const TypedColumn *column, const unsigned *rows, size_t count);

void typed_set_number(TypedColumn *column, size_t row, double number);
void typed_set_error(TypedColumn *column, size_t row, double error);
void typed_set_text(TypedColumn *column, size_t row, const char *text);
void typed_set_unit(TypedColumn *column, size_t row, const char *interned);
void typed_set_samples(TypedColumn *column, size_t row, const Samples *samples);

/* Gives every row the same text. */
void typed_fill_text(TypedColumn *column, const char *text);

/* The code of a text, which is added if it is new; 0 for NULL and "". */
unsigned typed_code_for(TypedColumn *column, const char *text);

/* Copies a cell, with its unit if that is not the column's. */
void typed_copy_cell(TypedColumn *to, size_t to_row, const TypedColumn *from, size_t from_row);

static inline void typed_forget_order(TypedColumn *column) {
    column->order = NULL;
    column->sort_direction = 0;
}

/* Gives equal numbers the spelling of the first of them. */
void typed_unify_spellings(TypedColumn *column);

/* In a list of rows, one whose cells are all missing. */
#define NO_ROW UINT_MAX

/* A new column of these rows; of all, if `rows` is NULL. */
TypedColumn *typed_column_select(const TypedColumn *column, const unsigned *rows, size_t count);

/* Multiplies every value. */
void typed_scale(TypedColumn *column, UnitFactor factor);

#define NO_UNIT "no unit"

/* The distinct units of the cells that have a value, by their symbols. NO_UNIT stands for a
 * number other than 0 that lacks one where others have one. */
GPtrArray *typed_units(const TypedColumn *column);

/* A column with every value in `unit`, or for NULL in its own, else the first cell's. A column
 * without a unit is taken to be in it. NULL when a cell does not convert. */
TypedColumn *typed_column_in_unit(const TypedColumn *column, const char *unit);

typedef struct {
    const char *name; /* interned; for messages */
    size_t length;
    GPtrArray *columns;        /* TypedColumn */
    GHashTable *indexes_by_id; /* from 1 */
    bool is_sorted;            /* by a step, so that the order of the rows means something */
} TypedTable;

TypedTable *typed_table_new(const char *name, size_t length);
void typed_table_free(TypedTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TypedTable, typed_table_free)

#define TYPED_FOREACH(column, table) POINTERS_FOREACH (TypedColumn, column, (table)->columns)

/* Takes over the column, which replaces one of the same id. Returns it. */
TypedColumn *typed_table_put(TypedTable *table, TypedColumn *column);

/* NULL when there is no column with exactly this id. */
TypedColumn *typed_table_find(const TypedTable *table, const char *id);

GPtrArray *typed_table_ids(const TypedTable *table);

/* How many cells it has, where each sample counts as one. */
double typed_table_size(const TypedTable *table);

/* A new table that shares the columns. */
TypedTable *typed_table_copy(const TypedTable *table);

/* A new table of these rows. */
TypedTable *typed_table_select(const TypedTable *table, const unsigned *rows, size_t count);

/* The rows of each TypedTable in turn. A column that one lacks has gaps there. */
TypedTable *typed_tables_append(const GPtrArray *tables, const char *name);
