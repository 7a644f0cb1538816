#include "figure/ideal.h"

#include "base/number.h"
#include "base/text.h"

static bool is_of_named_series(const Points *points, const FigureSpec *spec,
                               const FigurePoint *point) {
    const Level *level = level_at(&points->series, point->series);
    if (text_equal(level->value, spec->ideal_series) ||
        text_equal(level->first_value, spec->ideal_series) ||
        text_equal(level->name, spec->ideal_series))
        return true;
    unsigned count = spec->y_columns ? g_strv_length((char **)spec->y_columns) : 0;
    return count && text_equal(spec->y_columns[point->series % count], spec->ideal_series);
}

const FigurePoint *ideal_start(const Points *points, const FigureSpec *spec, unsigned panel) {
    const FigurePoint *best = NULL;
    double sign = points->value.better == BETTER_LOWER ? -1 : 1;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        if (point->panel != panel || !(point->x > 0) || !has_value(point->value) ||
            (spec->ideal_series && !is_of_named_series(points, spec, point)))
            continue;
        if (!best || point->x < best->x ||
            (point->x == best->x && sign * point->value > sign * best->value))
            best = point;
    }
    return best;
}

static bool is_flat(const FigureSpec *spec) {
    return spec->relative_to && spec->ratio == RATIO_EFFICIENCY;
}

double ideal_value(const Points *points, const FigureSpec *spec, const FigurePoint *start,
                   double x) {
    double power = points->value.better == BETTER_LOWER ? -1 : 1;
    if (has_value(points->reference_x) && !spec->ideal_series)
        return is_flat(spec) ? 100 : pow(x / points->reference_x, power);
    return is_flat(spec) ? start->value : start->value * pow(x / start->x, power);
}

void ideal_draw(Chart *chart, const Points *points, const FigureSpec *spec, unsigned panel) {
    enum { CURVED_STEPS = 48 };
    if (spec->relative_to && chart->x.scale == SCALE_LOG2 && chart->y.scale == SCALE_LOG)
        chart->y.scale = SCALE_LOG2;
    const FigurePoint *start = ideal_start(points, spec, panel);
    if (!start)
        return;
    double last = start->x;
    ARRAY_FOREACH (const FigurePoint, point, points->items)
        last = fmax(last, point->x);
    bool both_log = chart->x.scale != SCALE_LINEAR && chart->y.scale != SCALE_LINEAR;
    bool both_linear = chart->x.scale == SCALE_LINEAR && chart->y.scale == SCALE_LINEAR;
    bool is_straight =
        is_flat(spec) || both_log || (both_linear && points->value.better != BETTER_LOWER);
    int steps = is_straight ? 1 : CURVED_STEPS;
    Series *line = chart_series(chart, "ideal", MARK_GUIDE, STYLE_QUIET);
    for (int i = 0; i <= steps; i++) {
        double x = start->x * pow(last / start->x, (double)i / steps);
        series_add(line, x, ideal_value(points, spec, start, x));
    }
}
