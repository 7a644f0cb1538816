/* A figure's points as tables: for readers, and for its CSV. */
#pragma once

#include "doc/grid.h"
#include "figure/points.h"

typedef struct {
    const char *unit; /* in which to show the values; NULL for their own */
    int decimals;     /* -1 for three significant digits */
    SpreadKind spread;
} CellFormat;

/* A row for each category and a column for each series, with the best of a row in bold. Returns
 * whether any is. */
bool points_fill_grid(Grid *grid, const Points *points, const FigureSpec *spec,
                      const Schema *schema, CellFormat format);

/* The columns panel, series, x, y, low and high, and for a heat map color. */
Table *points_table(const Points *points, const FigureSpec *spec, const char *name);
