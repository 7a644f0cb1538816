/* The state that the steps of laying out one chart share. Private to src/plot. */
#pragma once

#include "base/array.h"
#include "plot/arrange.h"
#include "plot/ruler.h"

#include <math.h>

typedef struct {
    Point from, to;
    const Series *series; /* whose line it is part of; or NULL */
    bool is_rule;         /* then a label may interrupt it */
} Segment;

/* What a frame's axes must cover. */
typedef struct {
    Extent x, y, y2, color;
} Extents;

typedef struct {
    const Chart *chart; /* the arrangement's: one frame */
    const Arrangement *arrangement;
    Fonts *fonts;
    Scene *scene;
    double em;
    bool for_print, gives_values;
    Naming naming;
    const GPtrArray *peers; /* Series: all that the same legend names, in any panel */
    bool is_panel;
    bool hides_x_labels;       /* the panel below has them */
    bool hides_y_labels;       /* the panel to its left has them */
    double widest_row_name;    /* a longer one is shortened */
    double widest_margin;      /* for names and labels right of the area */
    GPtrArray *unnamed_guides; /* the names of those that found no room for them */
    Extents extents;
    Box area; /* where the data goes */
    Ruler x, y;
    Ruler left_y, right_y; /* `y` is one of these: see layout_select_axis */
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

/* Makes `y` the ruler of the series' axis; for NULL, the left one. */
static inline void layout_select_axis(Layout *layout, const Series *series) {
    layout->y = series && series->on_y2 ? layout->right_y : layout->left_y;
}

/* Whether the titles of the y axes are turned and stand beside them, and not above the data. */
static inline bool titles_are_beside(const Layout *layout) {
    return layout->is_panel || chart_has_y2(layout->chart);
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
