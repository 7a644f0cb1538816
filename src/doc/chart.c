#include "doc/chart.h"

#include "base/array.h"
#include "base/text.h"

#include <math.h>

static void series_free(gpointer data) {
    Series *series = data;
    g_array_unref(series->data);
    g_free(series);
}

Chart *chart_new(void) {
    Chart *chart = g_new0(Chart, 1);
    chart->x = chart->y = chart->y2 = chart->color = (Axis){.min = NAN, .max = NAN, .centre = NAN};
    chart->categories = array_new(Category);
    chart->panels = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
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

Series *chart_series_named(Chart *chart, const char *name, Mark mark, int style) {
    POINTERS_FOREACH (Series, series, chart->series)
        if (text_equal(series->name, name))
            return series;
    return chart_series(chart, name, mark, style);
}

Series *chart_series_like(Chart *chart, const Series *like) {
    Series *series = g_memdup2(like, sizeof *like);
    series->data = array_new(Datum);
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
    copy->panels = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (unsigned i = 0; i < chart->panels->len; i++)
        g_ptr_array_add(copy->panels, chart_copy(chart->panels->pdata[i]));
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

static void inherit_axis(Axis *axis, const Axis *shared) {
    GPtrArray *names = axis->names;
    if (!axis->is_own)
        *axis = *shared;
    axis->names = names;
}

Chart *chart_copy_frame(const Chart *chart, unsigned index) {
    Chart *frame = chart_copy(chart_frame_at(chart, index));
    if (!chart->panels->len)
        return frame;
    inherit_axis(&frame->x, &chart->x);
    inherit_axis(&frame->y, &chart->y);
    inherit_axis(&frame->y2, &chart->y2);
    inherit_axis(&frame->color, &chart->color);
    g_array_append_vals(frame->rules, chart->rules->data, chart->rules->len);
    return frame;
}

GPtrArray *chart_all_series(const Chart *chart) {
    GPtrArray *all = g_ptr_array_new();
    for (unsigned i = 0; i < chart_frame_count(chart); i++)
        g_ptr_array_extend(all, chart_frame_at(chart, i)->series, NULL, NULL);
    return all;
}

const char *category_key(const Category *category) {
    return TEXT_KEY(category->name, category->group, category->group ? "grouped" : NULL);
}

void chart_set_categories(Chart *chart, const GArray *categories) {
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL); /* from 1 */
    for (unsigned i = 0; i < categories->len; i++)
        g_hash_table_insert(places, (gpointer)category_key(&g_array_index(categories, Category, i)),
                            GUINT_TO_POINTER(i + 1));
    unsigned count = chart->categories->len;
    g_autofree unsigned *moved_to = g_new0(unsigned, count + 1);
    for (unsigned i = 0; i < count; i++)
        moved_to[i] = count_of(places, category_key(chart_category_at(chart, i)));
    for (unsigned i = 0; i < chart->series->len; i++) {
        GArray *data = chart_series_at(chart, i)->data;
        unsigned length = 0;
        ARRAY_FOREACH (Datum, datum, data) {
            double *position = chart_category_of(chart, datum);
            bool is_placed = *position >= 0 && *position < count;
            if (is_placed && !moved_to[(size_t)*position])
                continue;
            if (is_placed)
                *position = moved_to[(size_t)*position] - 1;
            g_array_index(data, Datum, length++) = *datum;
        }
        g_array_set_size(data, length);
    }
    g_array_append_vals(g_array_set_size(chart->categories, 0), categories->data, categories->len);
}

void chart_find_used_categories(const Chart *chart, GHashTable *keys) {
    g_autofree bool *is_used = g_new0(bool, chart->categories->len + 1);
    for (unsigned i = 0; i < chart->series->len; i++) {
        ARRAY_FOREACH (Datum, datum, chart_series_at(chart, i)->data) {
            double position = *chart_category_of(chart, datum);
            if (position >= 0 && position < chart->categories->len)
                is_used[(size_t)position] = true;
        }
    }
    for (unsigned i = 0; i < chart->categories->len; i++)
        if (is_used[i])
            g_hash_table_add(keys, (gpointer)category_key(chart_category_at(chart, i)));
}

void chart_keep_categories(Chart *chart, GHashTable *keys) {
    g_autoptr(GArray) kept = array_new(Category);
    ARRAY_FOREACH (const Category, category, chart->categories)
        if (g_hash_table_contains(keys, category_key(category)))
            array_push(kept, category);
    if (kept->len)
        chart_set_categories(chart, kept);
}

bool chart_has_y2(const Chart *chart) {
    for (unsigned i = 0; i < chart->series->len; i++)
        if (chart_series_at(chart, i)->on_y2)
            return true;
    return false;
}

bool chart_has_mark(const Chart *chart, Mark mark) {
    for (unsigned i = 0; i < chart->series->len; i++)
        if (chart_series_at(chart, i)->mark == mark)
            return true;
    for (unsigned i = 0; i < chart->panels->len; i++)
        if (chart_has_mark(chart->panels->pdata[i], mark))
            return true;
    return false;
}

bool chart_has_data(const Chart *chart) {
    g_autoptr(GPtrArray) all = chart_all_series(chart);
    POINTERS_FOREACH (const Series, series, all)
        ARRAY_FOREACH (const Datum, datum, series->data)
            if (series->mark != MARK_NOTE && isfinite(datum->x) &&
                isfinite(series->mark == MARK_BAND ? datum->low : datum->y))
                return true;
    return false;
}
