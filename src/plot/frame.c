#include "plot/frame.h"

#include "base/number.h"
#include "plot/categories.h"
#include "plot/labels.h"
#include "plot/style.h"

/* Panels share their axes, so this measures all of them. */
static void measure_data(const Layout *layout, Extent *x, Extent *y) {
    const Chart *chart = layout->arrangement->chart;
    Extent *values = is_horizontal(layout) ? x : y;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        bool is_ideal_line = series->mark == MARK_GUIDE && series->style == STYLE_QUIET;
        bool is_log = chart->y.scale == SCALE_LOG || chart->y.scale == SCALE_LOG2;
        if (series->mark == MARK_GUIDE &&
            !(is_ideal_line && is_log)) /* it would flatten the data */
            continue;
        ARRAY_FOREACH (const Datum, datum, series->data) {
            if (!is_plottable(datum->x) ||
                !is_plottable(series->mark == MARK_BAND ? datum->low : datum->y))
                continue;
            double half = series->mark == MARK_BAR && !is_horizontal(layout) ? 0.5 : 0;
            extent_add(x, datum->x - half);
            extent_add(x, datum->x + half);
            extent_add(y, datum->y);
            extent_add(values, datum->low);
            extent_add(values, datum->high);
            values->needs_zero |= series->mark == MARK_BAR || series->mark == MARK_STEP;
        }
    }
    ARRAY_FOREACH (const Rule, rule, chart->rules) {
        extent_add(rule->on_x ? x : y, rule->from);
        extent_add(rule->on_x ? x : y, rule->to);
    }
}

static double natural_upright_height(const Layout *layout) {
    double em = layout->em, width = layout->scene->width, aspect = layout->chart->aspect;
    double height = fmin(0.62 * width - 5 * em, 19 * em);
    if (aspect > 0)
        height = aspect * width - 5 * em;
    height = fmax(height, fmin(0.4 * width, 13 * em) + (aspect >= 0.4 ? 2 * em : 0));
    if (layout->for_print) /* a paper has a page limit */
        height = fmin(height, (aspect >= 0.4 ? 22 : 12.5) * em);
    return fmax(height, 8 * em);
}

static bool all_bars_are_labelled(const Chart *chart) {
    for (unsigned i = 0; i < chart->series->len; i++)
        ARRAY_FOREACH (const Datum, datum, chart_series_at(chart, i)->data)
            if (has_value(datum->x) && !datum->label)
                return false;
    return true;
}

static double natural_row_height(const Layout *layout) {
    const Chart *chart = layout->chart;
    double em = layout->em, least = rows_least_height(layout);
    unsigned count = chart->categories->len;
    if (chart_has_mark(chart, MARK_CELL))
        return layout->for_print || count > 24 ? fmin(1.6 * em, fmax(least, 26 * em / count))
                                               : 2 * em;
    double row = least + (layout->for_print && count > 12 ? 0.1 : 0.65) * em;
    if (chart->bars != BARS_AS_PLACED) {
        double each = layout->for_print ? 0.6 * em : 0.9 * em;
        if (all_bars_are_labelled(chart))
            each = 1.35 * em;
        return fmax(row, layout->arrangement->side_by_side * each);
    }
    for (unsigned i = 0; i < chart->series->len; i++)
        if (chart_series_at(chart, i)->mark != MARK_BAR)
            row = fmax(row, count > 12 ? 2.2 * em : 3.5 * em);
    return row;
}

/* `wanted` is 0 for what the chart needs. Only lanes and a heat map's rows give up their names. */
static double area_height(const Layout *layout, double wanted) {
    enum { MOST_NAMED_CELL_ROWS = 60 };
    double em = layout->em, upright = natural_upright_height(layout);
    const Categories *rows = &layout->arrangement->y;
    double count = rows->high - rows->low;
    bool has_cells = chart_has_mark(layout->chart, MARK_CELL);
    bool is_flexible = !is_horizontal(layout) || rows_are_lanes(layout) ||
                       (has_cells && count > MOST_NAMED_CELL_ROWS);
    if (wanted != 0)
        return fmax(wanted, is_flexible ? 4 * em : count * rows_least_height(layout));
    if (!is_horizontal(layout))
        return upright;
    if (is_flexible)
        return CLAMP(count * 1.3 * em, 4 * em, upright * (has_cells ? 2 : 1.2));
    return count * natural_row_height(layout);
}

static double tick_width(const Layout *layout, const Ruler *ruler) {
    double width = 0;
    for (int i = 0; i < ruler->tick_count; i++)
        width = fmax(width, fonts_width(layout->fonts, ruler->ticks[i].text, plain_font(layout)));
    return width;
}

static Shape x_tick_label(const Layout *layout, const Tick *tick) {
    Point at = {ruler_position(&layout->x, tick->value), layout->area.bottom + 1.5 * layout->em};
    Shape text =
        text_shape(layout->fonts, tick->text, plain_font(layout), PAINT_MUTED, at, ALIGN_MIDDLE);
    text.at.x = CLAMP(at.x, text.width / 2, layout->scene->width - text.width / 2);
    return text;
}

static bool x_ticks_fit(const Layout *layout) {
    double reached = -INFINITY;
    for (int i = 0; i < layout->x.tick_count; i++) {
        Shape text = x_tick_label(layout, &layout->x.ticks[i]);
        if (text_box(&text).left < reached + 1.1 * layout->em)
            return false;
        reached = text_box(&text).right;
    }
    return true;
}

static void fit_x(Layout *layout, Extent extent, double right_margin) {
    const Categories *columns = &layout->arrangement->x;
    if (columns->items->len) {
        layout->x = (Ruler){.low = columns->low,
                            .high = columns->high,
                            .start = layout->area.left,
                            .end = layout->area.right};
        return;
    }
    for (int most = (int)fmin(10, layout->scene->width / layout->em / 3.6);; most--) {
        layout->x =
            ruler_fit(&layout->chart->x, extent, most, is_horizontal(layout) && right_margin == 0);
        layout->x.start = layout->area.left;
        layout->x.end = layout->area.right;
        if (x_ticks_fit(layout) || most <= 2)
            break;
    }
    if (!x_ticks_fit(layout))
        layout->x.tick_count = 1;
}

static void fit_y(Layout *layout, Extent extent, double height) {
    const Categories *rows = &layout->arrangement->y;
    double em = layout->em;
    layout->area.bottom = layout->area.top + height;
    if (is_horizontal(layout)) {
        bool is_tight = rows_are_lanes(layout) || chart_has_mark(layout->chart, MARK_CELL);
        layout->y = (Ruler){.low = rows->high, .high = rows->low};
        layout->area.left = rows_name_width(layout) + (is_tight ? 0.5 : 1) * em;
    } else {
        layout->y =
            ruler_fit(&layout->chart->y, extent, (int)fmin(8, height / (2.2 * em) + 1), true);
        layout->area.left = tick_width(layout, &layout->y) + 0.6 * em;
    }
    if (layout->left_margin > 0)
        layout->area.left = layout->left_margin;
    layout->y.start = layout->area.bottom;
    layout->y.end = layout->area.top;
}

/* The part of the area that a rule covers, which for a line has no thickness. */
static bool rule_box(const Layout *layout, const Rule *rule, Box *box) {
    const Ruler *ruler = rule->on_x ? &layout->x : &layout->y;
    double from = ruler_position(ruler, rule->from);
    double to = rule->to > rule->from ? ruler_position(ruler, rule->to) : from;
    *box = layout->area;
    if (rule->on_x) {
        box->left = fmax(fmin(from, to), box->left);
        box->right = fmin(fmax(from, to), box->right);
    } else {
        box->top = fmax(fmin(from, to), box->top);
        box->bottom = fmin(fmax(from, to), box->bottom);
    }
    return has_value(from) && box->left <= box->right + 0.01 && box->top <= box->bottom + 0.01;
}

void frame_draw_rules(Layout *layout) {
    ARRAY_FOREACH (const Rule, rule, layout->chart->rules) {
        Box box;
        if (rule->to > rule->from || !rule_box(layout, rule, &box))
            continue;
        Segment line = {{box.left, box.top}, {box.right, box.bottom}};
        scene_line(layout->scene, line.from, line.to,
                   (Stroke){rule_paint(rule), layout->em / 12,
                            rule->style == STYLE_REFERENCE ? DASH_DASHED : DASH_SOLID});
        array_push(layout->segments, &line);
    }
}

static void draw_strips(Layout *layout) {
    ARRAY_FOREACH (const Rule, rule, layout->chart->rules) {
        Box box;
        if (rule->to > rule->from && rule_box(layout, rule, &box))
            scene_box(layout->scene, box, PAINT_QUIET | PAINT_TINT);
    }
}

static void draw_ticks(Layout *layout) {
    Box area = layout->area;
    double em = layout->em;
    Stroke grid = {PAINT_HAIRLINE, em / 13}, edge = {PAINT_QUIET, em / 13};
    for (int i = 0; i < layout->y.tick_count; i++) {
        double y = ruler_position(&layout->y, layout->y.ticks[i].value);
        scene_line(layout->scene, (Point){area.left, y}, (Point){area.right, y},
                   layout->y.ticks[i].value == 0 ? edge : grid);
        Shape text =
            text_shape(layout->fonts, layout->y.ticks[i].text, plain_font(layout), PAINT_MUTED,
                       (Point){area.left - 0.6 * em, y + TEXT_MIDDLE * em}, ALIGN_END);
        if (!layout->hides_y_labels)
            label_try(layout, text, (Box){-0.01, 0, area.left, layout->scene->height}, true);
    }
    for (int i = 0; i < layout->x.tick_count; i++) {
        double x = ruler_position(&layout->x, layout->x.ticks[i].value);
        bool is_grid = is_horizontal(layout) && layout->x.ticks[i].value != 0;
        double top = is_horizontal(layout) ? area.top : area.bottom;
        scene_line(layout->scene, (Point){x, top}, (Point){x, area.bottom + 0.35 * em},
                   is_grid ? grid : edge);
        label_add(layout, x_tick_label(layout, &layout->x.ticks[i]));
    }
    if (!is_horizontal(layout))
        scene_line(layout->scene, (Point){area.left, area.bottom}, (Point){area.right, area.bottom},
                   edge);
}

void frame_draw_x_title(Layout *layout, double left, double right) {
    const char *title = axis_title(&layout->chart->x);
    Font font = plain_font(layout);
    double width = layout->scene->width;
    double half =
        fonts_width(layout->fonts, fonts_fit(layout->fonts, title, font, width), font) / 2;
    Point at = {CLAMP((left + right) / 2, half, width - half),
                layout->scene->height - 0.35 * layout->em};
    label_add_fitted(
        layout,
        (Shape){.text = title, .font = font, .fill = PAINT_INK, .at = at, .align = ALIGN_MIDDLE},
        width);
}

/* The names under the axis take height from the y axis, whose labels take width from the names. So
 * the names are planned for a first guess, and again with the margin that this gives. */
static UprightNames fit_y_and_columns(Layout *layout, Extent y, double height_above_title) {
    UprightNames columns = {.height = 1.9 * layout->em};
    double left = 0;
    for (int round = 0; round < 4; round++) {
        double wanted = fmax(1, height_above_title - layout->area.top - columns.height);
        fit_y(layout, y, area_height(layout, has_value(height_above_title) ? wanted : 0));
        if (!layout->arrangement->x.items->len)
            break;
        double overhang = layout->left_margin > 0 ? 0 : columns.overhang;
        left = fmax(left, fmax(layout->area.left, fmin(overhang, 0.3 * layout->scene->width)));
        layout->area.left = left;
        columns = columns_plan(layout, layout->area.right - left);
    }
    return columns;
}

void frame_draw(Layout *layout, FrameSize size) {
    const Chart *chart = layout->chart;
    double em = layout->em, title_height = chart->x.title ? X_TITLE_EMS * em : 0;
    bool has_columns = layout->arrangement->x.items->len > 0;
    layout->area.top = size.top;
    layout->area.right =
        layout->scene->width - fmax(size.right_margin, (has_columns ? 0.45 : 0.8) * em);
    Extent x = extent_empty(), y = extent_empty();
    measure_data(layout, &x, &y);
    UprightNames columns =
        fit_y_and_columns(layout, y, size.height > 0 ? size.height - title_height : NAN);
    fit_x(layout, x, size.right_margin);
    layout->scene->height = layout->area.bottom + columns.height + title_height;

    draw_strips(layout);
    if (chart->x.title)
        frame_draw_x_title(layout, layout->area.left, layout->area.right);
    draw_ticks(layout);
    if (has_columns)
        columns_draw_names(layout, columns);
    if (is_horizontal(layout) && !layout->hides_y_labels && !rows_are_lanes(layout))
        rows_draw_names(layout);
}
