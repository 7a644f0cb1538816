/* Lines, markers and error bars, and the choice of mark for each series. */
#include "plot/marks.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_TIPS = 300, FEW_QUIET = 40 };

Paint style_paint(int style) {
    static const Paint special[] = {PAINT_MUTED, PAINT_QUIET, PAINT_INK, PAINT_GOOD, PAINT_BAD};
    return style >= 0 ? PAINT_SERIES + style % SERIES_COLOURS : special[-style - 1];
}

Stroke line_stroke(const Layout *layout, const Series *series) {
    static const int dashes[] = {0, 4, 2, 3, 0, 4, 2, 3};
    int style = series->style;
    double weight = style == STYLE_QUIET                      ? 0.08
                    : style < 0 || series->mark == MARK_GUIDE ? 0.11
                                                              : 0.135;
    int dash = style == STYLE_REFERENCE ? 1 : style < 0 ? 0 : dashes[style % SERIES_COLOURS];
    return (Stroke){style_paint(style), weight * layout->em, dash};
}

static double marker_radius(const Drawing *drawing) {
    double share = drawing->series->style == STYLE_QUIET ? 0.17
                   : drawing->series->mark == MARK_POINT ? 0.3
                                                         : 0.23;
    return drawing->layout->em * (drawing->data->len > 80 ? fmin(share, 0.18) : share);
}

/* Shapes and fills alternate, so that series can be told apart in grey. */
static Shape *draw_marker(Layout *layout, const Series *series, Point at, double radius) {
    static const struct {
        int corners;
        double turn, size;
    } shapes[] = {{0}, {4, 0.125, 1.25}, {3, 0, 1.4}, {4, 0, 1.3}, {3, 0.5, 1.4}};
    int style = series->style;
    size_t index = style == STYLE_REFERENCE ? 1
                   : style < 0              ? 0
                                            : (size_t)style % G_N_ELEMENTS(shapes);
    bool hollow =
        style == STYLE_REFERENCE || style == 3 || (style > 4 && style % 10 > 4 && style % 10 != 8);
    hollow |=
        style == 1 && layout->for_grey && series->mark == MARK_POINT; /* no line or hue helps */
    Paint fill = hollow ? PAINT_PAPER : style_paint(style);
    Stroke stroke = hollow ? (Stroke){style_paint(style), layout->em * 0.095} : (Stroke){0};
    if (!shapes[index].corners)
        return scene_circle(layout->scene, at, radius, fill, stroke);
    Point corners[4];
    for (int i = 0; i < shapes[index].corners; i++) {
        double angle = 2 * G_PI * (shapes[index].turn + (double)i / shapes[index].corners);
        corners[i] = (Point){at.x + radius * shapes[index].size * sin(angle),
                             at.y - radius * shapes[index].size * cos(angle)};
    }
    return scene_path(layout->scene, corners, shapes[index].corners, fill, stroke);
}

static const char *position_text(const Chart *chart, const Datum *datum) {
    double index = round(chart->categories->len ? datum->y : datum->x);
    if (index >= 0 && index < chart->categories->len)
        return g_array_index(chart->categories, Category, (size_t)index).name;
    if (chart->x.names && index >= 0 && index < chart->x.names->len)
        return chart->x.names->pdata[(size_t)index];
    return format_round(datum->x, chart->x.unit);
}

const char *tip_of(const Drawing *drawing, const Datum *datum) {
    const Chart *chart = drawing->layout->chart;
    if (drawing->data->len > MOST_TIPS)
        return NULL;
    const char *tip = datum->tip;
    if (!tip) {
        const char *name = drawing->series->name;
        const char *value = is_lying(drawing->layout) ? format_quantity(datum->x, chart->x.unit)
                                                      : format_quantity(datum->y, chart->y.unit);
        tip = intern_printf("%s%s%s: %s", name ? name : "", name ? ", " : "",
                            position_text(chart, datum), value);
    }
    return text_shorten(intern(text_printable(tip)), 200);
}

static void flush_line(Layout *layout, GArray *points, Stroke stroke) {
    if (points->len > 1)
        scene_path(layout->scene, &g_array_index(points, Point, 0), points->len, PAINT_NONE,
                   stroke);
    g_array_set_size(points, 0);
}

bool point_exists(Point point) {
    return has_value(point.x) && has_value(point.y);
}

void draw_polyline(Layout *layout, const GArray *all, Stroke stroke) {
    g_autoptr(GArray) run = array_new(Point);
    for (unsigned i = 1; i < all->len; i++) {
        Segment part = {g_array_index(all, Point, i - 1), g_array_index(all, Point, i)};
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
    const Ruler *ruler = is_lying(layout) ? &layout->x : &layout->y;
    value = CLAMP(value, ruler->low, ruler->high);
    return is_lying(layout) ? layout_point(layout, value, datum->y)
                            : layout_point(layout, datum->x, value);
}

void draw_error_bars(const Drawing *drawing) {
    Layout *layout = drawing->layout;
    Stroke stroke = {style_paint(drawing->series->style),
                     layout->em * (is_lying(layout) ? 0.14 : 0.085)};
    if (drawing->series->mark == MARK_BAR)
        stroke.paint = PAINT_INK;
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Segment bar = {at_value(layout, datum, datum->low), at_value(layout, datum, datum->high)};
        if (datum->low < datum->high && layout_shows(layout, bar.from) &&
            layout_shows(layout, bar.to)) {
            scene_line(layout->scene, bar.from, bar.to, stroke);
            array_push(layout->segments, &bar);
        }
    }
}

static GArray *points_of(const Drawing *drawing) {
    GArray *points = array_new(Point);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Point point = layout_point(drawing->layout, datum->x, datum->y);
        array_push(points, &point);
    }
    return points;
}

/* On a crowded line only some points are marked; one between two gaps always is. */
static void draw_markers(const Drawing *drawing, const GArray *points) {
    Layout *layout = drawing->layout;
    double radius = marker_radius(drawing), room = layout->area.right - layout->area.left;
    bool is_line = drawing->series->mark == MARK_LINE;
    size_t most = (size_t)(room / (2.4 * radius)), stride = 1;
    if (is_line && (points->len > most || drawing->series->style == STYLE_QUIET))
        stride = points->len + 1;
    for (unsigned i = 0; i < points->len; i++) {
        const Point *point = &g_array_index(points, Point, i);
        bool alone = (i == 0 || !point_exists(point[-1])) &&
                     (i + 1 == points->len || !point_exists(point[1]));
        if (!layout_shows(layout, *point) || ((i + 1) % stride && !alone))
            continue;
        const char *tip = tip_of(drawing, &g_array_index(drawing->data, Datum, i));
        draw_marker(layout, drawing->series, *point, radius)->tip = tip;
        Box box = box_around(*point, radius);
        if (drawing->series->style != STYLE_QUIET ||
            points->len <= FEW_QUIET) /* a cloud may be written on */
            array_push(layout->markers, &box);
    }
}

static void draw_series(Layout *layout, const Series *series) {
    g_autoptr(GArray) data = thin_data(layout, series);
    Drawing drawing = {layout, series, data};
    g_autoptr(GArray) points = points_of(&drawing);
    switch (series->mark) {
    case MARK_LINE:
        draw_polyline(layout, points, line_stroke(layout, series));
        G_GNUC_FALLTHROUGH;
    case MARK_POINT:
        draw_error_bars(&drawing);
        draw_markers(&drawing, points);
        break;
    case MARK_BAR:
        draw_bars(&drawing);
        break;
    case MARK_BAND:
        draw_band(&drawing);
        break;
    case MARK_STEP:
        draw_steps(&drawing, points);
        break;
    case MARK_GUIDE:
        draw_polyline(layout, points, line_stroke(layout, series));
        break;
    }
}

void marks_draw(Layout *layout) {
    for (int bands = 1; bands >= 0; bands--) { /* they are opaque, so they go behind everything */
        for (unsigned i = 0; i < layout->chart->series->len; i++) {
            const Series *series = layout->chart->series->pdata[i];
            if ((series->mark == MARK_BAND) == bands)
                draw_series(layout, series);
        }
    }
}

void marks_draw_key(Layout *layout, const Series *series, Point left, double width) {
    Point middle = {left.x + width / 2, left.y};
    double em = layout->em;
    if (series->mark == MARK_BAR || series->mark == MARK_BAND) {
        Box box = {left.x, left.y - 0.35 * em, left.x + width, left.y + 0.35 * em};
        if (series->mark == MARK_BAR)
            draw_bar(layout, series->style, box, NULL);
        else
            scene_box(layout->scene, box, style_paint(series->style) | PAINT_TINT);
        return;
    }
    if (series->mark != MARK_POINT)
        scene_line(layout->scene, left, (Point){left.x + width, left.y},
                   line_stroke(layout, series));
    if (series->mark == MARK_POINT || (series->mark == MARK_LINE && series->style != STYLE_QUIET))
        draw_marker(layout, series, middle, (series->style == STYLE_QUIET ? 0.18 : 0.26) * em);
}
