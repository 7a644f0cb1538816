#include "draw/painter.h"

#include "base/array.h"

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

static void paint_text(cairo_t *cairo, const Shape *shape, const Theme *theme, Fonts *fonts) {
    set_paint(cairo, theme, shape->fill);
    cairo_save(cairo);
    cairo_translate(cairo, shape->at.x, shape->at.y);
    cairo_rotate(cairo, shape->angle);
    cairo_translate(cairo, -shape->width * shape->align / 2, 0);
    fonts_paint(fonts, cairo, shape->text, shape->font);
    cairo_restore(cairo);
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

void paint_scene(cairo_t *cairo, const Scene *scene, const Theme *theme, Fonts *fonts) {
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    ARRAY_FOREACH (const Shape, shape, scene->shapes) {
        switch (shape->kind) {
        case SHAPE_PATH:
            trace_path(cairo, scene, shape);
            break;
        case SHAPE_BOX:
            trace_box(cairo, shape->box, shape->radius);
            break;
        case SHAPE_CIRCLE:
            cairo_arc(cairo, shape->at.x, shape->at.y, shape->radius, 0, 2 * G_PI);
            cairo_close_path(cairo);
            break;
        case SHAPE_TEXT:
            paint_text(cairo, shape, theme, fonts);
            continue;
        case SHAPE_IMAGE:
            paint_image(cairo, shape);
            continue;
        case SHAPE_LINK:
        case SHAPE_ANCHOR:
        case SHAPE_VALUE:
            continue;
        }
        fill_and_stroke(cairo, shape, theme);
    }
}

cairo_status_t paint_write_to_string(void *string, const unsigned char *data, unsigned length) {
    g_string_append_len(string, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}
