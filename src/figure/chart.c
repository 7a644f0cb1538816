#include "figure/chart.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/compute.h"
#include "table/format.h"

#include <string.h>

/* A distribution is drawn through its extreme points and this many between them. */
enum { CDF_STEPS = 1000, CDF_TAIL = 200 };

static bool draws_bars(const FigureSpec *spec) {
    return spec->mark == FIGURE_BAR || spec->mark == FIGURE_STACKED || spec->mark == FIGURE_BOX;
}

static void set_axis(Axis *axis, const Channel *channel) {
    chart_axis(axis, channel->label && *channel->label ? channel->label : NULL, channel->unit,
               channel->scale);
    axis->tick_unit = channel->tick_unit;
}

static bool has_name(const Levels *levels) {
    return levels_count(levels) && level_at(levels, 0)->name;
}

/* Panels of bars are groups of categories. Returns the position of each panel's each category. */
static unsigned *add_categories(Chart *chart, const Points *points, const FigureSpec *spec) {
    unsigned count = levels_count(&points->categories);
    unsigned panels = draws_bars(spec) ? levels_count(&points->panels) : 1;
    unsigned *positions = g_new0(unsigned, ((size_t)count * panels) + 1);
    ARRAY_FOREACH (const FigurePoint, point, points->items)
        positions[(panels > 1 ? point->panel : 0) * count + (unsigned)point->x] = 1;
    for (unsigned i = 0; i < count * panels; i++) {
        if (!positions[i])
            continue;
        const char *name = level_at(&points->categories, i % count)->name;
        positions[i] = (unsigned)chart_category(chart, name ? name : " ", NULL);
        Category *category = chart_category_at(chart, positions[i]);
        if (draws_bars(spec) && has_name(&points->panels))
            category->group = level_title(&points->panels, i / count);
        else if (spec->total != TOTAL_NONE && i % count == count - 1)
            category->group = "";
    }
    chart->upright = true;
    return positions;
}

static Mark mark_of(const FigureSpec *spec) {
    static const Mark marks[] = {
        [FIGURE_BAR] = MARK_BAR,      [FIGURE_STACKED] = MARK_BAR, [FIGURE_LINE] = MARK_LINE,
        [FIGURE_POINT] = MARK_POINT,  [FIGURE_CDF] = MARK_CURVE,   [FIGURE_BOX] = MARK_BOX,
        [FIGURE_HEATMAP] = MARK_CELL, [FIGURE_TABLE] = MARK_BAR};
    return marks[spec->mark];
}

/* One series for each level in each panel, so that the series of a point is found by index. */
static void add_series(Chart *chart, const Points *points, const FigureSpec *spec) {
    const Filter *listed = spec->y_columns ? NULL : filters_find(spec->where, spec->by);
    for (unsigned panel = 0; panel < MAX(1, chart->panels->len); panel++) {
        int next_style = 0;
        for (unsigned i = 0; i < levels_count(&points->series); i++) {
            const char *value = level_at(&points->series, i)->value;
            bool is_reference = value && text_equal(value, points->reference);
            int style = is_reference ? STYLE_REFERENCE : next_style++;
            for (int k = 0; listed && !is_reference && listed->values[k]; k++)
                if (text_equal(listed->values[k], value))
                    style = k;
            chart_series(chart, level_title(&points->series, i), mark_of(spec), style)->panel =
                panel;
        }
    }
}

static Series *series_of(const Chart *chart, const Points *points, const FigurePoint *point) {
    unsigned panel = chart->panels->len ? point->panel : 0;
    return chart_series_at(chart, panel * levels_count(&points->series) + point->series);
}

/* Two digits where they tell every total ratio from the others and from 1; else three. */
static const char *total_label(const Points *points, double total) {
    bool is_short = total >= 1.05;
    ARRAY_FOREACH (const FigurePoint, other, points->items)
        if (!other->source && other->value != total)
            is_short &= !(fabs(other->value - total) < 0.1 || other->value < 1.05);
    if (!is_short || total >= 9.95)
        return format_number(total);
    return format_fixed(total, 1);
}

/* Without its unit where the axis's title has that. */
static const char *value_label(const Points *points, double value) {
    const Channel *channel = &points->value;
    double factor = unit_ratio(channel->unit, channel->tick_unit);
    if (!channel->tick_unit || text_is_one_of(channel->unit, "x|%"))
        return format_quantity(value, channel->unit);
    return format_number(has_value(factor) ? value * factor : value);
}

static void add_datum(Series *series, const Points *points, const FigurePoint *point, double x,
                      const FigureSpec *spec) {
    Datum *datum = series_add_range(series, x, point->value, point->low, point->high);
    if (spec->mark == FIGURE_BOX) {
        datum->box_low = point->low;
        datum->box_high = point->high;
        datum->low = point->whisker_low;
        datum->high = point->whisker_high;
    } else if (spec->mark == FIGURE_STACKED) {
        datum->low = datum->high = NAN;
    } else if (spec->mark == FIGURE_BAR) {
        if (!has_value(point->value))
            datum->label = point->failure;
        else if (spec->labels || (!point->source && !text_equal(points->value.unit, "x")))
            datum->label = value_label(points, point->value);
        else if (!point->source)
            datum->label = total_label(points, point->value);
    }
}

/* The outermost part of each stack gets the sum of all its parts. */
static void label_stacks(const Chart *chart, const Points *points) {
    g_autofree double *sums = g_new0(double, chart->categories->len + 1);
    g_autofree Datum **tops = g_new0(Datum *, chart->categories->len + 1);
    for (unsigned i = 0; i < chart->series->len; i++) {
        ARRAY_FOREACH (Datum, datum, chart_series_at(chart, i)->data) {
            size_t stack = (size_t)datum->x;
            if (!has_value(datum->y))
                continue;
            sums[stack] += datum->y;
            if (datum->y >= 0 || !tops[stack] || tops[stack]->y < 0)
                tops[stack] = datum;
        }
    }
    for (unsigned i = 0; i < chart->categories->len; i++)
        if (tops[i])
            tops[i]->label = value_label(points, sums[i]);
}

/* A line breaks at a category that it lacks. */
static void break_line_before(Series *series, double x) {
    unsigned length = series->data->len;
    if (length && x > g_array_index(series->data, Datum, length - 1).x + 1)
        series_add(series, x - 1, NAN);
}

/* The date of each category of a line or of points; NULL unless all are dates. */
static GArray *category_dates(const Points *points, const FigureSpec *spec) {
    if (!points->has_categories || draws_bars(spec) || levels_count(&points->categories) < 2)
        return NULL;
    g_autoptr(GArray) dates = array_new(double);
    ARRAY_FOREACH (const Level, level, points->categories.items) {
        gint64 date;
        if (!level->value || !strchr(level->value, '-') || !date_parse(level->value, &date))
            return NULL;
        array_push(dates, &(double){(double)date});
    }
    return g_steal_pointer(&dates);
}

static int compare_x(gconstpointer a, gconstpointer b) {
    return number_compare(((const Datum *)a)->x, ((const Datum *)b)->x);
}

static void draw_by_date(Chart *chart, const Points *points, const FigureSpec *spec,
                         const GArray *dates) {
    add_series(chart, points, spec);
    ARRAY_FOREACH (const FigurePoint, point, points->items)
        add_datum(series_of(chart, points, point), points, point, doubles(dates)[(size_t)point->x],
                  spec);
    for (unsigned i = 0; i < chart->series->len; i++)
        g_array_sort(chart_series_at(chart, i)->data, compare_x);
    chart->x.scale = SCALE_DATE;
}

static void draw_values(Chart *chart, const Points *points, const FigureSpec *spec) {
    g_autofree unsigned *positions =
        points->has_categories ? add_categories(chart, points, spec) : NULL;
    add_series(chart, points, spec);
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        unsigned first = draws_bars(spec) ? point->panel * levels_count(&points->categories) : 0;
        double x = positions ? positions[first + (unsigned)point->x] : point->x;
        if (positions && spec->mark == FIGURE_LINE)
            break_line_before(series_of(chart, points, point), x);
        add_datum(series_of(chart, points, point), points, point, x, spec);
    }
    if (positions && spec->mark != FIGURE_LINE)
        chart->bars = spec->mark == FIGURE_STACKED ? BARS_STACKED : BARS_GROUPED;
    if (spec->mark == FIGURE_STACKED && spec->labels)
        label_stacks(chart, points);
}

static void draw_distributions(Chart *chart, const Points *points, const FigureSpec *spec) {
    add_series(chart, points, spec);
    double drawn = 0, previous = 0; /* shares */
    const Series *current = NULL;
    const FigurePoint *end = ARRAY_END(FigurePoint, points->items), *first = NULL;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        Series *series = series_of(chart, points, point);
        if (series != current) {
            current = series;
            first = point;
            drawn = previous = 0;
        }
        bool is_extreme = point - first < CDF_TAIL || end - point <= CDF_TAIL ||
                          series_of(chart, points, point + CDF_TAIL) != series;
        if (is_extreme || point->value - drawn >= 1.0 / CDF_STEPS) {
            if (point == first || point->value - previous > 2.0 / CDF_STEPS)
                series_add(series, point->x, 100 * previous); /* the foot of a visible step */
            series_add(series, point->x, 100 * point->value);
            drawn = point->value;
        }
        previous = point->value;
    }
    chart_axis(&chart->y, spec->y.label ? spec->y.label : "Share at or below", "%", spec->y.scale);
    chart->y.from_zero = true;
    chart->y.max = 100;
    chart->naming = NAMES_BESIDE;
}

/* Numbers rise upwards, as on any axis; text is read from the top. */
static void draw_cells(Chart *chart, const Points *points, const FigureSpec *spec) {
    unsigned rows = levels_count(&points->rows);
    bool rises =
        column_is_numeric(points->rows.column) && !filters_find(spec->where, spec->y.column);
    ARRAY_FOREACH (const Level, level, points->categories.items)
        chart_name_position(chart, level->name ? level->name : "");
    for (unsigned i = 0; i < rows; i++)
        chart_category(chart, level_at(&points->rows, rises ? rows - 1 - i : i)->name, NULL);
    add_series(chart, points, spec);
    ARRAY_FOREACH (const FigurePoint, point, points->items)
        series_add(series_of(chart, points, point), point->x,
                   rises ? rows - 1 - point->row : point->row)
            ->color = point->value;
    set_axis(&chart->y, &points->y);
    set_axis(&chart->color, &points->value);
}

/* The best value at the least x of a panel, where its ideal line starts; or NULL. */
static const FigurePoint *best_first_point(const Points *points, unsigned panel) {
    const FigurePoint *best = NULL;
    double sign = points->value.better == BETTER_LOWER ? -1 : 1;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        if (point->panel != panel || !(point->x > 0) || !has_value(point->value))
            continue;
        if (!best || point->x < best->x ||
            (point->x == best->x && sign * point->value > sign * best->value))
            best = point;
    }
    return best;
}

/* A time falls in step with x, a rate or a speed-up rises with it, and an efficiency stays. */
static void add_ideal_line(Chart *chart, const Points *points, const FigureSpec *spec,
                           unsigned panel) {
    enum { CURVED_STEPS = 48 };
    const FigurePoint *start = best_first_point(points, panel);
    if (!start)
        return;
    bool is_flat = spec->relative_to && spec->ratio == RATIO_EFFICIENCY;
    double power = points->value.better == BETTER_LOWER ? -1 : 1;
    double x = start->x, y = start->value, last = start->x;
    if (has_value(points->reference_x)) {
        x = points->reference_x;
        y = is_flat ? 100 : 1;
    }
    ARRAY_FOREACH (const FigurePoint, point, points->items)
        last = fmax(last, point->x);
    bool both_log = chart->x.scale != SCALE_LINEAR && chart->y.scale != SCALE_LINEAR;
    bool both_linear = chart->x.scale == SCALE_LINEAR && chart->y.scale == SCALE_LINEAR;
    int steps = is_flat || both_log || (both_linear && power > 0) ? 1 : CURVED_STEPS;
    Series *line = chart_series(chart, "ideal", MARK_GUIDE, STYLE_QUIET);
    line->panel = panel;
    for (int i = 0; i <= steps; i++) {
        double at = start->x * pow(last / start->x, (double)i / steps);
        series_add(line, at, is_flat ? y : y * pow(at / x, power));
    }
}

static void fit_x_to_values(Chart *chart, const Points *points) {
    bool whole = true, doubling = true;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        whole &= point->x == floor(point->x);
        doubling &= is_power_of_two(point->x);
    }
    chart->x.whole = whole;
    if (doubling && (chart->x.scale == SCALE_LOG || chart->x.scale == SCALE_AUTO))
        chart->x.scale = SCALE_LOG2;
}

static void add_ideal_lines(Chart *chart, const Points *points, const FigureSpec *spec) {
    if (spec->relative_to && chart->x.scale == SCALE_LOG2 && chart->y.scale == SCALE_LOG)
        chart->y.scale = SCALE_LOG2;
    for (unsigned panel = 0; panel < MAX(1, chart->panels->len); panel++)
        add_ideal_line(chart, points, spec, panel);
}

/* Names of categories need no title; numbers do. */
static bool x_needs_title(const Points *points, const FigureSpec *spec) {
    if (!points->has_categories || spec->x.label)
        return true;
    return levels_count(&points->categories) && has_value(level_at(&points->categories, 0)->number);
}

void points_draw(Chart *chart, const Points *points, const FigureSpec *spec) {
    set_axis(&chart->x, &points->x);
    set_axis(&chart->y, &points->value);
    if (!points->has_categories)
        fit_x_to_values(chart, points);
    if (!x_needs_title(points, spec))
        chart->x.title = NULL;
    if (has_name(&points->panels) && !draws_bars(spec))
        for (unsigned i = 0; i < levels_count(&points->panels); i++)
            g_ptr_array_add(chart->panels, (gpointer)level_title(&points->panels, i));
    if (spec->mark == FIGURE_HEATMAP) {
        draw_cells(chart, points, spec);
        return;
    }
    if (spec->mark == FIGURE_CDF) {
        draw_distributions(chart, points, spec);
        return;
    }
    g_autoptr(GArray) dates = category_dates(points, spec);
    if (dates)
        draw_by_date(chart, points, spec, dates);
    else
        draw_values(chart, points, spec);
    chart->y.from_zero = spec->mark != FIGURE_POINT;
    if (spec->ideal && !points->has_categories)
        add_ideal_lines(chart, points, spec);
    if (text_equal(chart->y.unit, "x") && chart->bars == BARS_GROUPED)
        chart_rule(chart, (Rule){.from = 1, .to = NAN, .style = STYLE_REFERENCE});
    if (spec->horizontal && chart->bars != BARS_AS_PLACED)
        chart_make_horizontal(chart);
}

static void draw_baseline(Chart *chart, const FigureSpec *spec) {
    FigureSpec plain = *spec;
    plain.low = plain.high = NULL;
    plain.where = NULL; /* its series may have had other names */
    g_autoptr(Points) points = points_of(spec->baseline, &plain);
    g_autoptr(Chart) earlier = chart_new();
    points_draw(earlier, points, &plain);
    while (earlier->series->len) {
        Series *series = g_ptr_array_steal_index(earlier->series, earlier->series->len - 1);
        series->name = earlier->series->len ? NULL : "baseline";
        series->style = STYLE_QUIET;
        g_ptr_array_insert(chart->series, 0, series);
    }
    chart->naming = NAMES_IN_LEGEND;
}

void figure_draw(Chart *chart, const Rows *rows, const FigureSpec *spec) {
    g_autoptr(Points) points = points_of(rows, spec);
    points_draw(chart, points, spec);
    if (spec->baseline && rows_length(spec->baseline))
        draw_baseline(chart, spec);
}

Scale parameter_scale(const Rows *points) {
    g_autoptr(GArray) values = rows_numbers(points, "x");
    bool doubling = true;
    ARRAY_FOREACH (const double, value, values)
        doubling &= is_power_of_two(*value);
    return doubling ? SCALE_LOG2 : SCALE_AUTO;
}
