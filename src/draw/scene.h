/* A drawing of paths and text with its geometry settled. y grows downwards. */
#pragma once

#include "draw/fonts.h"
#include "draw/theme.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    double left, top, right, bottom;
} Box;

typedef enum {
    SHAPE_PATH,
    SHAPE_BOX,
    SHAPE_CIRCLE,
    SHAPE_TEXT,
    SHAPE_IMAGE,
    SHAPE_LINK,   /* an area that leads to `text` */
    SHAPE_ANCHOR, /* the place that "#text" leads to */
    SHAPE_VALUE,  /* a place without a mark, where a page's reader gets the `tip` */
} ShapeKind;

typedef enum { ALIGN_START, ALIGN_MIDDLE, ALIGN_END } Align;

typedef enum {
    DASH_SOLID,
    DASH_DASHED,
    DASH_DOTTED,
    DASH_DASHDOT,
    DASH_LONG,
    DASH_SPARSE_DOTS
} Dash;

typedef struct {
    Paint paint;
    double width;
    Dash dash;
} Stroke;

typedef struct {
    ShapeKind kind;
    Paint fill;
    Stroke stroke;
    const char *tip;     /* a tooltip, where the output has them */
    size_t first, count; /* a path's points; it is closed when it has a fill */
    Box box;             /* of a box or link */
    double radius;       /* of a circle, or of a box's corners */
    Point at; /* a circle's centre, an anchor, or where text is aligned on its baseline */
    const char *text;
    Font font;
    Align align;
    double width;           /* of the text */
    double angle;           /* of the text, in radians, clockwise about `at` */
    cairo_surface_t *image; /* borrowed; it fills `box` */
} Shape;

typedef struct {
    double width, height;
    GArray *shapes;      /* Shape, from the back */
    GArray *points;      /* Point */
    const char *warning; /* what did not fit into a chart of this size, or NULL */
} Scene;

Scene *scene_new(double width, double height);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* These return the new shape, valid until the next is added. Text must be interned or literal. */
Shape *scene_path(Scene *scene, const Point *points, size_t count, Paint fill, Stroke stroke);
Shape *scene_line(Scene *scene, Point from, Point to, Stroke stroke);
Shape *scene_box(Scene *scene, Box box, Paint fill);
Shape *scene_circle(Scene *scene, Point centre, double radius, Paint fill, Stroke stroke);
Shape *scene_add(Scene *scene, Shape shape);

/* A text shape, measured but not yet added. */
Shape text_shape(Fonts *fonts, const char *text, Font font, Paint paint, Point at, Align align);

/* The corners of a text's line, from its ascenders to its descenders; and the box around them. */
void text_corners(const Shape *text, Point corners[4]);
Box text_box(const Shape *text);

/* From the middle of a line of capitals or digits down to its baseline, at size 1. */
#define TEXT_MIDDLE 0.36

/* Copies `part` into `scene` with its origin at `at`. */
void scene_place(Scene *scene, const Scene *part, Point at);

/* Fills `lengths` with a stroke's dash pattern, and returns how many there are. */
int scene_dashes(Stroke stroke, double lengths[4]);

static inline bool boxes_overlap(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline bool box_holds(Box outer, Box inner) {
    return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
           inner.bottom <= outer.bottom;
}

static inline Box box_grow(Box box, double margin) {
    return (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline Box box_around(Point centre, double margin) {
    return box_grow((Box){centre.x, centre.y, centre.x, centre.y}, margin);
}

/* The smallest box that holds both. */
static inline Box box_with(Box box, Point point) {
    return (Box){MIN(box.left, point.x), MIN(box.top, point.y), MAX(box.right, point.x),
                 MAX(box.bottom, point.y)};
}

/* Cuts the segment to the part within `box`; false when there is none. */
bool box_clip_segment(Box box, Point *from, Point *to);
