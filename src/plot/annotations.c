#include "plot/annotations.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "plot/bars.h"
#include "plot/labels.h"
#include "plot/style.h"

#include <string.h>

enum { MOST_DATA_LABELS = 120 };

static Shape whole_label(const Layout *layout, const char *text, Paint paint) {
    return text_shape(layout->fonts, intern(text_printable(text)), plain_font(layout), paint,
                      (Point){0}, ALIGN_START);
}

static bool is_in_number(char c) {
    return g_ascii_isdigit(c) || c == ',' || c == '.';
}

/* Shortened to half the chart's width, unless that would cut a number. */
static Shape small_label(const Layout *layout, const char *text, Paint paint) {
    const char *fitted =
        fonts_fit(layout->fonts, text, plain_font(layout), layout->scene->width / 2);
    const char *cut = strstr(fitted, "…");
    bool cuts_number =
        cut && ((cut > fitted && is_in_number(cut[-1])) || is_in_number(cut[strlen("…")]));
    return whole_label(layout, cuts_number ? text : fitted, paint);
}

/* Returns false if the guide is visible, but has no room for its name. */
static bool label_guide(Layout *layout, const Series *guide) {
    Shape text = whole_label(layout, guide->name, series_paint(guide) | PAINT_TEXT);
    bool is_visible = false;
    for (unsigned i = guide->data->len; i-- > 1;) {
        const Datum *datum = &g_array_index(guide->data, Datum, i);
        Segment part = {layout_point(layout, datum[-1].x, datum[-1].y),
                        layout_point(layout, datum->x, datum->y), guide};
        if (!point_exists(part.from) || !point_exists(part.to) ||
            !box_clip_segment(box_grow(layout->area, 0.01), &part.from, &part.to))
            continue;
        if (label_try_along(layout, text, part))
            return true;
        is_visible = true;
    }
    return !is_visible;
}

static void label_rule(Layout *layout, const Rule *rule) {
    Shape text = small_label(layout, rule->label, rule_paint(rule));
    Box area = layout->area;
    double from = ruler_position(rule->on_x ? &layout->x : &layout->y, rule->from);
    if (rule->on_x) {
        for (int step = 0; step < 8 && from >= area.left && from <= area.right; step++)
            if (label_try_around(layout, text,
                                 (Point){from, area.top + (0.5 + 1.2 * step) * layout->em},
                                 0.4 * layout->em))
                return;
        return;
    }
    if (!(from >= area.top && from <= area.bottom))
        return;
    double to = rule->to > rule->from ? ruler_position(&layout->y, rule->to) : NAN;
    Segment edge = {{area.left, from}, {area.right, from}};
    if (has_value(to)) { /* keep out of the strip, so that the label reads as its name */
        Box strip = {area.left, to, area.right, from};
        array_push(layout->markers, &strip);
    }
    if (!label_try_along(layout, text, edge) && has_value(to))
        label_try_along(layout, text, (Segment){{area.left, to}, {area.right, to}});
}

static double bar_value(const Layout *layout, const Datum *datum) {
    return is_horizontal(layout) ? datum->x : datum->y;
}

/* Of a stack, only the outermost part is labelled as cut. */
static bool needs_cut_label(const Layout *layout, const Series *series, const Datum *datum) {
    const Chart *chart = layout->chart;
    if (!bar_is_cut(chart, series, datum))
        return false;
    for (unsigned i = 0; i < chart->series->len && chart->bars == BARS_STACKED; i++) {
        ARRAY_FOREACH (const Datum, other, chart_series_at(chart, i)->data) {
            bool same_stack = is_horizontal(layout) ? other->y == datum->y : other->x == datum->x;
            if (same_stack && bar_value(layout, other) / bar_value(layout, datum) > 1)
                return false;
        }
    }
    return true;
}

static Shape cut_label(const Layout *layout, const Datum *datum) {
    const Axis *axis = is_horizontal(layout) ? &layout->chart->x : &layout->chart->y;
    return whole_label(layout, axis_value_text(axis, bar_value(layout, datum)), PAINT_INK);
}

/* Beyond the end of the axis if there is room, else on the bar. Its value is never left out. */
static void label_cut_bar(Layout *layout, const Datum *datum) {
    Shape text = cut_label(layout, datum);
    double em = layout->em, sign = bar_value(layout, datum) > 0 ? 1 : -1;
    Point end = at_value(layout, datum, bar_value(layout, datum));
    Point outwards = is_horizontal(layout) ? (Point){sign, 0} : (Point){0, -sign};
    double step = is_horizontal(layout) ? text.width + 0.5 * em : 1.15 * em;
    for (int i = 0; i < 16 && point_exists(end); i++) {
        double distance = i ? -(i * step + 1.1 * em) : 0.15 * em;
        text = label_beside(text, end, outwards, distance);
        if (!is_horizontal(layout))
            text.at.x = fmin(text.at.x, layout->scene->width - text.width / 2);
        Box box = text_box(&text);
        if (box_holds(box_grow(label_room(layout), 0.01), box) &&
            !label_covers_text(layout, &text)) {
            scene_box(layout->scene, box, PAINT_PAPER);
            label_add(layout, text);
            return;
        }
    }
    layout->scene->warning = "a bar is cut short, and there is no room to write its value";
}

/* Whether the labels of upright bars must be turned, because one is wider than its bar. */
static bool bar_labels_turn(const Layout *layout, double pitch) {
    for (unsigned i = 0; i < layout->chart->series->len; i++)
        ARRAY_FOREACH (const Datum, datum, chart_series_at(layout->chart, i)->data)
            if (datum->label && has_value(datum->y) &&
                whole_label(layout, datum->label, PAINT_INK).width > pitch)
                return true;
    return false;
}

static double bar_pitch(const Layout *layout) {
    const Arrangement *arrangement = layout->arrangement;
    double slot =
        (layout->scene->width - 4 * layout->em) / (arrangement->x.high - arrangement->x.low);
    return arrangement->side_by_side > 1 ? slot * arrangement->thickness : slot - 0.4 * layout->em;
}

/* At the end of the bar, or of its error bar. */
static void label_bar(Layout *layout, const Datum *datum) {
    Shape text = small_label(layout, datum->label, PAINT_INK);
    double em = layout->em, value = bar_value(layout, datum), sign = value < 0 ? -1 : 1;
    if (layout->chart->bars == BARS_GROUPED)
        value = sign > 0 ? fmax(value, datum->high) : fmin(value, datum->low);
    Point end = at_value(layout, datum, value);
    Box room = box_grow(label_room(layout), 0.01);
    if (is_horizontal(layout)) {
        if (!label_try(layout, label_beside(text, end, (Point){sign, 0}, 0.45 * em), room, true) &&
            sign < 0)
            label_try(layout,
                      label_beside(text, at_value(layout, datum, 0), (Point){1, 0}, 0.45 * em),
                      room, true);
        return;
    }
    room.top = 0;
    text = label_beside(text, end, (Point){0, -sign}, 0.2 * em);
    if (bar_labels_turn(layout, bar_pitch(layout))) {
        text.angle = -G_PI_2;
        text.align = sign > 0 ? ALIGN_START : ALIGN_END;
        text.at = (Point){end.x + 0.29 * em, end.y - sign * 0.3 * em};
    }
    Shape lifted = text; /* past a rule */
    lifted.at.y -= sign * 0.5 * em;
    if (label_try(layout, text, room, false) || label_try(layout, lifted, room, false) ||
        label_try(layout, text, room, true))
        return;
    for (int step = 0; step < 6 && text.angle != 0; step++) { /* past a neighbour's label */
        if (label_try(layout, lifted, room, true))
            return;
        lifted.at.y -= sign * 0.5 * em;
    }
}

/* In place of a bar that has no value, such as "OOM". */
static void label_missing_bar(Layout *layout, const Datum *datum) {
    Shape text = whole_label(layout, datum->label, PAINT_MUTED);
    Point foot = within_area(layout, at_value(layout, datum, 0));
    if (is_horizontal(layout)) {
        text = label_beside(text, foot, (Point){1, 0}, 0.45 * layout->em);
    } else {
        text.angle = -G_PI_2;
        text.at = (Point){foot.x + 0.29 * layout->em, foot.y - 0.3 * layout->em};
    }
    label_try(layout, text, label_room(layout), true);
}

static void label_datum(Layout *layout, const Series *series, const Datum *datum) {
    Point point = layout_point(layout, datum->x, datum->y);
    if (series->mark == MARK_BAR && layout->chart->bars == BARS_GROUPED &&
        !has_value(bar_value(layout, datum)))
        label_missing_bar(layout, datum);
    if (!layout_shows(layout, point))
        return;
    if (series->mark == MARK_BAR && layout->chart->categories->len) {
        label_bar(layout, datum);
        return;
    }
    Shape text = small_label(layout, datum->label, PAINT_MUTED);
    if (is_horizontal(layout))
        text = text_shape(layout->fonts, text.text, strong_font(layout), PAINT_INK, point,
                          ALIGN_START);
    label_try_around(layout, text, point, 0.5 * layout->em);
}

/* Whether a datum is in the upper quarter of all, where its label may reach above the area. */
static bool is_tall(const Chart *chart, const Datum *datum) {
    for (unsigned i = 0; i < chart->series->len; i++)
        ARRAY_FOREACH (const Datum, other, chart_series_at(chart, i)->data)
            if (0.75 * fmin(other->y, chart->y.max) > datum->y)
                return false;
    return true;
}

double annotations_margin(const Layout *layout) {
    const Chart *chart = layout->chart;
    double margin = 0, em = layout->em;
    bool turn = chart->upright && bar_labels_turn(layout, bar_pitch(layout));
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        ARRAY_FOREACH (const Datum, datum, series->data) {
            bool is_span = chart->bars == BARS_AS_PLACED && has_value(datum->low);
            if (bar_is_cut(chart, series, datum))
                margin = fmax(margin, is_horizontal(layout) ? cut_label(layout, datum).width : em);
            else if (series->mark != MARK_BAR || !datum->label || is_span ||
                     !has_value(datum->x + datum->y))
                continue;
            else if (is_horizontal(layout))
                margin = fmax(margin, whole_label(layout, datum->label, PAINT_INK).width);
            else if (chart->upright && is_tall(chart, datum))
                margin = fmax(
                    margin, turn ? fmin(4 * em, whole_label(layout, datum->label, PAINT_INK).width)
                                 : 0.7 * em);
        }
    }
    return margin;
}

void annotations_draw_guides(Layout *layout) {
    for (unsigned i = 0; i < layout->chart->series->len; i++) {
        Series *series = chart_series_at(layout->chart, i);
        bool wants_label = series->mark == MARK_GUIDE && series->name && !series->in_legend;
        if (wants_label && !label_guide(layout, series))
            g_ptr_array_add(layout->unnamed_guides, series);
    }
}

void annotations_draw(Layout *layout) {
    const Chart *chart = layout->chart;
    int budget = MOST_DATA_LABELS;
    for (unsigned i = 0; i < chart->series->len; i++)
        ARRAY_FOREACH (const Datum, datum, chart_series_at(chart, i)->data)
            if (needs_cut_label(layout, chart_series_at(chart, i), datum) && budget-- > 0)
                label_cut_bar(layout, datum);
    ARRAY_FOREACH (const Rule, rule, chart->rules)
        if (rule->label)
            label_rule(layout, rule);
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        ARRAY_FOREACH (const Datum, datum, series->data)
            if (datum->label && series->mark != MARK_CELL && budget-- > 0)
                label_datum(layout, series, datum);
    }
}
