/* Bars, spans and boxes. */
#pragma once

#include "plot/drawing.h"

void draw_bars(const Drawing *drawing);
void draw_boxes(const Drawing *drawing);
void draw_medians(const Drawing *drawing); /* of boxes, over any dots on them */

/* Half the thickness of a series' bars, in the units of the axis that they stand on. */
double bar_half_thickness(const Drawing *drawing);

/* Whether the datum's bar ends beyond a fixed end of the axis. */
bool bar_is_cut(const Chart *chart, const Series *series, const Datum *datum);
