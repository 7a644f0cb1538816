#include "plot/violins.h"

#include "plot/bars.h"
#include "plot/style.h"

enum { SLICES = 64 };

/* Where a value lies along the axis of the values. */
static double along(const Layout *layout, double value) {
    return ruler_position(is_horizontal(layout) ? &layout->x : &layout->y, value);
}

/* The width of the Gaussian kernel by Silverman's rule, in the scene's units. */
static double bandwidth(const Layout *layout, const Datum *datum) {
    double quartiles = fabs(along(layout, datum->box_high) - along(layout, datum->box_low));
    double range = fabs(along(layout, datum->high) - along(layout, datum->low));
    double spread = quartiles > 0 ? quartiles / 1.34 : range / 4;
    return 0.9 * spread * pow((double)datum->values->count, -0.2);
}

/* At even steps from `from` to `to`, with 1 as the most. It is that of the positions, so that a log
 * axis shows the density of the logarithms. */
static void find_densities(const Layout *layout, const Datum *datum, double from, double to,
                           double densities[SLICES + 1]) {
    double counts[SLICES + 1] = {0}, step = (to - from) / SLICES, most = 0;
    for (size_t i = 0; i < datum->values->count; i++) {
        double slice = round((along(layout, datum->values->values[i]) - from) / step);
        if (slice >= 0 && slice <= SLICES)
            counts[(size_t)slice]++;
    }
    double width = fmax(1, bandwidth(layout, datum) / fabs(step));
    for (int i = 0; i <= SLICES; i++) {
        densities[i] = 0;
        for (int k = 0; k <= SLICES; k++)
            densities[i] += counts[k] * exp(-0.5 * (i - k) * (i - k) / (width * width));
        most = fmax(most, densities[i]);
    }
    for (int i = 0; i <= SLICES && most > 0; i++)
        densities[i] /= most;
}

static Point point_of(const Layout *layout, double lengthwise, double across) {
    return within_area(layout, is_horizontal(layout) ? (Point){lengthwise, across}
                                                     : (Point){across, lengthwise});
}

static void draw_violin(const Drawing *drawing, const Datum *datum, double half) {
    Layout *layout = drawing->layout;
    Point low = at_value(layout, datum, datum->low), high = at_value(layout, datum, datum->high);
    if (!datum->values || !layout_shows(layout, low) || !layout_shows(layout, high))
        return;
    bool lies = is_horizontal(layout);
    double from = lies ? low.x : low.y, to = lies ? high.x : high.y, middle = lies ? low.y : low.x;
    double densities[SLICES + 1];
    find_densities(layout, datum, from, to, densities);
    Point outline[2 * (SLICES + 1)];
    for (int i = 0; i <= SLICES; i++) {
        double at = from + (to - from) * i / SLICES, reach = half * (from == to ? 1 : densities[i]);
        outline[i] = point_of(layout, at, middle - reach);
        outline[2 * SLICES + 1 - i] = point_of(layout, at, middle + reach);
    }
    Paint paint = series_paint(drawing->series);
    Stroke edge = series_stroke(layout, drawing->series);
    edge.width = 0.08 * layout->em;
    if (layout->chart->naming == NAMES_NONE)
        edge.dash = DASH_SOLID;
    const char *tip = tip_of(drawing, datum);
    scene_path(layout->scene, outline, G_N_ELEMENTS(outline), paint | PAINT_TINT, edge)->tip = tip;
    Point first = point_of(layout, fmin(from, to), middle - half);
    Point last = point_of(layout, fmax(from, to), middle + half);
    array_push(layout->markers, &(Box){first.x, first.y, last.x, last.y});

    double thickness = fmin(0.42 * layout->em, 0.7 * half);
    Point start = at_value(layout, datum, datum->box_low);
    Point end = at_value(layout, datum, datum->box_high);
    if (point_exists(start) && point_exists(end))
        scene_line(layout->scene, start, end, (Stroke){paint, thickness});
    Point median = layout_point(layout, datum->x, datum->y);
    if (layout_shows(layout, median))
        scene_circle(layout->scene, median, 0.42 * thickness, PAINT_PAPER,
                     (Stroke){paint, 0.06 * layout->em})
            ->tip = tip;
}

void draw_violins(const Drawing *drawing) {
    const Layout *layout = drawing->layout;
    const Ruler *across = is_horizontal(layout) ? &layout->y : &layout->x;
    double half =
        fabs(ruler_position(across, bar_half_thickness(drawing)) - ruler_position(across, 0));
    ARRAY_FOREACH (const Datum, datum, drawing->data)
        draw_violin(drawing, datum, half);
}
