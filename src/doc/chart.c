#include "doc/chart.h"

#include "base/array.h"

#include <math.h>

static void series_free(gpointer data) {
    Series *series = data;
    g_array_unref(series->data);
    g_free(series);
}

Chart *chart_new(void) {
    Chart *chart = g_new0(Chart, 1);
    chart->x.min = chart->x.max = chart->y.min = chart->y.max = NAN;
    chart->color.min = chart->color.max = NAN;
    chart->categories = array_new(Category);
    chart->panels = g_ptr_array_new();
    chart->series = g_ptr_array_new_with_free_func(series_free);
    chart->rules = array_new(Rule);
    return chart;
}

void chart_free(Chart *chart) {
    if (!chart)
        return;
    g_clear_pointer(&chart->x.names, g_ptr_array_unref);
    g_array_unref(chart->categories);
    g_ptr_array_unref(chart->series);
    g_array_unref(chart->rules);
    g_ptr_array_unref(chart->panels);
    g_free(chart);
}

void chart_axis(Axis *axis, const char *title, const char *unit, Scale scale) {
    axis->title = title;
    axis->unit = unit;
    axis->scale = scale;
}

double chart_name_position(Chart *chart, const char *name) {
    if (!chart->x.names)
        chart->x.names = g_ptr_array_new();
    g_ptr_array_add(chart->x.names, (gpointer)name);
    return chart->x.names->len - 1;
}

double chart_category(Chart *chart, const char *name, const char *detail) {
    array_push(chart->categories, &(Category){name, detail});
    return chart->categories->len - 1;
}

Series *chart_series(Chart *chart, const char *name, Mark mark, int style) {
    Series *series = g_new0(Series, 1);
    *series = (Series){name, mark, style, array_new(Datum)};
    g_ptr_array_add(chart->series, series);
    return series;
}

Datum *series_add_range(Series *series, double x, double y, double low, double high) {
    return array_push(series->data, &(Datum){x, y, low, high});
}

Datum *series_add(Series *series, double x, double y) {
    return series_add_range(series, x, y, NAN, NAN);
}

void chart_rule(Chart *chart, Rule rule) {
    array_push(chart->rules, &rule);
}

Chart *chart_copy(const Chart *chart) {
    Chart *copy = g_memdup2(chart, sizeof *chart);
    copy->x.names = chart->x.names ? g_ptr_array_copy(chart->x.names, NULL, NULL) : NULL;
    copy->categories = g_array_copy(chart->categories);
    copy->rules = g_array_copy(chart->rules);
    copy->panels = g_ptr_array_copy(chart->panels, NULL, NULL);
    copy->series = g_ptr_array_new_with_free_func(series_free);
    for (unsigned i = 0; i < chart->series->len; i++) {
        Series *series = g_memdup2(chart_series_at(chart, i), sizeof *series);
        series->data = g_array_copy(series->data);
        g_ptr_array_add(copy->series, series);
    }
    return copy;
}

void chart_make_horizontal(Chart *chart) {
    Axis values = chart->y;
    chart->y = chart->x;
    chart->x = values;
    chart->upright = false;
    for (unsigned i = 0; i < chart->series->len; i++) {
        ARRAY_FOREACH (Datum, datum, chart_series_at(chart, i)->data) {
            double value = datum->y;
            datum->y = datum->x;
            datum->x = value;
        }
    }
    ARRAY_FOREACH (Rule, rule, chart->rules)
        rule->on_x = !rule->on_x;
}

bool chart_has_mark(const Chart *chart, Mark mark) {
    for (unsigned i = 0; i < chart->series->len; i++)
        if (chart_series_at(chart, i)->mark == mark)
            return true;
    return false;
}

bool chart_has_data(const Chart *chart) {
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        ARRAY_FOREACH (const Datum, datum, series->data)
            if (isfinite(datum->x) && isfinite(series->mark == MARK_BAND ? datum->low : datum->y))
                return true;
    }
    return false;
}
