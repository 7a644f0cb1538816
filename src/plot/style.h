/* What a series' style looks like: its colour, line, marker and pattern. */
#pragma once

#include "plot/layout.h"

Paint series_paint(const Series *series);
Paint rule_paint(const Rule *rule);
Stroke series_stroke(const Layout *layout, const Series *series);

/* Shapes and fills alternate, so that series can be told apart in grey. */
Shape *draw_marker(Layout *layout, const Series *series, Point at, double radius);

/* Fills a bar or a box. In print, each series has a pattern of its own. */
void draw_filled(Layout *layout, const Series *series, Box box, const char *tip);

/* Whether that fill is light, so that what is drawn on it must be dark. */
bool fill_is_light(const Layout *layout, const Series *series);
