/* A figure's points as tables: for readers, and for its CSV. */
#pragma once

#include "doc/grid.h"
#include "figure/parts.h"

typedef enum { BOLD_ROW, BOLD_COLUMN, BOLD_NONE } Bold;

typedef struct {
    const char *unit; /* in which to show the values; NULL for their own */
    int decimals;     /* -1 for three significant digits */
    SpreadKind spread;
    Bold bold; /* where the best is sought */
} CellFormat;

/* A row for each category and a column for each series. Returns whether any cell is bold. */
bool points_fill_grid(Grid *grid, const Points *points, const FigureSpec *spec,
                      const Schema *schema, CellFormat format);

/* The columns panel, series, x, y, low and high; for a heat map color, for layers layer, and where
 * the parts' units differ, unit. */
Table *parts_table(const GPtrArray *parts, const char *name);
