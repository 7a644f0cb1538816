/* Bars, spans and boxes. */
#pragma once

#include "plot/drawing.h"

void draw_bars(const Drawing *drawing);
void draw_boxes(const Drawing *drawing);

/* Whether the datum's bar ends beyond a fixed end of the axis. */
bool bar_is_cut(const Chart *chart, const Series *series, const Datum *datum);
