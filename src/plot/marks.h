/* Draws each series with its kind of mark. */
#pragma once

#include "plot/layout.h"

void marks_draw(Layout *layout);

/* A sample of the series for a legend, from the middle of its left edge. */
double marks_key_width(const Layout *layout, const Series *series);
void marks_draw_key(Layout *layout, const Series *series, Point left);
