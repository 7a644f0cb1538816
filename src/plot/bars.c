/* Bars and spans. */
#include "plot/marks.h"

#include "base/array.h"
#include "base/number.h"

enum { BAR_PATTERNS = 5 };

static void hatch(Layout *layout, Box box, double slope, Stroke stroke) {
    double height = box.bottom - box.top, pitch = 0.45 * layout->em;
    for (int i = 0; box.left - height + i * pitch < box.right; i++) {
        double x = box.left - height + i * pitch;
        Point from = {x, slope > 0 ? box.bottom : box.top},
              to = {x + height, slope > 0 ? box.top : box.bottom};
        if (box_clip_segment(box, &from, &to))
            scene_line(layout->scene, from, to, stroke);
    }
}

/* How many other styles of bar come before this one; quiet bars are told by their lightness. */
static int bar_rank(const Chart *chart, int style) {
    guint64 earlier = 0;
    for (unsigned i = 0; i < chart->series->len && style != STYLE_QUIET; i++) {
        const Series *series = chart->series->pdata[i];
        if (series->mark == MARK_BAR && series->style != STYLE_QUIET && series->style < style)
            earlier |= G_GUINT64_CONSTANT(1) << ((series->style - STYLE_BAD) % 64);
    }
    return __builtin_popcountll(earlier);
}

/* For grey print: solid, outlined, hatched one way, the other way, and both. */
void draw_bar(Layout *layout, int style, Box box, const char *tip) {
    int rank = layout->for_grey ? bar_rank(layout->chart, style) : 0, pattern = rank % BAR_PATTERNS;
    Stroke stroke = {style_paint(style), layout->em * 0.07};
    Shape *bar = scene_box(layout->scene, box, style_paint(style) | (pattern ? PAINT_TINT : 0));
    bar->tip = tip;
    bar->stroke = pattern ? stroke : (Stroke){0};
    if (pattern == 2 || pattern == 4)
        hatch(layout, box, 1, stroke);
    if (pattern >= 3)
        hatch(layout, box, -1, stroke);
    if (rank >= BAR_PATTERNS)
        layout->scene->compromise = "it has more kinds of bar than can be told apart in grey";
}

/* Half the thickness of a series' bars, in the units of the axis that they stand on. */
static double bar_half_width(const Drawing *drawing) {
    const Layout *layout = drawing->layout;
    if (!is_lying(layout))
        return 0.4;
    double row = (layout->area.bottom - layout->area.top) / layout->chart->categories->len;
    double half = fmin(*g_array_index(layout->chart->categories, Category, 0).name ? 0.3 : 0.42,
                       0.6 * layout->em / row);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        double offset = fabs(datum->y - round(datum->y));
        half = offset > 0.01 ? fmin(half, offset * 0.92) : half;
    }
    return half;
}

void draw_bars(const Drawing *drawing) {
    Layout *layout = drawing->layout;
    bool lying = is_lying(layout);
    double half = bar_half_width(drawing), thinnest = layout->em / 14;
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        bool is_span = lying && has_value(datum->low);
        Datum one = *datum, other = *datum;
        *(lying ? &one.y : &one.x) -= half;
        *(lying ? &other.y : &other.x) += half;
        Point a = at_value(layout, &one, is_span ? datum->low : 0),
              b = at_value(layout, &other, lying ? datum->x : datum->y);
        if (!point_exists(a) || !point_exists(b))
            continue;
        a = within_area(layout, a);
        b = within_area(layout, b);
        Box box = {fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
        box.right = fmax(box.right - (is_span ? thinnest : 0), box.left + thinnest);
        draw_bar(layout, drawing->series->style, box, tip_of(drawing, datum));
        array_push(layout->markers, &box);
    }
    if (!lying)
        draw_error_bars(drawing);
}
