/* A figure's points as tables: for readers, and for its CSV. */
#pragma once

#include "doc/grid.h"
#include "figure/points.h"

/* A row for each category and a column for each series, with the best of a row in bold. Returns
 * whether any is. `unit` is the one to show the values in, or NULL for their own. */
bool points_fill_grid(Grid *grid, const Points *points, const FigureSpec *spec,
                      const Schema *schema, const char *unit, bool shows_spread);

/* The columns panel, series, x, y, low and high, and for a heat map color. */
Table *points_table(const Points *points, const FigureSpec *spec, const char *name);
