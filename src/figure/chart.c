#include "figure/chart.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/compose.h"
#include "figure/compute.h"
#include "figure/ideal.h"
#include "figure/labels.h"
#include "figure/titles.h"
#include "table/format.h"

#include <string.h>

/* A distribution is drawn through its extreme points and this many between them. */
enum { CDF_STEPS = 1000, CDF_TAIL = 200 };

/* The points of one panel, and the chart that they fill. */
typedef struct {
    Chart *chart;
    const Points *points;
    const FigureSpec *spec;
    const FigurePoint *first, *end;
} PanelPoints;

#define PANEL_FOREACH(point, panel)                                                                \
    for (const FigurePoint *point = (panel)->first; point < (panel)->end; point++)

static void set_axis(Axis *axis, const Channel *channel) {
    chart_axis(axis, channel->label && *channel->label ? channel->label : NULL, channel->unit,
               channel->scale);
    axis->tick_unit = channel->tick_unit;
}

static void add_categories(const PanelPoints *panel) {
    const Levels *levels = &panel->points->categories;
    ARRAY_FOREACH (const Level, level, levels->items) {
        const char *name = level->tail ? level->tail : level->name;
        array_push(panel->chart->categories, &(Category){name ? name : " ", .group = level->head});
    }
    if (panel->spec->total != TOTAL_NONE)
        chart_category_at(panel->chart, levels_count(levels) - 1)->group = "";
    panel->chart->upright = true;
}

static Mark mark_of(const FigureSpec *spec) {
    static const Mark marks[] = {
        [FIGURE_BAR] = MARK_BAR,      [FIGURE_STACKED] = MARK_BAR,   [FIGURE_LINE] = MARK_LINE,
        [FIGURE_POINT] = MARK_POINT,  [FIGURE_CDF] = MARK_CURVE,     [FIGURE_BOX] = MARK_BOX,
        [FIGURE_HEATMAP] = MARK_CELL, [FIGURE_HISTOGRAM] = MARK_BIN, [FIGURE_AREA] = MARK_AREA,
        [FIGURE_STEP] = MARK_STAIRS,  [FIGURE_VIOLIN] = MARK_VIOLIN, [FIGURE_TABLE] = MARK_BAR};
    return marks[spec->mark];
}

/* One for each level, so that a point's is found by its index. A family has one style. */
static void add_series(const PanelPoints *panel) {
    const FigureSpec *spec = panel->spec;
    const Filter *listed = spec->y_columns ? NULL : filters_find(spec->where, spec->by);
    int next_style = 0;
    const Series *before = NULL;
    ARRAY_FOREACH (const Level, level, panel->points->series.items) {
        const char *value = level->first_value;
        bool is_reference = value && text_equal(value, panel->points->reference);
        int style = STYLE_REFERENCE;
        if (before && level->head && text_equal(before->family, level->head))
            style = before->style;
        else if (!is_reference)
            style = next_style++;
        for (int k = 0; listed && !is_reference && listed->values[k]; k++)
            if (text_equal(listed->values[k], value))
                style = k;
        Series *series = chart_series(panel->chart, level->title, mark_of(spec), style);
        series->family = level->head;
        series->variant = level->tail;
        series->needs_labels = spec->label_format.are_needed;
        series->is_swarm =
            spec->mark == FIGURE_POINT && spec->keeps_repeats && panel->chart->categories->len;
        before = series;
    }
}

static Series *series_of(const PanelPoints *panel, const FigurePoint *point) {
    return chart_series_at(panel->chart, point->series);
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

static const char *label_of(const PanelPoints *panel, const FigurePoint *point) {
    const FigureSpec *spec = panel->spec;
    const Channel *channel = &panel->points->value;
    bool is_total = !point->source && spec->mark == FIGURE_BAR;
    if (!has_value(point->value))
        return spec->mark == FIGURE_BAR ? point->failure : NULL;
    bool is_own_value = !spec->label_format.column && !spec->label_format.of_reference;
    if (!is_own_value && !is_total)
        return spec->label_format.of_reference ? NULL : point->label;
    if (spec->labels && is_own_value)
        return spec->mark == FIGURE_HISTOGRAM && point->value == 0
                   ? NULL
                   : value_label(point->value, channel, spec->label_format);
    if (!is_total)
        return NULL;
    return text_equal(channel->unit, "x") ? total_label(panel->points, point->value)
                                          : value_label(point->value, channel, (LabelFormat){0});
}

static void add_datum(const PanelPoints *panel, const FigurePoint *point, double x) {
    FigureMark mark = panel->spec->mark;
    Datum *datum =
        series_add_range(series_of(panel, point), x, point->value, point->low, point->high);
    datum->label = label_of(panel, point);
    if (mark_has_quartiles(mark)) {
        datum->box_low = point->low;
        datum->box_high = point->high;
        datum->low = point->whisker_low;
        datum->high = point->whisker_high;
        datum->values = point->repeats;
    } else if (mark == FIGURE_HISTOGRAM) {
        datum->box_low = point->whisker_low;
        datum->box_high = point->whisker_high;
    } else if (mark == FIGURE_STACKED || mark == FIGURE_AREA) {
        datum->low = datum->high = NAN;
    }
}

/* Only the outermost part of a stack has a label: the sum of all parts, or the last one given. */
static void label_stacks(const PanelPoints *panel) {
    typedef struct {
        Datum *top;
        double sum;
        const char *label;
    } Stack;
    const Chart *chart = panel->chart;
    g_autofree Stack *stacks = g_new0(Stack, chart->categories->len + 1);
    POINTERS_FOREACH (Series, series, chart->series) {
        ARRAY_FOREACH (Datum, datum, series->data) {
            Stack *stack = &stacks[(size_t)datum->x];
            if (!has_value(datum->y))
                continue;
            stack->sum += datum->y;
            if (datum->label)
                stack->label = g_steal_pointer(&datum->label);
            if (datum->y >= 0 || !stack->top || stack->top->y < 0)
                stack->top = datum;
        }
    }
    LabelFormat format = panel->spec->label_format;
    for (const Stack *stack = stacks; stack < stacks + chart->categories->len; stack++)
        if (stack->top)
            stack->top->label = format.column
                                    ? stack->label
                                    : value_label(stack->sum, &panel->points->value, format);
}

/* Each starts from the reference's own ratio, and the layout moves it past the bars. */
static void label_references(const PanelPoints *panel) {
    g_autofree bool *is_labelled = g_new0(bool, panel->chart->categories->len + 1);
    Series *labels = chart_series(panel->chart, NULL, MARK_NOTE, STYLE_QUIET);
    labels->needs_labels = true;
    PANEL_FOREACH(point, panel) {
        if (!point->label || is_labelled[(size_t)point->x])
            continue;
        series_add(labels, point->x, panel->spec->ratio == RATIO_EFFICIENCY ? 100 : 1)->label =
            point->label;
        is_labelled[(size_t)point->x] = true;
    }
}

/* A line breaks at a category that it lacks, and between groups. */
static void break_line_before(const Chart *chart, Series *series, double x) {
    if (!series->data->len)
        return;
    double last = ARRAY_END(Datum, series->data)[-1].x;
    if (x > last + 1 || !text_equal(chart_category_at(chart, (unsigned)x)->group,
                                    chart_category_at(chart, (unsigned)last)->group))
        series_add(series, x, NAN);
}

/* The date of each category of a line or of points; NULL unless all are dates. */
static GArray *category_dates(const Points *points, const FigureSpec *spec) {
    if (!points->has_categories || !spec_has_positions(spec) || spec->total != TOTAL_NONE ||
        levels_count(&points->categories) < 2)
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

static void draw_by_date(const PanelPoints *panel, const GArray *dates) {
    add_series(panel);
    PANEL_FOREACH(point, panel)
    add_datum(panel, point, doubles(dates)[(size_t)point->x]);
    POINTERS_FOREACH (Series, series, panel->chart->series)
        g_array_sort(series->data, compare_x);
    panel->chart->x.scale = SCALE_DATE;
}

static void draw_values(const PanelPoints *panel) {
    FigureMark mark = panel->spec->mark;
    bool has_categories = panel->points->has_categories;
    if (has_categories)
        add_categories(panel);
    add_series(panel);
    PANEL_FOREACH(point, panel) {
        if (has_categories && (mark == FIGURE_LINE || mark == FIGURE_STEP))
            break_line_before(panel->chart, series_of(panel, point), point->x);
        add_datum(panel, point, point->x);
    }
    if (has_categories && (mark_is_wide(mark) || mark == FIGURE_POINT))
        panel->chart->bars = mark == FIGURE_STACKED ? BARS_STACKED : BARS_GROUPED;
    if (panel->spec->label_format.of_reference)
        label_references(panel);
    else if (mark == FIGURE_STACKED && panel->spec->labels)
        label_stacks(panel);
}

static void draw_distributions(const PanelPoints *panel) {
    add_series(panel);
    double drawn = 0, previous = 0; /* shares */
    const FigurePoint *first = NULL;
    PANEL_FOREACH(point, panel) {
        Series *series = series_of(panel, point);
        if (!first || first->series != point->series) {
            first = point;
            drawn = previous = 0;
        }
        bool is_extreme = point - first < CDF_TAIL || panel->end - point <= CDF_TAIL ||
                          point[CDF_TAIL].series != point->series;
        if (is_extreme || point->value - drawn >= 1.0 / CDF_STEPS) {
            if (point == first || point->value - previous > 2.0 / CDF_STEPS)
                series_add(series, point->x, 100 * previous); /* the foot of a visible step */
            series_add(series, point->x, 100 * point->value)->label = point->label;
            drawn = point->value;
        }
        previous = point->value;
    }
    Chart *chart = panel->chart;
    const Channel *y = &panel->spec->y;
    chart_axis(&chart->y, y->label ? y->label : "Share at or below", "%", y->scale);
    chart->y.from_zero = true;
    chart->y.max = 100;
    chart->naming = NAMES_BESIDE;
}

/* Numbers rise upwards, as on any axis; text is read from the top. */
static void draw_cells(const PanelPoints *panel, bool only_used) {
    const Points *points = panel->points;
    Chart *chart = panel->chart;
    unsigned rows = levels_count(&points->rows), columns = levels_count(&points->categories);
    bool rises = column_is_numeric(points->rows.column) &&
                 !filters_find(panel->spec->where, panel->spec->y.column);
    g_autofree double *x = g_new0(double, columns + 1), *y = g_new0(double, rows + 1);
    PANEL_FOREACH(point, panel)
    x[(size_t)point->x] = y[point->row] = 1;
    for (unsigned i = 0; i < columns; i++) {
        const char *name = level_at(&points->categories, i)->name;
        if (x[i] != 0 || !only_used)
            x[i] = chart_name_position(chart, name ? name : "");
    }
    for (unsigned i = 0; i < rows; i++) {
        unsigned row = rises ? rows - 1 - i : i;
        if (y[row] != 0 || !only_used)
            y[row] = chart_category(chart, level_at(&points->rows, row)->name, NULL);
    }
    add_series(panel);
    PANEL_FOREACH(point, panel) {
        Datum *cell = series_add(series_of(panel, point), x[(size_t)point->x], y[point->row]);
        cell->color = point->value;
        cell->label = label_of(panel, point);
        if (!cell->label && panel->spec->label_format.column)
            cell->label = "";
    }
    set_axis(&chart->y, &points->y);
    set_axis(&chart->color, &points->value);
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

/* Names of categories need no title; numbers do. */
static bool x_needs_title(const Points *points, const FigureSpec *spec) {
    if (!points->has_categories || spec->x.label)
        return true;
    if (!levels_count(&points->categories))
        return false;
    const Level *first = level_at(&points->categories, 0);
    return has_value(first->number) ||
           (first->tail &&
            column_is_numeric(
                points->categories.columns->pdata[points->categories.columns->len - 1]));
}

/* From the innermost column. An outer number, such as "Batch 8", has its own title. */
static const char *nested_title(const Points *points) {
    const GPtrArray *columns = points->categories.columns;
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    g_ptr_array_add(titles, (gpointer)points->x.label);
    for (unsigned i = columns->len - 1; i-- > 0;) {
        const Column *column = columns->pdata[i];
        if (!column_is_numeric(column) || text_equal(column->unit, "B"))
            g_ptr_array_add(titles, (gpointer)label_in_sentence(column->title));
    }
    return text_list(titles, titles->len);
}

static void draw_marks(const PanelPoints *panel, unsigned index) {
    Chart *chart = panel->chart;
    const FigureSpec *spec = panel->spec;
    g_autoptr(GArray) dates = category_dates(panel->points, spec);
    if (dates)
        draw_by_date(panel, dates);
    else
        draw_values(panel);
    chart->y.from_zero = spec->mark != FIGURE_POINT && !mark_has_quartiles(spec->mark);
    chart->y.whole = spec->mark == FIGURE_HISTOGRAM;
    if (spec->ideal && !panel->points->has_categories)
        ideal_draw(chart, panel->points, spec, index);
    if (text_equal(chart->y.unit, "x") && chart->bars == BARS_GROUPED)
        chart_rule(chart, (Rule){.from = 1, .to = NAN, .style = STYLE_REFERENCE});
}

Chart *points_draw(const Points *points, const FigureSpec *spec, unsigned panel, bool own_cells) {
    Chart *chart = chart_new();
    PanelPoints own = {chart, points, spec};
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        if (point->panel != panel)
            continue;
        own.first = own.first ? own.first : point;
        own.end = point + 1;
    }
    if (panel < levels_count(&points->panels))
        chart->title = level_title(&points->panels, panel);
    set_axis(&chart->x, &points->x);
    set_axis(&chart->y, &points->value);
    if (!points->has_categories && spec->mark != FIGURE_HISTOGRAM)
        fit_x_to_values(chart, points);
    if (!x_needs_title(points, spec))
        chart->x.title = NULL;
    else if (spec->x_outer && !spec->x.label)
        chart->x.title = nested_title(points);
    if (spec->mark == FIGURE_HEATMAP)
        draw_cells(&own, own_cells);
    else if (spec->mark == FIGURE_CDF)
        draw_distributions(&own);
    else
        draw_marks(&own, panel);
    return chart;
}

void figure_add(Chart *chart, const Rows *rows, const char *name, int style, FigureSpec spec) {
    if (!rows_length(rows))
        return;
    g_autoptr(Points) points = points_of(rows, &spec);
    g_autoptr(Chart) added = points_draw(points, &spec, 0, false);
    if (chart_is_horizontal(chart))
        chart_make_horizontal(added);
    if (chart->categories->len)
        chart_set_categories(added, chart->categories);
    for (unsigned i = 0; i < added->series->len; i++) {
        chart_series_at(added, i)->name = i ? NULL : name;
        chart_series_at(added, i)->style = style;
    }
    g_ptr_array_extend_and_steal(chart->series, g_ptr_array_ref(added->series));
}

static void draw_baseline(Chart *chart, FigureSpec spec) {
    unsigned count = chart->series->len;
    spec.low = spec.high = NULL;
    spec.where = NULL; /* its series may have had other names */
    figure_add(chart, spec.baseline, "baseline", STYLE_QUIET, spec);
    for (unsigned i = count; i < chart->series->len; i++)
        array_move(chart->series, i, i - count);
    chart->naming = NAMES_IN_LEGEND;
}

void figure_draw(Chart *chart, const Rows *rows, const FigureSpec *spec) {
    g_autoptr(Points) points = points_of(rows, spec);
    GPtrArray *frames = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (unsigned i = 0; i < MAX(1, levels_count(&points->panels)); i++) {
        Chart *frame = points_draw(points, spec, i, false);
        if (spec->horizontal && frame->bars != BARS_AS_PLACED)
            chart_make_horizontal(frame);
        g_ptr_array_add(frames, frame);
    }
    chart_compose(chart, frames, (Composition){.groups_columns = true});
    if (spec->baseline && rows_length(spec->baseline))
        draw_baseline(chart, *spec);
}

Scale parameter_scale(const Rows *points) {
    g_autoptr(GArray) values = rows_numbers(points, "x");
    bool doubling = true;
    ARRAY_FOREACH (const double, value, values)
        doubling &= is_power_of_two(*value);
    return doubling ? SCALE_LOG2 : SCALE_AUTO;
}
