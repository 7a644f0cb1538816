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

void draw_area(const Drawing *drawing, const GArray *points) {
    Layout *layout = drawing->layout;
    g_autoptr(GArray) upper = array_new(Point);
    g_autoptr(GArray) lower = array_new(Point);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Point high = at_value(layout, datum, datum->y),
              low = at_value(layout, datum, datum->box_low);
        if (layout_shows(layout, high) && layout_shows(layout, low)) {
            array_push(upper, &high);
            array_push(lower, &low);
        } else {
            fill_between(drawing, upper, lower);
        }
    }
    fill_between(drawing, upper, lower);
    draw_polyline(drawing, points, series_stroke(layout, drawing->series));
}

static bool bin_box(const Layout *layout, const Datum *datum, Box *box) {
    Point foot = at_value(layout, &(Datum){datum->box_low}, 0);
    Point top = at_value(layout, &(Datum){datum->box_high}, datum->y);
    if (!point_exists(foot) || !point_exists(top))
        return false;
    foot = within_area(layout, foot);
    top = within_area(layout, top);
    *box = (Box){foot.x, top.y, top.x, foot.y};
    return box->left < box->right;
}

static bool is_only_histogram(const Drawing *drawing) {
    for (unsigned i = 0; i < drawing->layout->peers->len; i++) {
        const Series *other = drawing->layout->peers->pdata[i];
        if (other->mark == MARK_BIN && other->style != drawing->series->style)
            return false;
    }
    return !drawing->series->variant && !drawing->series->is_light;
}

void draw_bin_fills(const Drawing *drawing) {
    Layout *layout = drawing->layout;
    bool is_solid = is_only_histogram(drawing);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Box box;
        if (!bin_box(layout, datum, &box) || box.top == box.bottom)
            continue;
        if (is_solid && box.right - box.left > 0.3 * layout->em)
            box.right -= layout->em / 14;
        if (!is_solid) /* it runs under the next, so that no seam shows */
            box.right = fmin(box.right + layout->em / 24, layout->area.right);
        scene_box(layout->scene, box, series_paint(drawing->series) | (is_solid ? 0 : PAINT_TINT))
            ->tip = tip_of(drawing, datum);
        array_push(layout->markers, &box);
    }
}

void draw_bin_outline(const Drawing *drawing) {
    if (is_only_histogram(drawing))
        return;
    g_autoptr(GArray) outline = array_new(Point);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Box box;
        if (!bin_box(drawing->layout, datum, &box) || box.top == box.bottom)
            continue;
        Point corners[] = {{NAN, NAN},
                           {box.left, box.bottom},
                           {box.left, box.top},
                           {box.right, box.top},
                           {box.right, box.bottom}};
        bool adjoins = outline->len && ARRAY_END(Point, outline)[-1].x == box.left;
        if (adjoins)
            g_array_set_size(outline, outline->len - 1);
        g_array_append_vals(outline, corners + (adjoins ? 2 : 0), adjoins ? 3 : 5);
    }
    Stroke stroke = series_stroke(drawing->layout, drawing->series);
    stroke.width *= 0.8;
    draw_polyline(drawing, outline, stroke);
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
