/* The state that the steps of laying out one chart share. Private to src/plot. */
#pragma once

#include "base/array.h"
#include "plot/arrange.h"
#include "plot/ruler.h"

#include <math.h>

typedef struct {
    Point from, to;
    const Series *series; /* whose line it is part of; or NULL */
} Segment;

typedef struct {
    const Chart *chart; /* the arrangement's, or one panel of it */
    const Arrangement *arrangement;
    Fonts *fonts;
    Scene *scene;
    double em;
    bool for_print, gives_values;
    Naming naming;
    bool hides_y_labels;       /* the panel to its left has them */
    double left_margin;        /* that a panel must keep; 0 for what its labels need */
    GPtrArray *unnamed_guides; /* Series: those that found no room for their names */
    Box area;                  /* where the data goes */
    Ruler x, y;
    /* What a label must keep clear of. */
    GArray *texts;    /* Box */
    GArray *markers;  /* Box */
    GArray *segments; /* Segment */
} Layout;

/* Starts an empty scene of that width. */
void layout_start(Layout *layout, double width);

/* Frees what layout_start made, except the scene, which it returns. */
Scene *layout_finish(Layout *layout);

static inline bool is_horizontal(const Layout *layout) {
    return chart_is_horizontal(layout->chart);
}

static inline Font plain_font(const Layout *layout) {
    return (Font){layout->em};
}

static inline Font strong_font(const Layout *layout) {
    return (Font){layout->em, true};
}

static inline Point layout_point(const Layout *layout, double x, double y) {
    return (Point){ruler_position(&layout->x, x), ruler_position(&layout->y, y)};
}

/* Whether a point exists and lies in the data area. */
static inline bool layout_shows(const Layout *layout, Point point) {
    return box_holds(box_grow(layout->area, 0.01), box_around(point, 0));
}

static inline bool point_exists(Point point) {
    return !isnan(point.x) && !isnan(point.y);
}
