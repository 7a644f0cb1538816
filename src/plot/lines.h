/* Lines, curves, stairs and points. */
#pragma once

#include "plot/drawing.h"

void draw_line(const Drawing *drawing, const GArray *points);
void draw_stairs(const Drawing *drawing, const GArray *points);
void draw_points(const Drawing *drawing, const GArray *points);

/* Whether a curve needs a few markers, because dashes alone would not tell it from the others. */
bool curve_has_markers(const Layout *layout, const Series *series);
