#include "draw/scene.h"

#include "base/array.h"

#include <math.h>

Scene *scene_new(double width, double height) {
    Scene *scene = g_new0(Scene, 1);
    *scene = (Scene){width, height, array_new(Shape), array_new(Point)};
    return scene;
}

void scene_free(Scene *scene) {
    if (!scene)
        return;
    g_array_unref(scene->shapes);
    g_array_unref(scene->points);
    g_free(scene);
}

Shape *scene_add(Scene *scene, Shape shape) {
    return array_push(scene->shapes, &shape);
}

Shape *scene_path(Scene *scene, const Point *points, size_t count, Paint fill, Stroke stroke) {
    size_t first = scene->points->len;
    g_array_append_vals(scene->points, points, (guint)count);
    return scene_add(scene, (Shape){SHAPE_PATH, fill, stroke, .first = first, .count = count});
}

Shape *scene_line(Scene *scene, Point from, Point to, Stroke stroke) {
    return scene_path(scene, (Point[]){from, to}, 2, PAINT_NONE, stroke);
}

Shape *scene_box(Scene *scene, Box box, Paint fill) {
    return scene_add(scene, (Shape){SHAPE_BOX, fill, .box = box});
}

Shape *scene_circle(Scene *scene, Point centre, double radius, Paint fill, Stroke stroke) {
    return scene_add(scene, (Shape){SHAPE_CIRCLE, fill, stroke, .at = centre, .radius = radius});
}

Shape text_shape(Fonts *fonts, const char *text, Font font, Paint paint, Point at, Align align) {
    return (Shape){SHAPE_TEXT,
                   paint,
                   .at = at,
                   .text = text,
                   .font = font,
                   .align = align,
                   .width = fonts_width(fonts, text, font)};
}

void text_corners(const Shape *text, Point corners[4]) {
    double start = -text->width * text->align / 2, end = start + text->width;
    double top = -0.8 * text->font.size, bottom = 0.22 * text->font.size;
    const Point upright[] = {{start, top}, {end, top}, {end, bottom}, {start, bottom}};
    double cosine = cos(text->angle), sine = sin(text->angle);
    for (int i = 0; i < 4; i++)
        corners[i] = (Point){text->at.x + upright[i].x * cosine - upright[i].y * sine,
                             text->at.y + upright[i].x * sine + upright[i].y * cosine};
}

Box text_box(const Shape *text) {
    Point corners[4];
    text_corners(text, corners);
    Box box = box_around(corners[0], 0);
    for (int i = 1; i < 4; i++)
        box = box_with(box, corners[i]);
    return box;
}

void scene_place(Scene *scene, const Scene *part, Point at) {
    size_t first = scene->points->len;
    ARRAY_FOREACH (const Point, point, part->points)
        array_push(scene->points, &(Point){point->x + at.x, point->y + at.y});
    ARRAY_FOREACH (const Shape, original, part->shapes) {
        Shape *shape = scene_add(scene, *original);
        Box box = shape->box;
        shape->first += first;
        shape->box = (Box){box.left + at.x, box.top + at.y, box.right + at.x, box.bottom + at.y};
        shape->at = (Point){shape->at.x + at.x, shape->at.y + at.y};
    }
}

int scene_dashes(Stroke stroke, double lengths[4]) {
    static const double patterns[][4] = {{3, 2}, {1, 1.6}, {5, 1.6, 1, 1.6}, {7, 2}, {1, 2.4}};
    if (stroke.dash == DASH_SOLID)
        return 0;
    const double *pattern = patterns[stroke.dash - 1];
    for (int i = 0; i < 4; i++)
        lengths[i] = pattern[i] * stroke.width;
    return pattern[2] > 0 ? 4 : 2;
}

/* Liang and Barsky's method. */
bool box_clip_segment(Box box, Point *from, Point *to) {
    double dx = to->x - from->x, dy = to->y - from->y, enter = 0, leave = 1;
    const double toward[] = {-dx, dx, -dy, dy};
    const double room[] = {from->x - box.left, box.right - from->x, from->y - box.top,
                           box.bottom - from->y};
    for (int side = 0; side < 4; side++) {
        if (toward[side] == 0 && room[side] < 0)
            return false;
        if (toward[side] < 0)
            enter = fmax(enter, room[side] / toward[side]);
        if (toward[side] > 0)
            leave = fmin(leave, room[side] / toward[side]);
    }
    if (enter > leave)
        return false;
    if (leave < 1)
        *to = (Point){from->x + dx * leave, from->y + dy * leave};
    if (enter > 0)
        *from = (Point){from->x + dx * enter, from->y + dy * enter};
    return true;
}
