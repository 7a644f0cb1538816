/* Schemas describe row structs, so code uses typed fields while writers walk any table alike.
 *
 * A text field is an interned `const char *`, NULL when missing. Numbers, integers and flags
 * (1 or 0) are `double`, NaN when missing. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum { COLUMN_TEXT, COLUMN_NUMBER, COLUMN_INTEGER, COLUMN_FLAG, COLUMN_SAMPLES } ColumnType;
typedef enum { ROLE_KEY, ROLE_MEASURE, ROLE_NOTE } ColumnRole;
typedef enum { BETTER_NEITHER, BETTER_LOWER, BETTER_HIGHER } Better;

/* Repeated measurements of one value; immutable, and never freed. */
typedef struct {
    size_t count;
    double values[];
} Samples;

typedef struct {
    const char *id; /* the field's name, and the CSV header; NULL ends a list */
    size_t offset;
    ColumnType type;
    ColumnRole role;
    const char *title; /* in words, for a table's header */
    const char *unit;  /* see table/format.h; NULL for none */
    Better better;
    const char *help; /* for the reference, where the title does not say it all */
    /* For text that comes from a path or can name a machine: the word for it under --anonymous. */
    const char *identifies;
    bool in_row_unit; /* a measure whose unit is the row's column "unit" */
} Column;

typedef struct {
    const char *name;  /* data/NAME.csv */
    const char *title; /* in words */
    const char *row;   /* what one row is */
    size_t row_size;
    const Column *columns;
    const char *appendix; /* ids of the columns in the PDF's appendix, space-separated */
} Schema;

/* After the field come the title, then optionally the unit, `.better` and `.help`. */
#define COLUMN(Row, field, type, role, ...)                                                        \
    { #field, offsetof(Row, field), type, role, __VA_ARGS__ }
#define KEY_TEXT(Row, field, ...) COLUMN(Row, field, COLUMN_TEXT, ROLE_KEY, __VA_ARGS__)
#define KEY_INTEGER(Row, field, ...) COLUMN(Row, field, COLUMN_INTEGER, ROLE_KEY, __VA_ARGS__)
#define KEY_FLAG(Row, field, ...) COLUMN(Row, field, COLUMN_FLAG, ROLE_KEY, __VA_ARGS__)
#define MEASURE(Row, field, ...) COLUMN(Row, field, COLUMN_NUMBER, ROLE_MEASURE, __VA_ARGS__)
#define COUNT(Row, field, ...) COLUMN(Row, field, COLUMN_INTEGER, ROLE_MEASURE, __VA_ARGS__)
#define SAMPLES(Row, field, ...) COLUMN(Row, field, COLUMN_SAMPLES, ROLE_MEASURE, __VA_ARGS__)
#define NOTE_TEXT(Row, field, ...) COLUMN(Row, field, COLUMN_TEXT, ROLE_NOTE, __VA_ARGS__)
#define NOTE_INTEGER(Row, field, ...) COLUMN(Row, field, COLUMN_INTEGER, ROLE_NOTE, __VA_ARGS__)
#define NOTE_FLAG(Row, field, ...) COLUMN(Row, field, COLUMN_FLAG, ROLE_NOTE, __VA_ARGS__)

/* A schema made at run time from `count` columns, whose offsets it sets. It is never freed, and
 * its text must be interned. */
const Schema *schema_new(const char *name, const char *title, const char *row,
                         const Column *columns, size_t count);

size_t schema_width(const Schema *schema);

/* NULL when there is no such column. */
const Column *schema_find(const Schema *schema, const char *id);

/* For ids written in the source: an unknown one is a bug, and aborts. */
const Column *schema_column(const Schema *schema, const char *id);

static inline void *cell_address(const void *row, const Column *column) {
    return (char *)row + column->offset;
}

static inline double cell_number(const void *row, const Column *column) {
    return *(const double *)cell_address(row, column);
}

static inline const char *cell_text(const void *row, const Column *column) {
    return *(const char *const *)cell_address(row, column);
}

static inline const Samples *cell_samples(const void *row, const Column *column) {
    return *(const Samples *const *)cell_address(row, column);
}

static inline void cell_set_number(void *row, const Column *column, double number) {
    *(double *)cell_address(row, column) = number;
}

static inline void cell_set_text(void *row, const Column *column, const char *interned) {
    *(const char **)cell_address(row, column) = interned;
}

static inline bool column_is_numeric(const Column *column) {
    return column->type != COLUMN_TEXT && column->type != COLUMN_SAMPLES;
}

static inline bool cell_is_missing(const void *row, const Column *column) {
    if (column_is_numeric(column))
        return !isfinite(cell_number(row, column));
    return column->type == COLUMN_TEXT ? !cell_text(row, column) : !cell_samples(row, column);
}

/* A lasting copy of the finite ones among `values`; NULL when there are none. */
const Samples *samples_new(const double *values, size_t count);

/* Each value multiplied by `times` and divided by `over`. NULL gives NULL. */
const Samples *samples_scaled(const Samples *samples, double times, double over);

/* The samples of a text of numbers between spaces, which may stand in brackets. */
const Samples *samples_parse(const char *text);

/* "lower", "higher" or NULL. */
const char *better_name(Better better);
Better better_parse(const char *name);
