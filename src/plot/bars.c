#include "plot/bars.h"

#include "base/number.h"
#include "plot/style.h"

static bool is_span(const Chart *chart, const Datum *datum) {
    return chart_is_horizontal(chart) && chart->bars == BARS_AS_PLACED && has_value(datum->low);
}

bool bar_is_cut(const Chart *chart, const Series *series, const Datum *datum) {
    const Axis *axis = chart_is_horizontal(chart) ? &chart->x : &chart->y;
    double value = chart_is_horizontal(chart) ? datum->x : datum->y;
    if (series->mark != MARK_BAR || is_span(chart, datum) || !isfinite(value))
        return false;
    return (value > axis->max && value > 0) || (value < axis->min && value < 0);
}

double bar_half_thickness(const Drawing *drawing) {
    const Layout *layout = drawing->layout;
    const Arrangement *arrangement = layout->arrangement;
    double row = fabs(ruler_position(&layout->y, 1) - ruler_position(&layout->y, 0));
    if (arrangement->thickness > 0) {
        double half = arrangement->thickness * (drawing->series->mark == MARK_BOX ? 0.42 : 0.46);
        return is_horizontal(layout) ? fmin(half, 0.7 * layout->em / row) : half;
    }
    if (!is_horizontal(layout))
        return 0.4;
    bool are_lanes = !*chart_category_at(layout->chart, 0)->name;
    double half = fmin(are_lanes ? 0.42 : 0.3, 0.6 * layout->em / row);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        double offset = fabs(datum->y - round(datum->y));
        if (offset > 0.01)
            half = fmin(half, offset * 0.92);
    }
    return half;
}

/* The datum's bar between two values; false if it has no place. */
static bool bar_box(const Layout *layout, const Datum *datum, double half, const double ends[2],
                    Box *box) {
    Point corners[2];
    for (int i = 0; i < 2; i++) {
        Datum side = *datum;
        double *position = is_horizontal(layout) ? &side.y : &side.x;
        *position += i == 0 ? -half : half;
        corners[i] = at_value(layout, &side, ends[i]);
        if (!point_exists(corners[i]))
            return false;
        corners[i] = within_area(layout, corners[i]);
    }
    *box = (Box){fmin(corners[0].x, corners[1].x), fmin(corners[0].y, corners[1].y),
                 fmax(corners[0].x, corners[1].x), fmax(corners[0].y, corners[1].y)};
    return true;
}

/* A slanted gap near the end of a bar that the axis cuts short. */
static void draw_break(Layout *layout, Box box, bool is_positive) {
    double em = layout->em, sign = is_positive ? 1 : -1;
    Stroke gap = {PAINT_PAPER, 0.25 * em};
    if (is_horizontal(layout) && box.right - box.left > 1.5 * em) {
        double x = (is_positive ? box.right : box.left) - sign * 0.7 * em;
        scene_line(layout->scene, (Point){x - 0.15 * em, box.bottom},
                   (Point){x + 0.15 * em, box.top}, gap);
    } else if (!is_horizontal(layout) && box.bottom - box.top > 1.5 * em) {
        double y = (is_positive ? box.top : box.bottom) + sign * 0.7 * em;
        scene_line(layout->scene, (Point){box.left, y + 0.15 * em},
                   (Point){box.right, y - 0.15 * em}, gap);
    }
}

/* Leaves a hairline of paper between the parts of a stack, unless that would hide a part. */
static void separate_part(const Layout *layout, const Datum *datum, Box *box) {
    double gap = layout->em / 14;
    if (datum->box_low == 0 || fmin(box->right - box->left, box->bottom - box->top) < 3 * gap)
        return;
    if (is_horizontal(layout) && datum->box_low > 0)
        box->left += gap;
    else if (is_horizontal(layout))
        box->right -= gap;
    else if (datum->box_low > 0)
        box->bottom -= gap;
    else
        box->top += gap;
}

void draw_bars(const Drawing *drawing) {
    Layout *layout = drawing->layout;
    const Chart *chart = layout->chart;
    double half = bar_half_thickness(drawing), thinnest = layout->em / 14;
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        double ends[] = {0, is_horizontal(layout) ? datum->x : datum->y};
        if (chart->bars == BARS_STACKED)
            ends[0] = datum->box_low;
        if (is_span(chart, datum))
            ends[0] = datum->low;
        Box box;
        if (!bar_box(layout, datum, half, ends, &box))
            continue;
        if (chart->bars == BARS_STACKED)
            separate_part(layout, datum, &box);
        else
            box.right =
                fmax(box.right - (is_span(chart, datum) ? thinnest : 0), box.left + thinnest);
        draw_filled(layout, drawing->series, box, tip_of(drawing, datum));
        if (bar_is_cut(chart, drawing->series, datum))
            draw_break(layout, box, ends[1] > 0);
        array_push(layout->markers, &box);
    }
    if (!is_horizontal(layout) || chart->bars != BARS_AS_PLACED)
        draw_error_bars(drawing);
}

static bool quartile_box(const Drawing *drawing, const Datum *datum, Box *box) {
    return bar_box(drawing->layout, datum, bar_half_thickness(drawing),
                   (double[]){datum->box_low, datum->box_high}, box);
}

void draw_boxes(const Drawing *drawing) {
    draw_error_bars(drawing);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Box box;
        if (!quartile_box(drawing, datum, &box))
            continue;
        draw_filled(drawing->layout, drawing->series, box, tip_of(drawing, datum));
        array_push(drawing->layout->markers, &box);
    }
}

void draw_medians(const Drawing *drawing) {
    Layout *layout = drawing->layout;
    const Series *series = drawing->series;
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        double median = is_horizontal(layout) ? datum->x : datum->y;
        Box box, line;
        if (!quartile_box(drawing, datum, &box) ||
            !bar_box(layout, datum, bar_half_thickness(drawing), (double[]){median, median},
                     &line) ||
            !layout_shows(layout, layout_point(layout, datum->x, datum->y)))
            continue;
        double length = is_horizontal(layout) ? box.right - box.left : box.bottom - box.top;
        Stroke stroke = {PAINT_PAPER, 0.16 * layout->em};
        if (series->is_light && length >= 0.3 * layout->em)
            stroke = (Stroke){PAINT_INK, 0.12 * layout->em};
        else if (length < 0.5 * layout->em || fill_is_light(layout, series))
            stroke.paint = series_paint(series);
        else if (layout->for_print && layout->chart->naming != NAMES_NONE)
            stroke.paint = PAINT_INK; /* the patterns are in the paper's colour */
        scene_line(layout->scene, (Point){line.left, line.top}, (Point){line.right, line.bottom},
                   stroke);
    }
}
