/* The state that the steps of laying out one chart share. Private to src/plot. */
#pragma once

#include "plot/plot.h"
#include "plot/ruler.h"

typedef struct {
    Point from, to;
} Segment;

typedef struct {
    const Chart *chart;
    Fonts *fonts;
    Scene *scene;
    double em;
    bool for_grey;
    GPtrArray *unnamed_guides; /* Series: those that found no room for their names */
    Naming naming;
    Box area; /* where the data goes */
    Ruler x, y;
    /* What a label must keep clear of. */
    GArray *texts;    /* Box */
    GArray *markers;  /* Box */
    GArray *segments; /* Segment */
} Layout;

static inline bool is_lying(const Layout *layout) {
    return layout->chart->categories->len > 0;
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

/* frame.c: settles the scene's height, the area and the rulers, and draws all but the data. */
void frame_draw(Layout *layout, double top, double right_margin, double height);

/* marks.c */
void marks_draw(Layout *layout);
void marks_draw_key(Layout *layout, const Series *series, Point left, double width);
Paint style_paint(int style);

static inline Paint rule_paint(const Rule *rule) {
    return rule->style < 0 ? style_paint(rule->style) : PAINT_MUTED;
}

/* thin.c: the data worth drawing at this size, with every extreme. The caller frees it. */
GArray *thin_data(const Layout *layout, const Series *series);

/* names.c: how series are named. */
Naming names_choose(const Layout *layout);
double names_right_margin(const Layout *layout);
double names_draw_legend(Layout *layout, double top); /* returns its height */
bool names_draw(Layout *layout);                      /* false when some name found no room */

/* labels.c: text that keeps clear of what is drawn. */
void label_add(Layout *layout, Shape text);
bool label_try(Layout *layout, Shape text, Box within, bool may_cross_lines);
bool label_try_around(Layout *layout, Shape text, Point point, double distance);
void labels_draw_guides(Layout *layout);
void labels_draw(Layout *layout); /* of rules and single data */
