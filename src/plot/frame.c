#include "plot/frame.h"

#include "base/number.h"
#include "plot/annotations.h"
#include "plot/categories.h"
#include "plot/labels.h"
#include "plot/names.h"
#include "plot/style.h"
#include "stats/summary.h"

#define TITLE_LINE_EMS 1.2

static bool stands_on_zero(Mark mark) {
    return mark == MARK_BAR || mark == MARK_STEP || mark == MARK_AREA || mark == MARK_BIN;
}

static void measure_series(const Chart *chart, const Series *series, Extents *extents) {
    Extent *x = &extents->x, *y = series->on_y2 ? &extents->y2 : &extents->y;
    Extent *values = chart_is_horizontal(chart) ? x : y;
    double half = series->mark == MARK_BAR && !chart_is_horizontal(chart) ? 0.5 : 0;
    ARRAY_FOREACH (const Datum, datum, series->data) {
        if (!is_plottable(datum->x) ||
            !is_plottable(series->mark == MARK_BAND ? datum->low : datum->y))
            continue;
        extent_add(x, series->mark == MARK_BIN ? datum->box_low : datum->x - half);
        extent_add(x, series->mark == MARK_BIN ? datum->box_high : datum->x + half);
        extent_add(y, datum->y);
        extent_add(values, datum->low);
        extent_add(values, datum->high);
        if (series->mark == MARK_CELL)
            extent_add(&extents->color, datum->color);
        values->needs_zero |= stands_on_zero(series->mark);
    }
}

Extents extents_of(const Chart *chart) {
    Extents extents = {extent_empty(), extent_empty(), extent_empty(), extent_empty()};
    bool is_log = chart->y.scale == SCALE_LOG || chart->y.scale == SCALE_LOG2;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        /* A guide would flatten the data, except for an ideal line on a log axis. */
        if (series->mark != MARK_GUIDE || (series->style == STYLE_QUIET && is_log))
            measure_series(chart, series, &extents);
    }
    ARRAY_FOREACH (const Rule, rule, chart->rules) {
        extent_add(rule->on_x ? &extents.x : &extents.y, rule->from);
        extent_add(rule->on_x ? &extents.x : &extents.y, rule->to);
    }
    return extents;
}

static double natural_upright_height(const Layout *layout) {
    double em = layout->em, width = layout->scene->width, aspect = layout->chart->aspect;
    if (layout->is_panel) /* notes need room between the lines */
        return fmax(fmin(0.66 * (layout->area.right - layout->area.left),
                         (layout->for_print ? 11.5 : 15) * em),
                    (chart_has_mark(layout->chart, MARK_NOTE) ? 13 : 9.5) * em);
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
    double row = least + 0.85 * em;
    if (layout->for_print && (count > 12 || layout->is_panel))
        row = least + (count > 36 ? 0.12 : 0.3) * em;
    if (chart->bars != BARS_AS_PLACED) {
        double each = layout->for_print ? 0.6 * em : 0.9 * em;
        if (!chart_has_mark(chart, MARK_BAR))
            each *= 1.5;
        if (all_bars_are_labelled(chart))
            each = (layout->for_print ? 1.35 : 1.5) * em;
        if (chart_has_mark(chart, MARK_VIOLIN))
            row = each = 2.8 * em;
        unsigned places = layout->arrangement->side_by_side;
        return places > 1 ? fmax(row, places * each) : row;
    }
    /* Points have their labels above them, and their repeats below. */
    return chart_has_mark(chart, MARK_BAR) ? row : fmax(row, (count > 12 ? 2.2 : 3.5) * em);
}

/* Only lanes and the many rows of a heat map give up their names. */
static bool has_flexible_height(const Layout *layout) {
    enum { MOST_NAMED_CELL_ROWS = 60 };
    return !is_horizontal(layout) || rows_are_lanes(layout) ||
           (chart_has_mark(layout->chart, MARK_CELL) &&
            layout->chart->categories->len > MOST_NAMED_CELL_ROWS);
}

static double row_count(const Layout *layout) {
    return layout->arrangement->y.high - layout->arrangement->y.low;
}

double frame_least_height(const Layout *layout) {
    return has_flexible_height(layout) ? 4 * layout->em
                                       : row_count(layout) * rows_least_height(layout);
}

double frame_natural_height(const Layout *layout) {
    double em = layout->em, upright = natural_upright_height(layout);
    if (!is_horizontal(layout))
        return upright;
    if (has_flexible_height(layout))
        return CLAMP(row_count(layout) * 1.3 * em, 4 * em,
                     upright * (chart_has_mark(layout->chart, MARK_CELL) ? 2 : 1.2));
    return row_count(layout) * natural_row_height(layout);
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

static void fit_x(Layout *layout, bool snaps) {
    const Categories *columns = &layout->arrangement->x;
    Box area = layout->area;
    if (columns->items->len) {
        layout->x = (Ruler){
            .low = columns->low, .high = columns->high, .start = area.left, .end = area.right};
        return;
    }
    double width =
        layout->is_panel ? area.right - area.left + 4 * layout->em : layout->scene->width;
    for (int most = (int)fmin(10, width / layout->em / 3.6);; most--) {
        layout->x = ruler_fit(&layout->chart->x, layout->extents.x, most, snaps);
        layout->x.start = area.left;
        layout->x.end = area.right;
        if (layout->chart->x.ticks || x_ticks_fit(layout))
            return;
        if (most <= 2)
            break;
    }
    layout->x.tick_count = 1;
}

static void fit_y(Layout *layout) {
    const Chart *chart = layout->chart;
    const Categories *rows = &layout->arrangement->y;
    Box area = layout->area;
    int most = (int)fmin(8, (area.bottom - area.top) / (2.2 * layout->em) + 1);
    if (is_horizontal(layout))
        layout->left_y = (Ruler){.low = rows->high, .high = rows->low};
    else
        layout->left_y = ruler_fit(&chart->y, layout->extents.y, most, true);
    if (chart_has_y2(chart))
        layout->right_y = ruler_fit_beside(&chart->y2, layout->extents.y2, most, &layout->left_y);
    layout->left_y.start = layout->right_y.start = area.bottom;
    layout->left_y.end = layout->right_y.end = area.top;
    layout_select_axis(layout, NULL);
}

/* It may reach a little beyond the area at both ends. */
static double side_title_length(const Layout *layout) {
    return layout->area.bottom - layout->area.top + 1.2 * layout->em;
}

/* The lines of a title beside its axis; returns how many there are. */
static int side_title_lines(const Layout *layout, const Axis *axis, const char *lines[2]) {
    if (!axis->title || !titles_are_beside(layout))
        return 0;
    name_wrap(axis_title(axis), side_title_length(layout), plain_font(layout), layout->fonts,
              lines);
    return lines[1] ? 2 : 1;
}

static double side_title_width(const Layout *layout, const Axis *axis) {
    const char *lines[2];
    int count = side_title_lines(layout, axis, lines);
    return count ? (count * TITLE_LINE_EMS + 0.3) * layout->em : 0;
}

static double left_margin(const Layout *layout) {
    double em = layout->em, title = side_title_width(layout, &layout->chart->y);
    if (layout->hides_y_labels)
        return title + 0.8 * em;
    if (!is_horizontal(layout))
        return title + tick_width(layout, &layout->left_y) + 0.6 * em;
    bool is_tight = rows_are_lanes(layout) || chart_has_mark(layout->chart, MARK_CELL) ||
                    layout->arrangement->y.group_names > 0;
    return title + rows_name_width(layout) + (is_tight ? 0.5 : 1) * em;
}

Box frame_fit(Layout *layout) {
    const Chart *chart = layout->chart;
    double em = layout->em;
    fit_y(layout);
    double for_labels = annotations_margin(layout), for_names = names_margin(layout);
    Box margins = {.left = left_margin(layout), .top = 0.3 * em, .bottom = 1.9 * em};
    if (is_horizontal(layout))
        for_names = fmax(for_names, for_labels);
    else
        margins.top += 0.4 * em + for_labels;
    fit_x(layout, is_horizontal(layout) && for_names == 0 && !layout->is_panel);
    margins.right = (layout->arrangement->x.items->len ? 0.45 : 0.8) * em;
    if (for_names > 0)
        margins.right = fmax(margins.right, fmin(for_names + 0.6 * em, layout->widest_margin));
    if (chart_has_y2(chart))
        margins.right =
            tick_width(layout, &layout->right_y) + 0.6 * em + side_title_width(layout, &chart->y2);
    if (layout->hides_x_labels) {
        margins.bottom = 0.7 * em;
    } else if (layout->arrangement->x.items->len) {
        UprightNames columns = columns_plan(layout);
        margins.bottom = columns.height;
        margins.left = fmax(margins.left, fmin(columns.overhang, 1.07 * layout->widest_margin));
    }
    if (chart->x.title)
        margins.bottom += X_TITLE_EMS * em;
    return margins;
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

static int compare_starts(gconstpointer a, gconstpointer b) {
    return number_compare(((const Interval *)a)->start, ((const Interval *)b)->start);
}

/* Where along a rule there is text, with some room around it. */
static GArray *gaps_in_rule(const Layout *layout, Box line, bool is_upright) {
    GArray *gaps = array_new(Interval);
    double em = layout->em;
    ARRAY_FOREACH (const Box, text, layout->texts) {
        if (!boxes_overlap(box_grow(line, is_upright ? 0.15 * em : 0.02 * em), *text))
            continue;
        Box around = box_grow(*text, 0.2 * em);
        array_push(gaps, &(Interval){is_upright ? around.top : around.left,
                                     is_upright ? around.bottom : around.right});
    }
    g_array_sort(gaps, compare_starts);
    return gaps;
}

static void draw_rule(Layout *layout, const Rule *rule, Box line) {
    Stroke stroke = {rule_paint(rule), layout->em / 12,
                     rule->style == STYLE_REFERENCE ? DASH_DASHED : DASH_SOLID};
    g_autoptr(GArray) gaps = gaps_in_rule(layout, line, rule->on_x);
    double from = rule->on_x ? line.top : line.left, end = rule->on_x ? line.bottom : line.right;
    array_push(gaps, &(Interval){end, end});
    ARRAY_FOREACH (const Interval, gap, gaps) {
        double to = fmin(gap->start, end);
        if (to - from > 0.4 * layout->em && rule->on_x)
            scene_line(layout->scene, (Point){line.left, from}, (Point){line.left, to}, stroke);
        else if (to - from > 0.4 * layout->em)
            scene_line(layout->scene, (Point){from, line.top}, (Point){to, line.top}, stroke);
        from = fmax(from, gap->end);
    }
}

void frame_reserve_rules(Layout *layout) {
    Box box;
    ARRAY_FOREACH (const Rule, rule, layout->chart->rules)
        if (!(rule->to > rule->from) && rule_box(layout, rule, &box))
            array_push(layout->segments,
                       &(Segment){{box.left, box.top}, {box.right, box.bottom}, .is_rule = true});
}

void frame_draw_rules(Layout *layout) {
    Box box;
    ARRAY_FOREACH (const Rule, rule, layout->chart->rules)
        if (!(rule->to > rule->from) && rule_box(layout, rule, &box))
            draw_rule(layout, rule, box);
}

static void draw_strips(Layout *layout) {
    ARRAY_FOREACH (const Rule, rule, layout->chart->rules) {
        Box box;
        if (rule->to > rule->from && rule_box(layout, rule, &box))
            scene_box(layout->scene, box, PAINT_QUIET | PAINT_TINT);
    }
}

/* With a second axis, one that has a single series takes its colour. */
static Paint axis_paint(const Layout *layout, bool is_y2, Paint plain) {
    const Series *only = NULL;
    for (unsigned i = 0; i < layout->chart->series->len && chart_has_y2(layout->chart); i++) {
        const Series *series = chart_series_at(layout->chart, i);
        if (series->on_y2 != is_y2 || !series->name || series->mark == MARK_GUIDE)
            continue;
        if (series->variant || (only && series_paint(only) != series_paint(series)))
            return plain;
        only = series;
    }
    return only ? series_paint(only) | PAINT_TEXT : plain;
}

static void label_tick(Layout *layout, const Axis *axis, Shape text, Box room) {
    if (!label_try(layout, text, room, true) && axis->ticks)
        layout->scene->warning = "its ticks are too close together to be labelled";
}

static void draw_y_ticks(Layout *layout, bool is_y2) {
    const Ruler *ruler = is_y2 ? &layout->right_y : &layout->left_y;
    Box area = layout->area, room = {-0.01, 0, layout->scene->width + 0.01, layout->scene->height};
    double em = layout->em;
    Stroke grid = {PAINT_HAIRLINE, em / 13}, edge = {PAINT_QUIET, em / 13};
    for (int i = 0; i < ruler->tick_count; i++) {
        double y = ruler_position(ruler, ruler->ticks[i].value);
        Point at = {is_y2 ? area.right + 0.6 * em : area.left - 0.6 * em, y + TEXT_MIDDLE * em};
        if (is_y2)
            scene_line(layout->scene, (Point){area.right, y}, (Point){area.right + 0.3 * em, y},
                       edge);
        else
            scene_line(layout->scene, (Point){area.left, y}, (Point){area.right, y},
                       ruler->ticks[i].value == 0 ? edge : grid);
        if (is_y2 || !layout->hides_y_labels)
            label_tick(layout, is_y2 ? &layout->chart->y2 : &layout->chart->y,
                       text_shape(layout->fonts, ruler->ticks[i].text, plain_font(layout),
                                  axis_paint(layout, is_y2, PAINT_MUTED), at,
                                  is_y2 ? ALIGN_START : ALIGN_END),
                       room);
    }
}

static void draw_x_ticks(Layout *layout) {
    Box area = layout->area, room = {-0.01, 0, layout->scene->width + 0.01, layout->scene->height};
    double em = layout->em;
    Stroke grid = {PAINT_HAIRLINE, em / 13}, edge = {PAINT_QUIET, em / 13};
    for (int i = 0; i < layout->x.tick_count; i++) {
        double x = ruler_position(&layout->x, layout->x.ticks[i].value);
        bool is_grid = is_horizontal(layout) && layout->x.ticks[i].value != 0;
        double top = is_horizontal(layout) ? area.top : area.bottom;
        scene_line(layout->scene, (Point){x, top}, (Point){x, area.bottom + 0.35 * em},
                   is_grid ? grid : edge);
        if (!layout->hides_x_labels)
            label_tick(layout, &layout->chart->x, x_tick_label(layout, &layout->x.ticks[i]), room);
    }
    if (!is_horizontal(layout))
        scene_line(layout->scene, (Point){area.left, area.bottom}, (Point){area.right, area.bottom},
                   edge);
}

static void draw_side_title(Layout *layout, bool is_y2) {
    const char *lines[2];
    int count = side_title_lines(layout, is_y2 ? &layout->chart->y2 : &layout->chart->y, lines);
    double em = layout->em, left = 0;
    if (is_y2)
        left = layout->area.right + tick_width(layout, &layout->right_y) + em;
    for (int i = 0; i < count; i++)
        label_add_fitted(layout,
                         (Shape){.text = lines[i],
                                 .font = plain_font(layout),
                                 .fill = axis_paint(layout, is_y2, PAINT_INK),
                                 .at = {left + (0.82 + i * TITLE_LINE_EMS) * em,
                                        (layout->area.top + layout->area.bottom) / 2 + 0.3 * em},
                                 .align = ALIGN_MIDDLE,
                                 .angle = -G_PI_2},
                         side_title_length(layout) - (layout->hides_x_labels ? 0.4 * em : 0));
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

void frame_draw(Layout *layout) {
    draw_strips(layout);
    if (layout->chart->x.title)
        frame_draw_x_title(layout, layout->area.left, layout->area.right);
    draw_side_title(layout, false);
    draw_y_ticks(layout, false);
    if (chart_has_y2(layout->chart)) {
        draw_side_title(layout, true);
        draw_y_ticks(layout, true);
    }
    draw_x_ticks(layout);
    if (layout->arrangement->x.items->len)
        columns_draw_names(layout);
    if (is_horizontal(layout) && !rows_are_lanes(layout))
        rows_draw_names(layout, side_title_width(layout, &layout->chart->y));
}
