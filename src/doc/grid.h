/* A table as readers see it: headers in words, and cells already formatted.
 * Put each row's cells from left to right, with their titles, and end the row: the first makes the
 * columns. Or add the columns first, and then bare cells, row after row. */
#pragma once

#include "doc/rich.h"
#include "table/rows.h"

typedef enum {
    GRID_TEXT,   /* left-aligned, and shortened in the middle where it does not fit */
    GRID_PROSE,  /* left-aligned, and wrapped */
    GRID_NUMBER, /* right-aligned, with tabular digits */
    GRID_BADGE,  /* a word on the colour of its tone */
    GRID_BAR,    /* a bar of the cell's `fraction` */
    GRID_TREND,  /* a sparkline of the cell's `trend` */
} GridKind;

typedef struct {
    const char *title;
    GridKind kind;
    bool is_main; /* the measure that stays in view on a narrow screen */
} GridColumn;

typedef struct {
    const char *text;
    const char *whole; /* the unshortened text, for a tooltip; or NULL */
    Tone tone;
    const char *link;
    double fraction;         /* from 0 to 1 */
    const Samples *trend;    /* oldest first */
    const char *detail;      /* quieter text after the cell's own, on a page; or NULL */
    const char *detail_link; /* where the detail leads; or NULL */
    const char *mention;     /* the end of `text`, in which Markdown may notify "@team"; or NULL */
    const char *keywords;    /* further words by which a page's filter finds the row; or NULL */
    const ResultKey *result; /* the result that it names, to which it is to link; or NULL */
    const ResultKey *gives;  /* the result for which links may lead to its row; or NULL */
    const char *row_anchor;  /* in a row's first cell, if a link leads to the row; else NULL */
    long distinct_at;        /* where its text differs from the column's others; see grid_finish */
    bool is_total; /* in a row's first cell: it sums others, and stays last in any order */
} Cell;

typedef struct {
    GArray *columns;      /* GridColumn */
    GArray *cells;        /* Cell */
    bool has_all_columns; /* a row has been ended, so that columns are no longer added */
} Grid;

Grid *grid_new(void);
void grid_free(Grid *grid);

void grid_column(Grid *grid, const char *title, GridKind kind);

/* Makes the column last added the main measure, in place of any other. */
void grid_mark_main_column(Grid *grid);

/* The column that names the rows, and that of the main measure; past the end for none. Unless one
 * was marked, the measure is the one before a bar, or else the first. */
size_t grid_name_column(const Grid *grid);
size_t grid_main_column(const Grid *grid);

/* A column of numbers for each of the titles "a|b|c". */
void grid_number_columns(Grid *grid, const char *titles);

/* These return the new cell, valid until the next is added. NULL text shows a dash. */
Cell *grid_text(Grid *grid, const char *text);
Cell *grid_number(Grid *grid, double value);
Cell *grid_bar(Grid *grid, double fraction);

/* A cell with its column. grid_put_number takes a formatted number, and so does grid_put_main, for
 * the main measure. */
Cell *grid_put(Grid *grid, const char *title, GridKind kind, const char *text);
Cell *grid_put_number(Grid *grid, const char *title, const char *text);
Cell *grid_put_main(Grid *grid, const char *title, const char *text);
Cell *grid_put_bar(Grid *grid, double fraction);

/* The row's cells "a b c" with their columns, as the schema titles and formats them. */
void grid_put_cells(Grid *grid, const Schema *schema, const void *row, const char *ids);

void grid_end_row(Grid *grid);

/* Makes the row of the cell last added a total, or the sum of the rows that are left out. */
void grid_mark_total(Grid *grid);

/* Columns, and a row's cells, as the schema titles and formats them; `ids` is "a b c". */
void grid_columns_of(Grid *grid, const Schema *schema, const char *ids);
void grid_cells_of(Grid *grid, const Schema *schema, const void *row, const char *ids);

/* The first `most` of `rows`, without any column that is empty in all of those. */
void grid_fill(Grid *grid, const Rows *rows, const char *ids, size_t most);

/* Shortens long names again, so that each keeps the part that tells it from the others. */
void grid_finish(Grid *grid);

/* Its text before any shortening. */
const char *cell_full_text(const Cell *cell);

static inline size_t grid_width(const Grid *grid) {
    return grid->columns->len;
}

static inline size_t grid_height(const Grid *grid) {
    return grid->columns->len ? grid->cells->len / grid->columns->len : 0;
}

static inline const GridColumn *grid_column_at(const Grid *grid, size_t column) {
    return &g_array_index(grid->columns, GridColumn, column);
}

static inline const Cell *grid_cell_at(const Grid *grid, size_t row, size_t column) {
    return &g_array_index(grid->cells, Cell, row * grid_width(grid) + column);
}

/* Whether a column is drawn, so that outputs of plain text leave it out. */
static inline bool grid_column_is_drawn(const Grid *grid, size_t column) {
    GridKind kind = grid_column_at(grid, column)->kind;
    return kind == GRID_BAR || kind == GRID_TREND;
}
