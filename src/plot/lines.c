#include "plot/lines.h"

#include "plot/style.h"

enum { FEW_MARKERS = 24, FEW_QUIET = 40, MANY_MARKERS = 80, DISTINCT_DASHES = 4 };

static double marker_radius(const Drawing *drawing) {
    double ems = drawing->series->mark == MARK_POINT ? 0.3 : 0.23;
    if (drawing->series->style == STYLE_QUIET)
        ems = 0.17;
    if (drawing->data->len > MANY_MARKERS)
        ems = fmin(ems, 0.18);
    if (drawing->series->is_swarm)
        ems = drawing->series->layer > 0 ? 0.105 : 0.17;
    else if (drawing->series->layer > 0)
        ems = fmin(ems, 0.24);
    return ems * drawing->layout->em;
}

static void mark_point(const Drawing *drawing, const GArray *points, unsigned index,
                       double radius) {
    Layout *layout = drawing->layout;
    Point point = g_array_index(points, Point, index);
    if (!layout_shows(layout, point))
        return;
    const char *tip = tip_of(drawing, &g_array_index(drawing->data, Datum, index));
    draw_marker(layout, drawing->series, point, radius)->tip = tip;
    Box box = box_around(point, radius);
    /* Labels may overlap a dense, light scatter. */
    if (drawing->series->style != STYLE_QUIET || points->len <= FEW_QUIET)
        array_push(layout->markers, &box);
}

void draw_points(const Drawing *drawing, const GArray *points) {
    draw_error_bars(drawing);
    for (unsigned i = 0; i < points->len; i++)
        mark_point(drawing, points, i, marker_radius(drawing));
}

bool curve_has_markers(const Layout *layout, const Series *series) {
    for (unsigned i = 0; i < layout->peers->len && series->style >= 0; i++)
        if (((const Series *)layout->peers->pdata[i])->style >= DISTINCT_DASHES)
            return layout->for_print;
    return false;
}

/* Marks the points that no line reaches, and where needed a few more, evenly along the line. */
static void mark_some_points(const Drawing *drawing, const GArray *points) {
    double em = drawing->layout->em;
    bool spaced = curve_has_markers(drawing->layout, drawing->series) ||
                  (drawing->series->mark == MARK_LINE && drawing->layout->for_print &&
                   drawing->series->style != STYLE_QUIET && drawing->layout->peers->len > 1);
    double length = (drawing->series->style % 5 + 1) * em; /* since the last marker */
    for (unsigned i = 0; i < points->len; i++) {
        const Point *point = &g_array_index(points, Point, i);
        bool follows = i > 0 && point_exists(point[-1]);
        bool leads = i + 1 < points->len && point_exists(point[1]);
        if (follows && point_exists(*point))
            length += hypot(point->x - point[-1].x, point->y - point[-1].y);
        if ((!follows && !leads) || (spaced && length > 6 * em)) {
            mark_point(drawing, points, i, 0.23 * em);
            length = 0;
        }
    }
}

/* A last value before a gap holds until the gap's x. */
void draw_stairs(const Drawing *drawing, const GArray *points) {
    g_autoptr(GArray) corners = array_new(Point);
    for (unsigned i = 0; i < points->len; i++) {
        const Point *point = &g_array_index(points, Point, i);
        if (i > 0)
            array_push(corners, &(Point){point->x, point[-1].y});
        array_push(corners, point);
    }
    draw_polyline(drawing, corners, series_stroke(drawing->layout, drawing->series));
    draw_error_bars(drawing);
    Box area = drawing->layout->area;
    if (points->len * 1.5 * drawing->layout->em > area.right - area.left) {
        mark_some_points(drawing, points);
        return;
    }
    for (unsigned i = 0; i < points->len; i++)
        mark_point(drawing, points, i, 0.18 * drawing->layout->em);
}

void draw_line(const Drawing *drawing, const GArray *points) {
    const Layout *layout = drawing->layout;
    const Series *series = drawing->series;
    draw_polyline(drawing, points, series_stroke(layout, series));
    double pitch = 2.4 * marker_radius(drawing);
    if (layout->for_print && points->len > FEW_MARKERS) /* on a screen they carry the tooltips */
        pitch = 0.95 * layout->em;
    bool is_crowded = points->len * pitch > layout->area.right - layout->area.left;
    if (series->mark == MARK_LINE && series->style != STYLE_QUIET && !is_crowded) {
        draw_points(drawing, points);
    } else if (series->mark != MARK_GUIDE) {
        draw_error_bars(drawing);
        mark_some_points(drawing, points);
    }
}
