/* Makes a chart of a figure's points. */
#pragma once

#include "figure/points.h"

/* Fills an empty chart. */
void points_draw(Chart *chart, const Points *points, const FigureSpec *spec);
