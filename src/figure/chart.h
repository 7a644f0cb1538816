/* Makes a chart of a figure's points. */
#pragma once

#include "figure/points.h"

/* One panel, upright and with the categories of all. A heat map with `own_cells` has only the rows
 * and columns that the panel uses. */
Chart *points_draw(const Points *points, const FigureSpec *spec, unsigned panel, bool own_cells);
