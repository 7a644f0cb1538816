#include "plot/areas.h"

#include "plot/style.h"

static void fill_between(const Drawing *drawing, GArray *upper, GArray *lower) {
    for (unsigned i = lower->len; i-- > 0;)
        array_push(upper, &g_array_index(lower, Point, i));
    if (upper->len > 2)
        scene_path(drawing->layout->scene, &g_array_index(upper, Point, 0), upper->len,
                   series_paint(drawing->series) | PAINT_TINT, (Stroke){0});
    g_array_set_size(upper, 0);
    g_array_set_size(lower, 0);
}

void draw_band(const Drawing *drawing) {
    g_autoptr(GArray) upper = array_new(Point);
    g_autoptr(GArray) lower = array_new(Point);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Point high = at_value(drawing->layout, datum, datum->high),
              low = at_value(drawing->layout, datum, datum->low);
        if (layout_shows(drawing->layout, high) && layout_shows(drawing->layout, low)) {
            array_push(upper, &high);
            array_push(lower, &low);
        } else {
            fill_between(drawing, upper, lower);
        }
    }
    fill_between(drawing, upper, lower);
}

void draw_steps(const Drawing *drawing, const GArray *points) {
    Layout *layout = drawing->layout;
    g_autoptr(GArray) outline = array_new(Point);
    g_autoptr(GArray) foot = array_new(Point);
    ARRAY_FOREACH (const Point, point, points) {
        if (!point_exists(*point))
            continue;
        Point next = within_area(layout, *point);
        if (outline->len)
            array_push(outline,
                       &(Point){next.x, g_array_index(outline, Point, outline->len - 1).y});
        array_push(outline, &next);
    }
    if (!outline->len)
        return;
    double bottom = layout->area.bottom;
    if (!layout->y.log)
        bottom = within_area(layout, (Point){0, ruler_position(&layout->y, 0)}).y;
    array_push(foot, &(Point){g_array_index(outline, Point, 0).x, bottom});
    array_push(foot, &(Point){g_array_index(outline, Point, outline->len - 1).x, bottom});
    g_autoptr(GArray) area = g_array_copy(outline);
    unsigned areas = 0;
    for (unsigned i = 0; i < layout->chart->series->len; i++)
        areas += chart_series_at(layout->chart, i)->mark == MARK_STEP;
    if (areas == 1) /* an opaque area would hide another */
        fill_between(drawing, area, foot);
    Stroke stroke = series_stroke(layout, drawing->series);
    stroke.width *= areas == 1 ? 0.7 : 0.9;
    draw_polyline(drawing, outline, stroke);
}
