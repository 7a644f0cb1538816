#include "draw/painter.h"

#include "base/array.h"

#include <math.h>

static void set_paint(cairo_t *cairo, const Theme *theme, Paint paint) {
    Colour colour = theme_colour(theme, SCHEME_LIGHT, paint);
    cairo_set_source_rgb(cairo, colour.red, colour.green, colour.blue);
}

static void trace_box(cairo_t *cairo, Box box, double radius) {
    if (radius <= 0) {
        cairo_rectangle(cairo, box.left, box.top, box.right - box.left, box.bottom - box.top);
        return;
    }
    cairo_arc(cairo, box.right - radius, box.top + radius, radius, -G_PI_2, 0);
    cairo_arc(cairo, box.right - radius, box.bottom - radius, radius, 0, G_PI_2);
    cairo_arc(cairo, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
    cairo_arc(cairo, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cairo);
}

static void trace_path(cairo_t *cairo, const Scene *scene, const Shape *shape) {
    for (size_t i = 0; i < shape->count; i++) {
        Point point = g_array_index(scene->points, Point, shape->first + i);
        cairo_line_to(cairo, point.x, point.y);
    }
    if (shape->fill)
        cairo_close_path(cairo);
}

static void paint_image(cairo_t *cairo, const Shape *shape) {
    double scale =
        (shape->box.bottom - shape->box.top) / cairo_image_surface_get_height(shape->image);
    cairo_save(cairo);
    cairo_translate(cairo, shape->box.left, shape->box.top);
    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, shape->image, 0, 0);
    /* Not cairo_paint: as a page's first drawing, that makes cairo 1.16 forget the open tags. */
    cairo_rectangle(cairo, 0, 0, cairo_image_surface_get_width(shape->image),
                    cairo_image_surface_get_height(shape->image));
    cairo_fill(cairo);
    cairo_restore(cairo);
}

static void fill_and_stroke(cairo_t *cairo, const Shape *shape, const Theme *theme) {
    if (shape->fill) {
        set_paint(cairo, theme, shape->fill);
        cairo_fill_preserve(cairo);
    }
    if (shape->stroke.paint) {
        double dashes[4];
        cairo_set_dash(cairo, dashes, scene_dashes(shape->stroke, dashes), 0);
        cairo_set_line_width(cairo, shape->stroke.width);
        set_paint(cairo, theme, shape->stroke.paint);
        cairo_stroke(cairo);
    }
    cairo_new_path(cairo);
}

/* Level texts wait until something would cover them, and are then painted together, in their order.
 * A PDF repeats the font, the colour and the matrix after every line that comes between two. */
typedef struct {
    cairo_t *cairo;
    const Theme *theme;
    Fonts *fonts;
    GArray *texts;  /* PlacedText */
    GArray *paints; /* Paint, of each */
    GArray *boxes;  /* Box, of each */
} WaitingTexts;

static void paint_waiting(const WaitingTexts *waiting) {
    const Paint *paints = (const Paint *)(void *)waiting->paints->data;
    for (size_t first = 0, end; first < waiting->texts->len; first = end) {
        for (end = first; end < waiting->texts->len && paints[end] == paints[first];)
            end++;
        set_paint(waiting->cairo, waiting->theme, paints[first]);
        fonts_paint(waiting->fonts, waiting->cairo,
                    &g_array_index(waiting->texts, PlacedText, first), end - first);
    }
    g_array_set_size(waiting->texts, 0);
    g_array_set_size(waiting->paints, 0);
    g_array_set_size(waiting->boxes, 0);
}

static void paint_text(const WaitingTexts *waiting, const Shape *shape) {
    double start = -shape->width * shape->align / 2;
    if (shape->angle == 0) {
        Box box = text_box(shape);
        array_push(waiting->texts,
                   &(PlacedText){shape->text, shape->font, shape->at.x + start, shape->at.y});
        array_push(waiting->paints, &shape->fill);
        array_push(waiting->boxes, &box);
        return;
    }
    paint_waiting(waiting);
    cairo_t *cairo = waiting->cairo;
    set_paint(cairo, waiting->theme, shape->fill);
    cairo_save(cairo);
    cairo_translate(cairo, shape->at.x, shape->at.y);
    cairo_rotate(cairo, shape->angle);
    fonts_paint(waiting->fonts, cairo, &(PlacedText){shape->text, shape->font, start, 0}, 1);
    cairo_restore(cairo);
}

static Box box_of(const Scene *scene, const Shape *shape) {
    if (shape->kind == SHAPE_CIRCLE)
        return box_around(shape->at, shape->radius);
    if (shape->kind != SHAPE_PATH)
        return shape->box;
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < shape->count; i++)
        box = box_with(box, g_array_index(scene->points, Point, shape->first + i));
    return box;
}

static bool covers_waiting(const WaitingTexts *waiting, const Scene *scene, const Shape *shape) {
    Box box = box_grow(box_of(scene, shape), shape->stroke.width / 2);
    ARRAY_FOREACH (const Box, text, waiting->boxes)
        if (boxes_overlap(box, *text))
            return true;
    return false;
}

static void paint_shape(cairo_t *cairo, const Scene *scene, const Shape *shape,
                        const Theme *theme) {
    if (shape->kind == SHAPE_IMAGE) {
        paint_image(cairo, shape);
        return;
    }
    if (shape->kind == SHAPE_PATH) {
        trace_path(cairo, scene, shape);
    } else if (shape->kind == SHAPE_BOX) {
        trace_box(cairo, shape->box, shape->radius);
    } else {
        cairo_arc(cairo, shape->at.x, shape->at.y, shape->radius, 0, 2 * G_PI);
        cairo_close_path(cairo);
    }
    fill_and_stroke(cairo, shape, theme);
}

void paint_scene(cairo_t *cairo, const Scene *scene, const Theme *theme, Fonts *fonts) {
    g_autoptr(GArray) texts = array_new(PlacedText);
    g_autoptr(GArray) paints = array_new(Paint);
    g_autoptr(GArray) boxes = array_new(Box);
    WaitingTexts waiting = {cairo, theme, fonts, texts, paints, boxes};
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    ARRAY_FOREACH (const Shape, shape, scene->shapes) {
        switch (shape->kind) {
        case SHAPE_TEXT:
            paint_text(&waiting, shape);
            break;
        case SHAPE_PATH:
        case SHAPE_BOX:
        case SHAPE_CIRCLE:
        case SHAPE_IMAGE:
            if (covers_waiting(&waiting, scene, shape))
                paint_waiting(&waiting);
            paint_shape(cairo, scene, shape, theme);
            break;
        case SHAPE_LINK:
        case SHAPE_ANCHOR:
        case SHAPE_VALUE:
            break;
        }
    }
    paint_waiting(&waiting);
}

cairo_status_t paint_write_to_string(void *string, const unsigned char *data, unsigned length) {
    g_string_append_len(string, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}
