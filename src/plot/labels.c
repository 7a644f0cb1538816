#include "plot/labels.h"

#include "base/intern.h"
#include "base/text.h"

/* Boxes cover a text: one if it is level or upright, a chain of small ones if it slants. */
static int count_pieces(const Shape *text) {
    bool is_square = text->angle == 0 || text->angle == -G_PI_2;
    return is_square ? 1 : (int)ceil(3 * text->width / text->font.size) + 1;
}

static Box piece_box(const Shape *text, int index, int pieces) {
    if (text->angle == 0)
        return text_box(text);
    Shape piece = *text;
    double along = text->width * ((double)index / pieces - text->align / 2.0);
    piece.at =
        (Point){text->at.x + along * cos(text->angle), text->at.y + along * sin(text->angle)};
    piece.align = ALIGN_START;
    piece.width = text->width / pieces;
    return text_box(&piece);
}

void label_add(Layout *layout, Shape text) {
    for (int i = 0, pieces = count_pieces(&text); i < pieces; i++) {
        Box box = piece_box(&text, i, pieces);
        array_push(layout->texts, &box);
    }
    scene_add(layout->scene, text);
}

/* Where a category's name differs from the one most like it; -1 for any other text. */
static long distinct_place(const Layout *layout, const char *name) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const Category, category, layout->chart->categories)
        if (category->name)
            g_ptr_array_add(names, (gpointer)category->name);
    unsigned index;
    if (!g_ptr_array_find(names, name, &index))
        return -1;
    g_autofree long *places = texts_distinct_at((const char *const *)names->pdata, names->len);
    return places[index];
}

void label_add_fitted(Layout *layout, Shape text, double width) {
    const char *whole = intern(text_printable(text.text));
    text.kind = SHAPE_TEXT;
    bool fits = fonts_width(layout->fonts, text_shorten(whole, 200), text.font) <= width;
    long keep = fits ? -1 : distinct_place(layout, text.text);
    text.text = fonts_fit_keeping(layout->fonts, whole, text.font, width, keep);
    text.width = fonts_width(layout->fonts, text.text, text.font);
    if (text.text != whole) {
        text.tip = text_shorten(whole, 400);
        layout->scene->warning =
            intern_printf("the name '%s' had to be shortened", text_shorten(whole, 60));
    }
    if (*text.text && text.width <= width + 1e-6)
        label_add(layout, text);
}

static bool touches_text(const Layout *layout, Box box) {
    ARRAY_FOREACH (const Box, text, layout->texts)
        if (boxes_overlap(box, *text))
            return true;
    return false;
}

/* Words need a space between them. */
static bool covers_text(const Layout *layout, Box box) {
    double space = 0.2 * layout->em;
    return touches_text(layout, (Box){box.left - space, box.top, box.right + space, box.bottom});
}

static bool crosses_segment(const Layout *layout, Box box, bool counts_rules) {
    ARRAY_FOREACH (const Segment, segment, layout->segments) {
        Segment part = *segment;
        /* Most segments of a long line lie to one side, which is quicker to see than to clip. */
        if (MAX(part.from.x, part.to.x) < box.left || MIN(part.from.x, part.to.x) > box.right)
            continue;
        if ((counts_rules || !part.is_rule) && box_clip_segment(box, &part.from, &part.to))
            return true;
    }
    return false;
}

bool label_box_crosses_line(const Layout *layout, Box box) {
    return crosses_segment(layout, box, true);
}

static bool covers_marker(const Layout *layout, Box box) {
    ARRAY_FOREACH (const Box, marker, layout->markers)
        if (boxes_overlap(box, *marker))
            return true;
    return false;
}

static bool any_part(const Layout *layout, const Shape *text, bool (*test)(const Layout *, Box)) {
    for (int i = 0, pieces = count_pieces(text); i < pieces; i++)
        if (test(layout, piece_box(text, i, pieces)))
            return true;
    return false;
}

bool label_covers_text(const Layout *layout, const Shape *text) {
    return any_part(layout, text, text->angle == -G_PI_2 ? touches_text : covers_text);
}

bool label_crosses_line(const Layout *layout, const Shape *text) {
    return any_part(layout, text, label_box_crosses_line);
}

bool label_fits(const Layout *layout, const Shape *text, Box within, bool may_cross_lines) {
    return box_holds(within, text_box(text)) && !label_covers_text(layout, text) &&
           !any_part(layout, text, covers_marker) &&
           (may_cross_lines || !label_crosses_line(layout, text));
}

/* It interrupts grid lines and rules; but only where the paper is what lies behind it, so that no
 * area gets a hole. */
static void clear_behind(Layout *layout, const Shape *text) {
    const Chart *chart = layout->chart;
    Box box = text_box(text);
    if (!boxes_overlap(layout->area, box) || (text->angle != 0 && text->angle != -G_PI_2) ||
        crosses_segment(layout, box, false) || chart_has_mark(chart, MARK_BAND) ||
        chart_has_mark(chart, MARK_STEP) || chart_has_mark(chart, MARK_AREA))
        return;
    ARRAY_FOREACH (const Rule, rule, chart->rules)
        if (rule->to > rule->from)
            return;
    /* A rule just beside the text would still seem to touch it. */
    Box wider = box_grow(box, 0.15 * layout->em);
    if (text->angle == 0)
        wider = (Box){wider.left, box.top, wider.right, box.bottom};
    if (box_holds(layout->area, wider) && !covers_marker(layout, wider) &&
        !crosses_segment(layout, wider, false) && !covers_text(layout, wider))
        box = wider;
    scene_box(layout->scene, box, PAINT_PAPER);
}

bool label_try(Layout *layout, Shape text, Box within, bool may_cross_lines) {
    if (!label_fits(layout, &text, within, may_cross_lines))
        return false;
    clear_behind(layout, &text);
    label_add(layout, text);
    return true;
}

Box label_room(const Layout *layout) {
    return (Box){layout->area.left, fmax(0, layout->area.top - 2.5 * layout->em),
                 layout->scene->width, layout->area.bottom};
}

Shape label_beside(Shape text, Point point, Point direction, double distance) {
    double size = text.font.size;
    double reach = direction.x != 0 && direction.y != 0 ? 0.7 * distance : distance;
    text.align = ALIGN_MIDDLE;
    if (direction.x != 0)
        text.align = direction.x > 0 ? ALIGN_START : ALIGN_END;
    text.at = (Point){point.x + direction.x * reach,
                      point.y + TEXT_MIDDLE * size + direction.y * (reach + 0.5 * size)};
    return text;
}

bool label_try_around(Layout *layout, Shape text, Point point, double distance) {
    /* In a row of a horizontal chart, above comes first. */
    static const Point directions[] = {{0, -1}, {1, 0}, {-1, 0},  {0, -1}, {0, 1},
                                       {1, -1}, {1, 1}, {-1, -1}, {-1, 1}};
    for (size_t i = is_horizontal(layout) ? 0 : 1; i < G_N_ELEMENTS(directions); i++)
        if (label_try(layout, label_beside(text, point, directions[i], distance),
                      label_room(layout), false))
            return true;
    return false;
}

/* The point that lies `along` from `start` in the direction `angle`, and `lift` above that line. */
static Point beside_line(Point start, double angle, double along, double lift) {
    return (Point){start.x + along * cos(angle) + lift * sin(angle),
                   start.y + along * sin(angle) - lift * cos(angle)};
}

/* Tries places above the line, then below it. The label must be clearly nearer to this line than to
 * any other. */
bool label_try_along(Layout *layout, Shape text, Segment line) {
    enum { STOPS = 12 };
    double dx = line.to.x - line.from.x, dy = line.to.y - line.from.y, size = text.font.size;
    double slack = hypot(dx, dy) - text.width - 0.4 * size;
    bool is_level = fabs(dy) < 0.01;
    text.angle = is_level ? 0 : atan2(dy, dx);
    text.align = ALIGN_START;
    double above = (is_level ? 0.4 : 0.6) * size;
    double below = (is_level ? -1.05 : -1.2) * size;
    /* An ideal line is named at its far end, where the measured lines have left it. */
    bool prefers_end = is_level || (line.series && line.series->style == STYLE_QUIET);
    for (int attempt = 0; slack >= 0 && attempt < 2 * (STOPS + 1); attempt++) {
        int stop = attempt % (STOPS + 1);
        /* Other slopes are named a little way up from their foot. */
        int position = prefers_end ? STOPS - stop : (stop + 3) % (STOPS + 1);
        double along = 0.2 * size + slack * position / STOPS;
        double lift = attempt <= STOPS ? above : below;
        Shape farther = text;
        farther.at = beside_line(line.from, text.angle, along, lift + copysign(0.35 * size, lift));
        text.at = beside_line(line.from, text.angle, along, lift);
        if (!label_crosses_line(layout, &farther) &&
            label_try(layout, text, label_room(layout), false))
            return true;
    }
    return false;
}
