#include "output/pdf/slices.h"

#include "base/array.h"
#include "base/number.h"

/* In points. Parts of a box that merely touch would show a seam. */
#define BOX_OVERLAP 0.6

typedef struct {
    double top, bottom;
} VerticalSpan;

static const Point *path_points(const Scene *scene, const Shape *shape) {
    return &g_array_index(scene->points, Point, shape->first);
}

static VerticalSpan shape_extent(const Scene *scene, const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_TEXT:
        return (VerticalSpan){text_box(shape).top, text_box(shape).bottom};
    case SHAPE_CIRCLE:
    case SHAPE_ANCHOR:
        return (VerticalSpan){shape->at.y - shape->radius, shape->at.y + shape->radius};
    case SHAPE_PATH: {
        VerticalSpan extent = {scene->height, 0};
        for (size_t i = 0; i < shape->count; i++) {
            extent.top = fmin(extent.top, path_points(scene, shape)[i].y);
            extent.bottom = fmax(extent.bottom, path_points(scene, shape)[i].y);
        }
        return extent;
    }
    default:
        return (VerticalSpan){shape->box.top, shape->box.bottom};
    }
}

static int compare_tops(const void *a, const void *b) {
    return number_compare(((const VerticalSpan *)a)->top, ((const VerticalSpan *)b)->top);
}

/* The top of each slice, and then the bottom of the last. */
static GArray *find_edges(const Scene *scene) {
    g_autoptr(GArray) extents = array_new(VerticalSpan);
    ARRAY_FOREACH (const Shape, shape, scene->shapes) {
        VerticalSpan extent = shape_extent(scene, shape);
        if (shape->kind != SHAPE_BOX && extent.bottom > extent.top)
            array_push(extents, &extent);
    }
    array_sort(extents, compare_tops);
    GArray *edges = array_new(double);
    array_push(edges, &(double){0});
    double bottom = NAN;
    ARRAY_FOREACH (const VerticalSpan, extent, extents) {
        if (extent->top > bottom)
            array_push(edges, &(double){(bottom + extent->top) / 2});
        bottom = fmax(bottom, extent->bottom);
    }
    array_push(edges, &scene->height);
    return edges;
}

/* The index of the slice that holds `y`. */
static unsigned slice_at(const GArray *edges, double y) {
    unsigned low = 0, high = edges->len - 2;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (doubles(edges)[middle + 1] <= y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Copies a shape of `scene` to the slice that starts at `top`. */
static void copy_shape(Scene *slice, double top, const Scene *scene, Shape shape) {
    size_t first = slice->points->len;
    for (size_t i = 0; i < shape.count; i++) {
        Point point = path_points(scene, &shape)[i];
        array_push(slice->points, &(Point){point.x, point.y - top});
    }
    shape.first = first;
    shape.at.y -= top;
    shape.box.top -= top;
    shape.box.bottom -= top;
    if (shape.kind == SHAPE_BOX) {
        shape.box.top = fmax(shape.box.top, -BOX_OVERLAP);
        shape.box.bottom = fmin(shape.box.bottom, slice->height);
    }
    scene_add(slice, shape);
}

GPtrArray *scene_slices(const Scene *scene) {
    g_autoptr(GArray) edges = find_edges(scene);
    if (edges->len < 3)
        return NULL;
    GPtrArray *slices = g_ptr_array_new();
    for (unsigned i = 0; i + 1 < edges->len; i++)
        g_ptr_array_add(slices, scene_new(scene->width, doubles(edges)[i + 1] - doubles(edges)[i]));
    ARRAY_FOREACH (const Shape, shape, scene->shapes) {
        VerticalSpan extent = shape_extent(scene, shape);
        unsigned last = slice_at(edges, extent.bottom);
        for (unsigned i = slice_at(edges, extent.top); i <= last; i++)
            copy_shape(slices->pdata[i], doubles(edges)[i], scene, *shape);
    }
    return slices;
}
