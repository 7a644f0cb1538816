#include "plot/style.h"

#include "base/text.h"

/* The place of `name` in "a|b|c". */
static int index_in(const char *names, const char *name) {
    g_auto(GStrv) list = g_strsplit(names, "|", -1);
    int index = 0;
    while (list[index + 1] && !text_equal(list[index], name))
        index++;
    return index;
}

Paint series_paint(const Series *series) {
    static const Paint special[] = {PAINT_MUTED, PAINT_QUIET, PAINT_INK, PAINT_GOOD, PAINT_BAD};
    if (series->pin.color)
        return paint_custom(series->pin.color);
    if (series->style < 0)
        return special[-series->style - 1];
    return PAINT_SERIES + series->style % SERIES_COLOURS;
}

Paint rule_paint(const Rule *rule) {
    return rule->style < 0 ? series_paint(&(Series){.style = rule->style}) : PAINT_MUTED;
}

Stroke series_stroke(const Layout *layout, const Series *series) {
    static const Dash dashes[] = {DASH_SOLID, DASH_DASHDOT, DASH_DOTTED, DASH_LONG};
    static const Dash variant_dashes[] = {DASH_SOLID, DASH_DASHED, DASH_DOTTED, DASH_DASHDOT,
                                          DASH_LONG};
    Stroke stroke = {series_paint(series), 0.11 * layout->em};
    if (series->style >= 0)
        stroke.dash = dashes[(size_t)series->style % G_N_ELEMENTS(dashes)];
    if (series->style == STYLE_REFERENCE)
        stroke.dash = DASH_DASHED;
    if (series->variant)
        stroke.dash = variant_dashes[series->variant_style % G_N_ELEMENTS(variant_dashes)];
    else if (series->pin.dash)
        stroke.dash = (Dash)index_in(DASH_NAMES, series->pin.dash);
    if (series->style == STYLE_QUIET)
        stroke.width = 0.08 * layout->em;
    else if (series->mark != MARK_GUIDE && series->style >= STYLE_REFERENCE)
        stroke.width = 0.14 * layout->em;
    return stroke;
}

typedef enum { CIRCLE, SQUARE, TRIANGLE, DIAMOND, WEDGE } MarkerShape;

typedef struct {
    MarkerShape shape;
    bool hollow;
} Marker;

static Marker marker_of(const Layout *layout, const Series *series) {
    /* The hollow square is the reference's. */
    static const Marker markers[] = {{CIRCLE},         {TRIANGLE}, {SQUARE},
                                     {DIAMOND, true},  {WEDGE},    {CIRCLE, true},
                                     {TRIANGLE, true}, {DIAMOND},  {WEDGE, true}};
    Marker marker = {CIRCLE};
    if (series->style >= 0)
        marker = markers[(size_t)series->style % G_N_ELEMENTS(markers)];
    if (series->style == STYLE_REFERENCE)
        marker = (Marker){SQUARE, true};
    if (series->style == 1 && layout->for_print && series->mark == MARK_POINT)
        marker.hollow = true; /* no line or hue helps to tell it from the first */
    if (series->variant)
        marker = markers[series->variant_style % G_N_ELEMENTS(markers)];
    else if (series->pin.marker)
        marker.shape = (MarkerShape)index_in(MARKER_NAMES, series->pin.marker);
    if (series->is_swarm && series->layer > 0) /* its box tells which it is */
        marker = (Marker){CIRCLE};
    return marker;
}

Shape *draw_marker(Layout *layout, const Series *series, Point at, double radius) {
    static const struct {
        int corners;
        double turn, size;
    } polygons[] = {[SQUARE] = {4, 0.125, 1.25},
                    [TRIANGLE] = {3, 0, 1.4},
                    [DIAMOND] = {4, 0, 1.3},
                    [WEDGE] = {3, 0.5, 1.4}};
    Marker marker = marker_of(layout, series);
    Paint fill = marker.hollow ? PAINT_PAPER : series_paint(series);
    Stroke stroke = {marker.hollow ? series_paint(series) : PAINT_NONE, layout->em * 0.095};
    if (marker.shape == CIRCLE)
        return scene_circle(layout->scene, at, radius, fill, stroke);
    Point corners[4];
    int count = polygons[marker.shape].corners;
    double reach = radius * polygons[marker.shape].size;
    for (int i = 0; i < count; i++) {
        double angle = 2 * G_PI * (polygons[marker.shape].turn + (double)i / count);
        corners[i] = (Point){at.x + reach * sin(angle), at.y - reach * cos(angle)};
    }
    return scene_path(layout->scene, corners, (size_t)count, fill, stroke);
}

enum { RISING = 1, FALLING = 2, LEVEL = 4, UPRIGHT = 8, DOTS = 16 };

/* The styles beyond the theme's colours take these again, on a light fill. */
static const unsigned patterns[SERIES_COLOURS] = {
    0, RISING, DOTS, FALLING, RISING | FALLING, LEVEL, UPRIGHT, LEVEL | UPRIGHT};

static bool has_other_fills(const Layout *layout, const Series *series) {
    for (unsigned i = 0; i < layout->peers->len; i++) {
        const Series *other = layout->peers->pdata[i];
        if (other->mark == series->mark && other->style != series->style &&
            other->style != STYLE_QUIET)
            return true;
    }
    return false;
}

static bool needs_pattern(const Layout *layout, const Series *series) {
    return layout->for_print && layout->chart->naming != NAMES_NONE &&
           has_other_fills(layout, series);
}

static unsigned pattern_of(const Layout *layout, const Series *series) {
    if (series->variant)
        return patterns[series->variant_style % SERIES_COLOURS];
    if (!needs_pattern(layout, series))
        return 0;
    if (series->style >= 0)
        return patterns[(series->style + series->style / SERIES_COLOURS) % SERIES_COLOURS];
    if (series->style == STYLE_BAD)
        return FALLING;
    return series->style == STYLE_INK ? DOTS : 0;
}

bool fill_is_light(const Layout *layout, const Series *series) {
    return series->is_light || series->style >= SERIES_COLOURS ||
           (series->style == STYLE_REFERENCE && !series->variant && needs_pattern(layout, series));
}

/* Parallel lines across the box, in the direction `along`. */
static void hatch(Layout *layout, Box box, Point along, Stroke stroke) {
    double pitch = 0.38 * layout->em;
    Point centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    double reach = hypot(box.right - box.left, box.bottom - box.top) / 2;
    for (int i = -(int)(reach / pitch); i <= (int)(reach / pitch); i++) {
        Point middle = {centre.x - along.y * pitch * i, centre.y + along.x * pitch * i};
        Point from = {middle.x - along.x * reach, middle.y - along.y * reach};
        Point to = {middle.x + along.x * reach, middle.y + along.y * reach};
        if (box_clip_segment(box, &from, &to))
            scene_line(layout->scene, from, to, stroke);
    }
}

void draw_filled(Layout *layout, const Series *series, Box box, const char *tip) {
    const double diagonal = G_SQRT2 / 2;
    bool is_light = fill_is_light(layout, series);
    Paint paint = series_paint(series);
    Stroke stroke = {is_light ? paint : PAINT_PAPER, layout->em * 0.07};
    Shape *shape = scene_box(layout->scene, box, is_light ? paint | PAINT_TINT : paint);
    shape->tip = tip;
    if (is_light)
        shape->stroke = stroke;
    unsigned pattern = pattern_of(layout, series);
    if (series->is_light) { /* finer, and no dots, to stay behind what lies on it */
        stroke.width *= 0.6;
        if (pattern == DOTS || pattern == FALLING)
            pattern = pattern == DOTS ? FALLING : LEVEL | RISING;
    }
    if (pattern & RISING)
        hatch(layout, box, (Point){diagonal, -diagonal}, stroke);
    if (pattern & FALLING)
        hatch(layout, box, (Point){diagonal, diagonal}, stroke);
    if (pattern & LEVEL)
        hatch(layout, box, (Point){1, 0}, stroke);
    if (pattern & UPRIGHT)
        hatch(layout, box, (Point){0, 1}, stroke);
    if (pattern & DOTS)
        hatch(layout,
              box_grow(box, -fmin(0.08 * layout->em,
                                  fmin(box.right - box.left, box.bottom - box.top) / 2)),
              (Point){0, -1}, (Stroke){stroke.paint, layout->em * 0.12, DASH_SPARSE_DOTS});
    double narrowest = fmin(box.right - box.left, box.bottom - box.top);
    if (pattern && !is_light && narrowest > stroke.width && narrowest < 0.5 * layout->em)
        /* The pattern would fray the edges of a thin bar. */
        scene_box(layout->scene, box_grow(box, -stroke.width / 2), PAINT_NONE)->stroke =
            (Stroke){paint, stroke.width};
    if (layout->for_print && series->style >= 2 * SERIES_COLOURS)
        layout->scene->warning = "it has more kinds of bar than can be told apart in grey";
}
