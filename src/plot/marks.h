/* What the kinds of mark share. Private to src/plot. */
#pragma once

#include "plot/layout.h"

typedef struct {
    Layout *layout;
    const Series *series;
    const GArray *data; /* thinned */
} Drawing;

Stroke line_stroke(const Layout *layout, const Series *series);
const char *tip_of(const Drawing *drawing, const Datum *datum);
bool point_exists(Point point);
/* Joins the points, breaking at gaps and at the edge of the area. */
void draw_polyline(Layout *layout, const GArray *all, Stroke stroke);
Point within_area(const Layout *layout, Point point);
/* Where `value` lies in the datum's row or column; what a log axis cannot show is at its foot. */
Point at_value(const Layout *layout, const Datum *datum, double value);
void draw_error_bars(const Drawing *drawing);

/* bars.c */
void draw_bar(Layout *layout, int style, Box box, const char *tip);
void draw_bars(const Drawing *drawing);

/* areas.c */
void draw_band(const Drawing *drawing);
void draw_steps(const Drawing *drawing, const GArray *points);
