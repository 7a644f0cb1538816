/* What the kinds of mark share. */
#pragma once

#include "plot/layout.h"

typedef struct {
    Layout *layout;
    const Series *series;
    const GArray *data; /* thinned */
} Drawing;

/* NULL in a series too long for tooltips. */
const char *tip_of(const Drawing *drawing, const Datum *datum);

/* Joins the points, breaking at gaps and at the edge of the area. */
void draw_polyline(const Drawing *drawing, const GArray *points, Stroke stroke);

Point within_area(const Layout *layout, Point point);

/* Where `value` lies in the datum's row or column; what a log axis cannot show is at its foot. */
Point at_value(const Layout *layout, const Datum *datum, double value);

/* From each datum's `low` to its `high`. */
void draw_error_bars(const Drawing *drawing);
