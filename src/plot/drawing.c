#include "plot/drawing.h"

#include "base/intern.h"
#include "base/text.h"
#include "plot/style.h"

const char *tip_of(const Drawing *drawing, const Datum *datum) {
    if (drawing->data->len > MOST_TIPS || drawing->layout->for_print)
        return NULL;
    const char *tip = datum_tip(drawing->layout->chart, drawing->series, datum);
    return *tip ? text_shorten(intern(text_printable(tip)), 200) : NULL;
}

static void flush_line(Layout *layout, GArray *points, Stroke stroke) {
    if (points->len > 1)
        scene_path(layout->scene, &g_array_index(points, Point, 0), points->len, PAINT_NONE,
                   stroke);
    g_array_set_size(points, 0);
}

void draw_polyline(const Drawing *drawing, const GArray *points, Stroke stroke) {
    Layout *layout = drawing->layout;
    g_autoptr(GArray) run = array_new(Point);
    for (unsigned i = 1; i < points->len; i++) {
        Segment part = {g_array_index(points, Point, i - 1), g_array_index(points, Point, i),
                        drawing->series};
        bool leaves = !layout_shows(layout, part.to);
        if (point_exists(part.from) && point_exists(part.to) &&
            box_clip_segment(box_grow(layout->area, 0.01), &part.from, &part.to)) {
            if (!run->len)
                array_push(run, &part.from);
            array_push(run, &part.to);
            array_push(layout->segments, &part);
        }
        if (leaves)
            flush_line(layout, run, stroke);
    }
    flush_line(layout, run, stroke);
}

Point within_area(const Layout *layout, Point point) {
    Box area = layout->area;
    return (Point){CLAMP(point.x, area.left, area.right), CLAMP(point.y, area.top, area.bottom)};
}

Point at_value(const Layout *layout, const Datum *datum, double value) {
    const Ruler *ruler = is_horizontal(layout) ? &layout->x : &layout->y;
    value = CLAMP(value, ruler->low, ruler->high);
    return is_horizontal(layout) ? layout_point(layout, value, datum->y)
                                 : layout_point(layout, datum->x, value);
}

void draw_error_bars(const Drawing *drawing) {
    Layout *layout = drawing->layout;
    Stroke stroke = {series_paint(drawing->series),
                     layout->em * (is_horizontal(layout) ? 0.14 : 0.085)};
    if (drawing->series->mark == MARK_BAR)
        stroke = (Stroke){PAINT_INK, 0.09 * layout->em};
    if (drawing->series->mark == MARK_BOX)
        stroke.width = (drawing->series->is_light ? 0.08 : 0.12) * layout->em;
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Segment bar = {at_value(layout, datum, datum->low), at_value(layout, datum, datum->high)};
        if (datum->low < datum->high && layout_shows(layout, bar.from) &&
            layout_shows(layout, bar.to)) {
            scene_line(layout->scene, bar.from, bar.to, stroke);
            array_push(layout->segments, &bar);
        }
    }
}
