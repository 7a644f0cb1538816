/* Places text where it covers nothing. A label that finds no room is left to its tooltip. */
#include "plot/layout.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum { MOST_DATA_LABELS = 120 };

/* Boxes that cover the text: one if it is level, a chain of small ones if it slants. */
static GArray *cover(const Shape *text) {
    GArray *boxes = array_new(Box);
    int pieces = text->angle == 0 ? 1 : (int)ceil(3 * text->width / text->font.size) + 1;
    for (int i = 0; i < pieces; i++) {
        Shape piece = *text;
        double along = text->width * ((double)i / pieces - text->align / 2.0);
        piece.at =
            (Point){text->at.x + along * cos(text->angle), text->at.y + along * sin(text->angle)};
        piece.align = ALIGN_START;
        piece.width = text->width / pieces;
        Box box = text_box(&piece);
        array_push(boxes, &box);
    }
    return boxes;
}

void label_add(Layout *layout, Shape text) {
    g_autoptr(GArray) boxes = cover(&text);
    g_array_append_vals(layout->texts, boxes->data, boxes->len);
    scene_add(layout->scene, text);
}

static bool is_clear(const Layout *layout, Box box, bool may_cross_lines) {
    Box padded = {box.left - 0.2 * layout->em, box.top, box.right + 0.2 * layout->em, box.bottom};
    ARRAY_FOREACH (const Box, text, layout->texts)
        if (boxes_overlap(padded, *text))
            return false;
    ARRAY_FOREACH (const Box, marker, layout->markers)
        if (boxes_overlap(box, *marker))
            return false;
    ARRAY_FOREACH (const Segment, segment, layout->segments) {
        Segment part = *segment;
        if (!may_cross_lines && box_clip_segment(box, &part.from, &part.to))
            return false;
    }
    return true;
}

/* Only where the paper is what lies behind it, so that no area or rule gets a hole. */
static void clear_grid_behind(Layout *layout, const Shape *text) {
    Box box = text_box(text);
    bool plain = text->angle == 0 && box_holds(layout->area, box) && is_clear(layout, box, false);
    for (unsigned i = 0; i < layout->chart->series->len; i++) {
        Mark mark = ((const Series *)layout->chart->series->pdata[i])->mark;
        plain &= mark != MARK_BAND && mark != MARK_STEP;
    }
    ARRAY_FOREACH (const Rule, rule, layout->chart->rules)
        plain &= !(rule->to > rule->from);
    if (plain)
        scene_box(layout->scene, box, PAINT_PAPER);
}

bool label_try(Layout *layout, Shape text, Box within, bool may_cross_lines) {
    if (!box_holds(within, text_box(&text)))
        return false;
    g_autoptr(GArray) boxes = cover(&text);
    ARRAY_FOREACH (const Box, box, boxes)
        if (!is_clear(layout, *box, may_cross_lines))
            return false;
    clear_grid_behind(layout, &text);
    label_add(layout, text);
    return true;
}

static Box label_room(const Layout *layout) {
    return (Box){layout->area.left, fmax(0, layout->area.top - 1.3 * layout->em),
                 layout->scene->width, layout->area.bottom};
}

bool label_try_around(Layout *layout, Shape text, Point point, double distance) {
    static const Point directions[] = {{0, -1}, {1, 0}, {-1, 0},  {0, -1}, {0, 1},
                                       {1, -1}, {1, 1}, {-1, -1}, {-1, 1}};
    double size = text.font.size;
    for (size_t i = !is_lying(layout); i < G_N_ELEMENTS(directions); i++) {
        Point way = directions[i];
        double reach = way.x != 0 && way.y != 0 ? 0.7 * distance : distance;
        text.align = way.x > 0 ? ALIGN_START : way.x < 0 ? ALIGN_END : ALIGN_MIDDLE;
        text.at = (Point){point.x + way.x * reach,
                          point.y + TEXT_MIDDLE * size + way.y * (reach + 0.5 * size)};
        if (label_try(layout, text, label_room(layout), false))
            return true;
    }
    return false;
}

static bool crosses_line(const Layout *layout, const Shape *text) {
    g_autoptr(GArray) boxes = cover(text);
    ARRAY_FOREACH (const Box, box, boxes) {
        ARRAY_FOREACH (const Segment, segment, layout->segments) {
            Segment part = *segment;
            if (box_clip_segment(*box, &part.from, &part.to))
                return true;
        }
    }
    return false;
}

/* The point that lies `along` from `start` in the direction `angle`, and `lift` above that line. */
static Point beside_line(Point start, double angle, double along, double lift) {
    return (Point){start.x + along * cos(angle) + lift * sin(angle),
                   start.y + along * sin(angle) - lift * cos(angle)};
}

/* Tries places above the line, then below it. The label must be clearly nearer to this line than to
 * any other. */
static bool label_try_along(Layout *layout, Shape text, Segment line) {
    enum { STOPS = 12 };
    double dx = line.to.x - line.from.x, dy = line.to.y - line.from.y, size = text.font.size;
    double slack = hypot(dx, dy) - text.width - 0.4 * size;
    bool is_level = fabs(dy) < 0.01;
    text.angle = is_level ? 0 : atan2(dy, dx);
    text.align = ALIGN_START;
    double above = (is_level ? 0.4 : 0.6) * size, below = (is_level ? -1.05 : -1.2) * size;
    for (int attempt = 0; slack >= 0 && attempt < 2 * (STOPS + 1); attempt++) {
        int stop = attempt % (STOPS + 1);
        /* A level line is named at its right end, and a slope a little way up from its foot. */
        int position = is_level ? STOPS - stop : (stop + 3) % (STOPS + 1);
        double along = 0.2 * size + slack * position / STOPS;
        double lift = attempt <= STOPS ? above : below;
        Shape farther = text;
        farther.at = beside_line(line.from, text.angle, along, lift + copysign(0.35 * size, lift));
        text.at = beside_line(line.from, text.angle, along, lift);
        if (!crosses_line(layout, &farther) && label_try(layout, text, label_room(layout), false))
            return true;
    }
    return false;
}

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
    Shape text = whole_label(layout, guide->name, style_paint(guide->style) | PAINT_TEXT);
    bool is_visible = false;
    for (unsigned i = guide->data->len; i-- > 1;) {
        const Datum *datum = &g_array_index(guide->data, Datum, i);
        Segment part = {layout_point(layout, datum[-1].x, datum[-1].y),
                        layout_point(layout, datum->x, datum->y)};
        if (!present(part.from.x + part.from.y + part.to.x + part.to.y) ||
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
    if (present(to)) { /* keep out of the strip, so that the label reads as its name */
        Box strip = {area.left, to, area.right, from};
        array_push(layout->markers, &strip);
    }
    if (!label_try_along(layout, text, edge) && present(to))
        label_try_along(layout, text, (Segment){{area.left, to}, {area.right, to}});
}

static void label_datum(Layout *layout, const Series *series, const Datum *datum) {
    Point point = layout_point(layout, datum->x, datum->y);
    if (!layout_shows(layout, point))
        return;
    Shape text = small_label(layout, datum->label, is_lying(layout) ? PAINT_INK : PAINT_MUTED);
    if (series->mark == MARK_BAR && is_lying(layout)) {
        bool leftwards = datum->x < 0;
        text.align = leftwards ? ALIGN_END : ALIGN_START;
        text.at = (Point){point.x + (leftwards ? -0.45 : 0.45) * layout->em,
                          point.y + TEXT_MIDDLE * layout->em};
        label_try(layout, text, box_grow(label_room(layout), 0.01), true);
        return;
    }
    if (is_lying(layout))
        text = text_shape(layout->fonts, text.text, strong_font(layout), PAINT_INK, point,
                          ALIGN_START);
    label_try_around(layout, text, point, 0.5 * layout->em);
}

void labels_draw_guides(Layout *layout) {
    for (unsigned i = 0; i < layout->chart->series->len; i++) {
        Series *series = layout->chart->series->pdata[i];
        bool wants_label = series->mark == MARK_GUIDE && series->name && !series->in_legend;
        if (wants_label && !label_guide(layout, series))
            g_ptr_array_add(layout->unnamed_guides, series);
    }
}

void labels_draw(Layout *layout) {
    const Chart *chart = layout->chart;
    ARRAY_FOREACH (const Rule, rule, chart->rules)
        if (rule->label)
            label_rule(layout, rule);
    int budget = MOST_DATA_LABELS;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        ARRAY_FOREACH (const Datum, datum, series->data)
            if (datum->label && budget-- > 0)
                label_datum(layout, series, datum);
    }
}
