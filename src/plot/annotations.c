#include "plot/annotations.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "plot/bars.h"
#include "plot/labels.h"
#include "plot/notes.h"
#include "plot/style.h"

#include <string.h>

enum { MOST_DATA_LABELS = 120, MOST_NEEDED_LABELS = 600 };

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
        /* The name of a level line may start before it, if most of it is over the line. */
        double lack = text.width + 0.5 * layout->em - (part.to.x - part.from.x);
        part.from.x -= lack;
        if (part.from.y == part.to.y && lack > 0 && lack < 0.4 * text.width &&
            label_try_along(layout, text, part))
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
        for (int step = 0; step < 40 && from >= area.left && from <= area.right; step++)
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

/* Text that stands on end above a point, or with a negative `up` hangs below it. */
static Shape turned_label(Shape text, Point at, double up) {
    text.angle = -G_PI_2;
    text.align = up > 0 ? ALIGN_START : ALIGN_END;
    text.at = (Point){at.x + 0.29 * text.font.size, at.y - up * 0.3 * text.font.size};
    return text;
}

/* Whether upright bars that are cut stand too close together for level labels. */
static bool cut_labels_turn(const Layout *layout) {
    const Chart *chart = layout->chart;
    const Categories *columns = &layout->arrangement->x;
    double slot = (layout->area.right - layout->area.left) / (columns->high - columns->low);
    g_autoptr(GPtrArray) cut = g_ptr_array_new();
    for (unsigned i = 0; i < chart->series->len && chart->upright; i++)
        ARRAY_FOREACH (Datum, datum, chart_series_at(chart, i)->data)
            if (cut->len < MOST_DATA_LABELS &&
                needs_cut_label(layout, chart_series_at(chart, i), datum))
                g_ptr_array_add(cut, datum);
    for (unsigned i = 0; i < cut->len; i++) {
        const Datum *datum = cut->pdata[i];
        double width = cut_label(layout, datum).width + 0.25 * layout->em;
        for (unsigned k = 0; k < cut->len; k++)
            if (k != i && fabs(((const Datum *)cut->pdata[k])->x - datum->x) * slot < width)
                return true;
    }
    return false;
}

/* Beyond the end of the axis if there is room, else on the bar. Its value is never left out. */
static void label_cut_bar(Layout *layout, const Datum *datum, bool turns) {
    Shape text = cut_label(layout, datum);
    double em = layout->em, sign = bar_value(layout, datum) > 0 ? 1 : -1;
    Point end = at_value(layout, datum, bar_value(layout, datum));
    Box room = box_grow(label_room(layout), 0.01);
    if (is_horizontal(layout))
        room.bottom += 0.5 * em;
    room.top = 0;
    if (turns && sign > 0 && label_try(layout, turned_label(text, end, 1), room, true))
        return;
    Point outwards = is_horizontal(layout) ? (Point){sign, 0} : (Point){0, -sign};
    double step = is_horizontal(layout) ? text.width + 0.5 * em : 1.15 * em;
    for (int i = 0; i < 16 && point_exists(end); i++) {
        double distance = i ? -(i * step + 1.1 * em) : 0.15 * em;
        text = label_beside(text, end, outwards, distance);
        if (!is_horizontal(layout))
            text.at.x = fmin(text.at.x, layout->scene->width - text.width / 2);
        Box box = text_box(&text);
        if (box_holds(room, box) && !label_covers_text(layout, &text)) {
            scene_box(layout->scene, box, PAINT_PAPER);
            label_add(layout, text);
            return;
        }
    }
    layout->scene->warning = "a bar is cut short, and there is no room to write its value";
}

/* The room across its bar that the label of an upright bar has. */
static double bar_pitch(const Layout *layout, const Datum *datum) {
    const Arrangement *arrangement = layout->arrangement;
    const Categories *columns = &arrangement->x;
    double slot = (layout->area.right - layout->area.left) / (columns->high - columns->low);
    if (arrangement->side_by_side == 1)
        return slot - 0.25 * layout->em;
    bool is_in_last = columns->items->len < 2 ||
                      datum->x > doubles(columns->positions)[columns->items->len - 2] + 0.5;
    return slot * (is_in_last ? arrangement->total_pitch : arrangement->thickness) -
           0.2 * layout->em;
}

/* Whether the labels of upright bars must be turned, because one is wider than its bar. */
static bool bar_labels_turn(const Layout *layout) {
    const Chart *chart = layout->chart;
    for (unsigned i = 0; i < chart->series->len && chart->upright; i++)
        ARRAY_FOREACH (const Datum, datum, chart_series_at(chart, i)->data)
            if (datum->label && has_value(datum->y) &&
                chart_series_at(chart, i)->mark == MARK_BAR &&
                whole_label(layout, datum->label, PAINT_INK).width > bar_pitch(layout, datum))
                return true;
    return false;
}

/* At the end of the bar, or of its error bar. A rule gives way to it. */
static bool label_bar(Layout *layout, const Datum *datum, bool turns) {
    Shape text = small_label(layout, datum->label, PAINT_INK);
    double em = layout->em, value = bar_value(layout, datum), sign = value < 0 ? -1 : 1;
    if (layout->chart->bars == BARS_GROUPED)
        value = sign > 0 ? fmax(value, datum->high) : fmin(value, datum->low);
    Point end = at_value(layout, datum, value), foot = at_value(layout, datum, 0);
    Box room = box_grow(label_room(layout), 0.01);
    if (is_horizontal(layout)) {
        room.bottom += 0.2 * em;
        return label_try(layout, label_beside(text, end, (Point){sign, 0}, 0.35 * em), room,
                         true) ||
               (sign < 0 &&
                label_try(layout, label_beside(text, foot, (Point){1, 0}, 0.35 * em), room, true));
    }
    room.top = 0;
    /* Then it steps past the marker of a line that lies there. A bar that hangs down to the edge
     * of the area has its label on the other side of zero. */
    int steps = chart_has_mark(layout->chart, MARK_LINE) ? 5 : 1;
    for (int attempt = 0; attempt < steps + (sign < 0); attempt++) {
        double up = attempt == steps ? 1 : sign;
        Point at = attempt == steps ? foot : (Point){end.x, end.y - sign * attempt * 0.3 * em};
        Shape placed =
            turns ? turned_label(text, at, up) : label_beside(text, at, (Point){0, -up}, 0.2 * em);
        if (label_try(layout, placed, room, true))
            return true;
    }
    return false;
}

/* In place of a bar that has no value, such as "OOM". */
static void label_missing_bar(Layout *layout, const Datum *datum) {
    Shape text = whole_label(layout, datum->label, PAINT_MUTED);
    Point foot = within_area(layout, at_value(layout, datum, 0));
    text = is_horizontal(layout) ? label_beside(text, foot, (Point){1, 0}, 0.45 * layout->em)
                                 : turned_label(text, foot, 1);
    label_try(layout, text, label_room(layout), true);
}

/* In a category, past whatever else stands in the point's place: a box, or a swarm of dots. */
static bool label_beyond(Layout *layout, Shape text, Point point) {
    Point way = is_horizontal(layout) ? (Point){1, 0} : (Point){0, -1};
    for (int step = 0; step < 40; step++) {
        Shape placed = label_beside(text, point, way, (0.4 + 0.25 * step) * layout->em);
        if (!is_horizontal(layout))
            placed.at.x = fmin(placed.at.x, layout->scene->width - text.width / 2 - 0.01);
        if (label_try(layout, placed, label_room(layout), false))
            return true;
    }
    return false;
}

/* At the end of a whisker, it would read as that value. */
static bool label_beside_median(Layout *layout, Shape text, Point median) {
    const Ruler *across = is_horizontal(layout) ? &layout->y : &layout->x;
    double half = fabs(ruler_position(across, 0.46 * layout->arrangement->thickness) -
                       ruler_position(across, 0));
    Point way = is_horizontal(layout) ? (Point){0, -1} : (Point){1, 0};
    return label_try(layout, label_beside(text, median, way, half + 0.2 * layout->em),
                     label_room(layout), false);
}

/* On a patch of paper, for a point that lies on a bar. */
static bool label_on_bars(Layout *layout, Shape text, Point point) {
    static const Point ways[] = {{0, -1}, {-1, -1}, {0, 1}, {1, 1}, {1, -1}, {-1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        Shape placed = label_beside(text, point, ways[i], 0.5 * layout->em);
        Box patch = box_grow(text_box(&placed), 0.06 * layout->em);
        if (!box_holds(layout->area, patch) || label_covers_text(layout, &placed) ||
            label_crosses_line(layout, &placed))
            continue;
        scene_box(layout->scene, patch, PAINT_PAPER);
        label_add(layout, placed);
        return true;
    }
    return false;
}

/* Returns false if the label is of something visible, and has no room. */
static bool label_datum(Layout *layout, const Series *series, const Datum *datum, bool turns) {
    Point point = layout_point(layout, datum->x, datum->y);
    if (series->mark == MARK_BAR && layout->chart->bars == BARS_GROUPED &&
        !has_value(bar_value(layout, datum)))
        label_missing_bar(layout, datum);
    if (!layout_shows(layout, point))
        return true;
    if (series->mark == MARK_BAR && layout->chart->categories->len)
        return label_bar(layout, datum, turns);
    Shape text = small_label(layout, datum->label, series->needs_labels ? PAINT_INK : PAINT_MUTED);
    bool is_in_category = layout->chart->bars != BARS_AS_PLACED && series->mark != MARK_LINE;
    bool has_whiskers = series->mark == MARK_BOX || series->mark == MARK_VIOLIN;
    if (has_whiskers && label_beside_median(layout, text, point))
        return true;
    if (series->needs_labels && (is_in_category || series->mark == MARK_BIN) &&
        label_beyond(layout, text, point))
        return true;
    if (is_horizontal(layout) && !series->needs_labels)
        text = text_shape(layout->fonts, text.text, strong_font(layout), PAINT_INK, point,
                          ALIGN_START);
    if (series->needs_labels && series->mark != MARK_POINT &&
        label_try(layout, label_beside(text, point, (Point){0, -1}, 0.4 * layout->em),
                  label_room(layout), false))
        return true;
    if (label_try_around(layout, text, point, 0.5 * layout->em))
        return true;
    return series->needs_labels &&
           (label_try_around(layout, text, point, layout->em) ||
            (chart_has_mark(layout->chart, MARK_BAR) && label_on_bars(layout, text, point)));
}

/* Whether a datum is in the upper quarter of all, where its label may reach above the area. */
static bool is_tall(const Chart *chart, const Datum *datum) {
    for (unsigned i = 0; i < chart->series->len; i++)
        ARRAY_FOREACH (const Datum, other, chart_series_at(chart, i)->data)
            if (0.75 * fmin(other->y, chart->y.max) > datum->y)
                return false;
    return true;
}

/* Most of the room between the end of a horizontal bar and that of a linear axis. */
static double room_after_bar(const Layout *layout, const Series *series, const Datum *datum) {
    const Axis *axis = &layout->chart->x;
    Extent extent = layout->extents.x;
    if (series->mark != MARK_BAR || axis->scale != SCALE_LINEAR || has_value(axis->min) ||
        has_value(axis->max) || extent.least < 0 || !(extent.most > 0))
        return 0;
    return 0.8 * (1 - fmax(datum->x, datum->high) / extent.most) *
           (layout->area.right - layout->area.left);
}

double annotations_margin(const Layout *layout) {
    const Chart *chart = layout->chart;
    double margin = 0, em = layout->em;
    bool turn = bar_labels_turn(layout);
    bool cuts_need_width = is_horizontal(layout) || turn || cut_labels_turn(layout);
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        ARRAY_FOREACH (const Datum, datum, series->data) {
            bool is_span = chart->bars == BARS_AS_PLACED && has_value(datum->low);
            if (bar_is_cut(chart, series, datum))
                margin = fmax(margin, cuts_need_width ? cut_label(layout, datum).width : em);
            else if ((series->mark != MARK_BAR && !series->needs_labels) || !datum->label ||
                     (is_span && series->mark == MARK_BAR) || series->mark == MARK_CELL ||
                     !has_value(datum->x + datum->y))
                continue;
            else if (is_horizontal(layout))
                margin = fmax(margin, whole_label(layout, datum->label, PAINT_INK).width -
                                          room_after_bar(layout, series, datum));
            else if (series->mark == MARK_NOTE) /* they may need two lines */
                margin = fmax(margin, 1.8 * em);
            else if (series->mark != MARK_BAR)
                margin = fmax(margin, series->mark == MARK_BOX ? 0 : 0.7 * em);
            else if (chart->upright && is_tall(chart, datum))
                margin = fmax(
                    margin, turn ? fmin(5 * em, whole_label(layout, datum->label, PAINT_INK).width)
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
            g_ptr_array_add(layout->unnamed_guides, (gpointer)series->name);
        if (series->mark == MARK_NOTE && !series->needs_labels)
            ARRAY_FOREACH (const Datum, note, series->data)
                note_draw(layout, note);
    }
}

static void label_data(Layout *layout, bool are_needed, int budget) {
    bool turns = bar_labels_turn(layout);
    for (unsigned i = 0; i < layout->chart->series->len; i++) {
        const Series *series = chart_series_at(layout->chart, i);
        if (series->needs_labels != are_needed || series->mark == MARK_CELL ||
            (series->mark == MARK_NOTE && !are_needed))
            continue;
        layout_select_axis(layout, series);
        ARRAY_FOREACH (const Datum, datum, series->data)
            if (datum->label && !(budget-- > 0 && label_datum(layout, series, datum, turns)) &&
                are_needed)
                layout->scene->warning = "there is no room for some of its labels";
    }
    layout_select_axis(layout, NULL);
}

void annotations_draw(Layout *layout) {
    const Chart *chart = layout->chart;
    int budget = MOST_DATA_LABELS;
    bool turns = bar_labels_turn(layout) || cut_labels_turn(layout);
    for (unsigned i = 0; i < chart->series->len; i++)
        ARRAY_FOREACH (const Datum, datum, chart_series_at(chart, i)->data)
            if (needs_cut_label(layout, chart_series_at(chart, i), datum) && budget-- > 0)
                label_cut_bar(layout, datum, turns);
    /* The values that were asked for have the first choice of room, and those offered the last. */
    label_data(layout, true, MOST_NEEDED_LABELS);
    ARRAY_FOREACH (const Rule, rule, chart->rules)
        if (rule->label)
            label_rule(layout, rule);
    label_data(layout, false, budget);
}
