#include "plot/marks.h"

#include "base/intern.h"
#include "base/text.h"
#include "plot/areas.h"
#include "plot/bars.h"
#include "plot/cells.h"
#include "plot/lines.h"
#include "plot/style.h"
#include "plot/thin.h"
#include "plot/violins.h"

static GArray *points_of(const Drawing *drawing) {
    GArray *points = array_new(Point);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Point point = layout_point(drawing->layout, datum->x, datum->y);
        array_push(points, &point);
    }
    return points;
}

/* The middle of a band, and otherwise the datum itself. */
static Point place_of_value(const Drawing *drawing, const Datum *datum) {
    const Layout *layout = drawing->layout;
    if (drawing->series->mark == MARK_BAND)
        return at_value(layout, datum, (datum->low + datum->high) / 2);
    return layout_point(layout, datum->x, datum->y);
}

/* Lets a page give the values of a series whose shapes, from `first_shape` on, have few tips. A
 * long series gives the highest datum of each stretch, so that its peaks can be read. */
static void add_values(const Drawing *drawing, unsigned first_shape) {
    enum { MOST_IN_CHART = 400, FEWEST_IN_SERIES = 8 };
    Layout *layout = drawing->layout;
    const GArray *shapes = layout->scene->shapes, *data = drawing->data;
    unsigned tips = 0;
    for (unsigned i = first_shape; i < shapes->len; i++)
        tips += g_array_index(shapes, Shape, i).tip != NULL;
    if (2 * tips >= data->len || drawing->series->mark == MARK_GUIDE)
        return;
    double room = fmin(4 * (layout->area.right - layout->area.left) / layout->em,
                       (double)MOST_IN_CHART / layout->peers->len);
    unsigned stretch = (unsigned)ceil(data->len / fmax(room, FEWEST_IN_SERIES));
    for (unsigned first = 0; first < data->len; first += stretch) {
        Shape value = {SHAPE_VALUE};
        const Datum *highest = NULL;
        for (unsigned i = first; i < MIN(first + stretch, data->len); i++) {
            Point at = place_of_value(drawing, &g_array_index(data, Datum, i));
            if (layout_shows(layout, at) && (!highest || at.y < value.at.y)) {
                highest = &g_array_index(data, Datum, i);
                value.at = at;
            }
        }
        if (!highest)
            continue;
        const char *tip = datum_tip(layout->chart, drawing->series, highest);
        if (!*tip)
            continue;
        value.tip = text_shorten(intern(text_printable(tip)), 200);
        scene_add(layout->scene, value);
    }
}

static void draw_series(Layout *layout, const Series *series) {
    layout_select_axis(layout, series);
    g_autoptr(GArray) data = thin_data(layout, series);
    Drawing drawing = {layout, series, data};
    g_autoptr(GArray) points = points_of(&drawing);
    unsigned first_shape = layout->scene->shapes->len;
    switch (series->mark) {
    case MARK_LINE:
    case MARK_CURVE:
    case MARK_GUIDE:
        draw_line(&drawing, points);
        break;
    case MARK_POINT:
        draw_points(&drawing, points);
        break;
    case MARK_BAR:
        draw_bars(&drawing);
        break;
    case MARK_BOX:
        draw_boxes(&drawing);
        break;
    case MARK_BAND:
        draw_band(&drawing);
        break;
    case MARK_STEP:
        draw_steps(&drawing, points);
        break;
    case MARK_FLAME: /* see plot_chart */
        break;
    case MARK_CELL:
        draw_cells(&drawing);
        break;
    case MARK_STAIRS:
        draw_stairs(&drawing, points);
        break;
    case MARK_AREA:
        draw_area(&drawing, points);
        break;
    case MARK_BIN:
        draw_bin_outline(&drawing);
        break;
    case MARK_VIOLIN:
        draw_violins(&drawing);
        break;
    case MARK_NOTE: /* with the labels */
        break;
    }
    if (layout->gives_values)
        add_values(&drawing, first_shape);
}

/* Bands are opaque, so they go behind everything; an ideal line goes behind the measured ones. */
static bool is_background(const Series *series) {
    return series->mark == MARK_BAND ||
           (series->mark == MARK_GUIDE && series->style == STYLE_QUIET);
}

void marks_draw(Layout *layout) {
    const Chart *chart = layout->chart;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        layout_select_axis(layout, series);
        if (is_background(series))
            draw_series(layout, series);
        else if (series->mark == MARK_BIN)
            draw_bin_fills(&(Drawing){layout, series, series->data});
    }
    for (unsigned i = 0; i < chart->series->len; i++)
        if (!is_background(chart_series_at(chart, i)))
            draw_series(layout, chart_series_at(chart, i));
    layout_select_axis(layout, NULL);
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        if (series->mark == MARK_BOX)
            draw_medians(&(Drawing){layout, series, series->data});
    }
}

static bool is_outlined(const Series *series) {
    return series->mark == MARK_AREA || series->mark == MARK_BIN || series->mark == MARK_VIOLIN;
}

double marks_key_width(const Layout *layout, const Series *series) {
    if (is_outlined(series))
        return 1.6 * layout->em;
    if (series->mark == MARK_BAR || series->mark == MARK_BOX)
        return (layout->for_print ? 1.2 : 0.9) * layout->em;
    return (series->mark == MARK_POINT || series->mark == MARK_BAND ? 0.9 : 2) * layout->em;
}

void marks_draw_key(Layout *layout, const Series *series, Point left) {
    double em = layout->em, width = marks_key_width(layout, series);
    Box box = {left.x, left.y - 0.4 * em, left.x + width, left.y + 0.4 * em};
    if (series->mark == MARK_BAR || series->mark == MARK_BOX) {
        draw_filled(layout, series, box, NULL);
        return;
    }
    if (series->mark == MARK_BAND) {
        scene_box(layout->scene, box, series_paint(series) | PAINT_TINT);
        return;
    }
    if (is_outlined(series)) {
        scene_box(layout->scene, box, series_paint(series) | PAINT_TINT);
        scene_line(layout->scene, (Point){box.left, box.top}, (Point){box.right, box.top},
                   series_stroke(layout, series));
        return;
    }
    if (series->mark != MARK_POINT)
        scene_line(layout->scene, left, (Point){box.right, left.y}, series_stroke(layout, series));
    bool is_quiet = series->style == STYLE_QUIET;
    if (series->mark == MARK_POINT || (series->mark == MARK_LINE && !is_quiet) ||
        ((series->mark == MARK_CURVE || series->mark == MARK_STAIRS) &&
         curve_has_markers(layout, series)))
        draw_marker(layout, series, (Point){left.x + width / 2, left.y},
                    (is_quiet ? 0.18 : 0.26) * em);
}
