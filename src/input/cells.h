/* A user's table as text, before anything is known of what its columns mean.
 * A column keeps each distinct text once, and a row holds its index there. */
#pragma once

#include "input/decimal_mark.h"

#include <math.h>

typedef struct {
    const char *header; /* interned */
    bool from_path;     /* its text comes from the file's path */
    bool is_context;    /* it describes several rows or the run, and measures none of them */
    GPtrArray *texts;   /* in order of first appearance; the first is "" */
    GArray
        *codes; /* for each row, an index of `texts`; it may be shorter or longer than the table */
    GHashTable *codes_by_text;
    GArray *numbers; /* see cells_numbers */
    /* Once a column has thousands of distinct numbers, further plain ones are kept here by row,
     * with NaN for other rows, and their code is 0. Until then it is NULL. */
    GArray *plain;
    unsigned last_code; /* of the cell that was set last */
} CellColumn;

typedef struct {
    Source *source;
    const char *form; /* in words, such as "CSV" */
    bool is_gathered; /* the rows were picked out of a document or a log, which may be no results */
    GPtrArray *columns; /* CellColumn */
    GHashTable *columns_by_header;
    GArray *lines; /* unsigned: where each row starts */
    GStringChunk *storage;
    DecimalMark decimal;
} Cells;

/* A cell such as "12", "12 ms", "600.5 ± 2.5" or "1:02.5". */
typedef struct {
    double value;     /* NaN when the cell is no number */
    double error;     /* in the same unit, or NaN */
    const char *unit; /* as written, interned; or NULL */
} CellNumber;

/* The unit of a cell that is written as on a clock; its value is in seconds. */
#define CLOCK_UNIT "h:mm:ss"

/* The source must outlive the cells. */
Cells *cells_new(Source *source, const char *form);
void cells_free(Cells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cells, cells_free)

/* The column with exactly this header, added if there is none. */
CellColumn *cells_column(Cells *cells, const char *header);

/* The column with this header, else one that `pattern` names as in csv.h; or NULL. */
CellColumn *cells_find(const Cells *cells, const char *pattern);

/* Adds a row's columns for a header, in which names may repeat or be empty. */
GPtrArray *cells_add_columns(Cells *cells, const GPtrArray *headers);

void cells_add_row(Cells *cells, long line);

/* Adds a row with a field for each of the columns; any other number of them is left out with a
 * warning. */
void cells_add_fields(Cells *cells, const GPtrArray *columns, const GPtrArray *fields, long line);

/* Sets a cell of the last row. */
void cells_set(Cells *cells, CellColumn *column, const char *text);

/* Sets a cell of any row. */
void cells_put(Cells *cells, CellColumn *column, size_t row, const char *text);

/* Gives every row the same cell. */
void cells_fill(Cells *cells, CellColumn *column, const char *text);

static inline size_t cells_length(const Cells *cells) {
    return cells->lines->len;
}

static inline long cells_line(const Cells *cells, size_t row) {
    return g_array_index(cells->lines, unsigned, row);
}

/* 0 for an empty cell, and in a NULL column. */
static inline unsigned cells_code(const CellColumn *column, size_t row) {
    return column && row < column->codes->len ? g_array_index(column->codes, unsigned, row) : 0;
}

static inline double cells_plain(const CellColumn *column, size_t row) {
    return column->plain && row < column->plain->len ? g_array_index(column->plain, double, row)
                                                     : NAN;
}

/* Unless it is set, takes the decimal mark that some cells require, if none requires the other. */
void cells_settle_decimal_mark(Cells *cells);

/* Unless the decimal mark is set, takes the point if a column shows that its commas part thousands.
 */
void cells_find_thousands(Cells *cells);

/* Where numbers have a form of their own, as in JSON, its decimal point says nothing of a text such
 * as "1,234". That is an error in a measure whose column does not show it to have thousands. */
void cells_refuse_doubtful_texts(const Cells *cells);

/* The column's texts as numbers, by code. A doubtful decimal mark is reported on the source. */
const CellNumber *cells_numbers(Cells *cells, CellColumn *column);

/* One cell's number, whichever way it is kept. */
static inline double cells_number(Cells *cells, CellColumn *column, size_t row) {
    double plain = cells_plain(column, row);
    return isnan(plain) ? cells_numbers(cells, column)[cells_code(column, row)].value : plain;
}

/* As cells_numbers, with nothing reported. Where the file has no decimal mark yet, either is
 * accepted. */
const CellNumber *cells_numbers_unchecked(const Cells *cells, CellColumn *column);

/* Frees the column's rows, which must not be used afterwards. */
void cells_release(CellColumn *column);

/* Whether the text is a number in some notation. It reports nothing, so it serves for guessing. */
bool cell_is_number(const char *text, CellNumber *number);
