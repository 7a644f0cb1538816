#include "figure/compose.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"

/* Where a category that is new to a list belongs among those from `first` to before `end`. */
static unsigned place_between(const GArray *all, unsigned first, unsigned end,
                              const Category *category) {
    double number = number_parse_grouped(category->name, '.');
    bool is_total = category->group && !*category->group;
    for (unsigned i = first; i < end; i++) {
        const Category *other = &g_array_index(all, Category, i);
        if (text_equal(other->group, category->group)
                ? number < number_parse_grouped(other->name, '.')
                : !is_total && other->group && !*other->group)
            return i;
    }
    for (unsigned i = end; i > first; i--) /* a group stays together */
        if (text_equal(g_array_index(all, Category, i - 1).group, category->group))
            return i;
    return end;
}

/* Adds the categories that `all` lacks, between those that both have. */
static void unite_categories(GArray *all, const GArray *more) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    ARRAY_FOREACH (const Category, category, all)
        g_ptr_array_add(keys, (gpointer)category_key(category));
    unsigned end = all->len;
    for (unsigned i = more->len; i-- > 0;) {
        const Category *category = &g_array_index(more, Category, i);
        unsigned place, first = 0;
        if (!g_ptr_array_find(keys, category_key(category), &place)) {
            if (i > 0 && g_ptr_array_find(keys, category_key(category - 1), &first))
                first++;
            place = place_between(all, MIN(first, end), end, category);
            g_array_insert_val(all, place, *category);
            g_ptr_array_insert(keys, (gint)place, (gpointer)category_key(category));
        }
        end = place;
    }
}

static bool has_rule(const Chart *chart, const Rule *rule) {
    ARRAY_FOREACH (const Rule, other, chart->rules)
        if (other->on_x == rule->on_x && other->from == rule->from &&
            text_equal(other->label, rule->label))
            return true;
    return false;
}

/* Dots or a line would vanish on a fill of their own colour. */
static void lighten_under(const Chart *frame, const Series *series) {
    POINTERS_FOREACH (Series, below, frame->series) {
        bool is_fill =
            below->mark == MARK_BAR || below->mark == MARK_BOX || below->mark == MARK_BIN;
        bool is_akin = text_equal(below->family ? below->family : below->name,
                                  series->family ? series->family : series->name);
        if (is_fill && is_akin && (series->mark == MARK_POINT || series->mark == MARK_LINE))
            below->is_light = true;
    }
}

void chart_overlay(Chart *frame, Chart *layer, bool on_y2) {
    if (frame->categories->len) {
        g_autoptr(GArray) all = g_array_copy(frame->categories);
        unite_categories(all, layer->categories);
        chart_set_categories(frame, all);
        chart_set_categories(layer, all);
    }
    unsigned number = 0;
    POINTERS_FOREACH (Series, series, frame->series)
        number = MAX(number, series->layer + 1);
    POINTERS_FOREACH (Series, series, layer->series) {
        series->layer = number;
        series->on_y2 = on_y2;
        lighten_under(frame, series);
    }
    g_ptr_array_extend_and_steal(frame->series, g_ptr_array_ref(layer->series));
    ARRAY_FOREACH (const Rule, rule, layer->rules)
        if (!on_y2 && !has_rule(frame, rule))
            chart_rule(frame, *rule);
    if (on_y2)
        frame->y2 = layer->y;
    else
        frame->y.from_zero |= layer->y.from_zero && frame->bars == BARS_AS_PLACED;
    frame->x.whole &= layer->x.whole;
    frame->bars = MAX(frame->bars, layer->bars);
    chart_free(layer);
}

/* ---- Groups on one axis ---- */

static bool has_same_rules(const Chart *first, const Chart *second) {
    ARRAY_FOREACH (const Rule, rule, second->rules)
        if (!has_rule(first, rule))
            return false;
    return first->rules->len == second->rules->len;
}

static bool may_be_group(const Chart *frame, const Chart *first) {
    ARRAY_FOREACH (const Category, category, frame->categories)
        if (category->group && *category->group)
            return false;
    bool has_bars = chart_has_mark(frame, MARK_BAR) || chart_has_mark(frame, MARK_BOX) ||
                    chart_has_mark(frame, MARK_VIOLIN);
    return has_bars && frame->bars == first->bars && frame->upright == first->upright &&
           !(frame->upright ? frame->y.is_own : frame->x.is_own) && !chart_has_y2(frame) &&
           has_same_rules(first, frame);
}

static bool make_groups(const GPtrArray *frames, Composition how) {
    const Chart *first = frames->pdata[0];
    g_autoptr(GHashTable) titles = g_hash_table_new(g_str_hash, g_str_equal);
    POINTERS_FOREACH (const Chart, frame, frames)
        if (!may_be_group(frame, first) || !frame->title || !*frame->title ||
            !g_hash_table_add(titles, (gpointer)frame->title))
            return false;
    return first->upright ? how.groups_columns && !how.columns : how.columns <= 1;
}

/* The series of the chart that continues this one. It is added if there is none. */
static Series *series_like(Chart *chart, const Series *series) {
    POINTERS_FOREACH (Series, other, chart->series)
        if (other->mark == series->mark && other->layer == series->layer &&
            text_equal(other->name, series->name))
            return other;
    return chart_series_like(chart, series);
}

static void add_group(Chart *chart, Chart *frame) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    chart_find_used_categories(frame, used);
    chart_keep_categories(frame, used);
    unsigned before = chart->categories->len, next = 0;
    ARRAY_FOREACH (const Category, category, frame->categories)
        array_push(chart->categories, &(Category){category->name, .group = frame->title});
    for (unsigned i = frame->series->len; i-- > 0;) {
        const Series *series = chart_series_at(frame, i);
        unsigned count = chart->series->len, index;
        Series *whole = series_like(chart, series);
        /* A new series goes before the next of its group, so that each stack keeps its order. */
        if (chart->series->len > count && i + 1 < frame->series->len)
            array_move(chart->series, count, next);
        g_ptr_array_find(chart->series, whole, &index);
        next = index;
        if (whole->data->len && series->mark != MARK_BAR && series->mark != MARK_BOX)
            series_add(whole, NAN, NAN); /* a line ends with its group */
        ARRAY_FOREACH (const Datum, datum, series->data)
            *chart_category_of(frame, array_push(whole->data, datum)) += before;
    }
}

/* ---- A grid ---- */

static void share_categories(const GPtrArray *frames) {
    g_autoptr(GArray) all = array_new(Category);
    g_autoptr(GPtrArray) sharing = g_ptr_array_new();
    POINTERS_FOREACH (Chart, frame, frames) {
        if (frame->bars == BARS_AS_PLACED && !frame->upright)
            continue;
        if (frame->upright ? frame->x.is_own : frame->y.is_own)
            continue;
        unite_categories(all, frame->categories);
        g_ptr_array_add(sharing, frame);
    }
    for (unsigned i = 0; i < sharing->len; i++)
        chart_set_categories(sharing->pdata[i], all);
}

static void share_axis(Chart *chart, size_t offset) {
    Axis *shared = G_STRUCT_MEMBER_P(chart, offset);
    bool is_first = true;
    POINTERS_FOREACH (const Chart, panel, chart->panels) {
        const Axis *axis = G_STRUCT_MEMBER_P(panel, offset);
        if (axis->is_own || (offset == offsetof(Chart, y2) && !chart_has_y2(panel)) ||
            (offset == offsetof(Chart, color) && !chart_has_mark(panel, MARK_CELL)))
            continue;
        if (is_first)
            *shared = *axis;
        shared->names = NULL;
        shared->from_zero |= axis->from_zero;
        shared->whole &= axis->whole;
        if (shared->scale == SCALE_LOG2 && axis->scale == SCALE_LOG)
            shared->scale = SCALE_LOG;
        is_first = false;
    }
}

static bool has_series(const Chart *frame, const char *name) {
    POINTERS_FOREACH (Series, series, frame->series)
        if (text_equal(series->name, name))
            return true;
    return false;
}

static bool names_all_series(const Chart *frame, const Chart *other) {
    POINTERS_FOREACH (const Series, series, other->series)
        if (series->mark != MARK_GUIDE && series->mark != MARK_NOTE && series->mark != MARK_CELL &&
            !has_series(frame, series->name))
            return false;
    return true;
}

/* One legend serves if some panel has every series. */
static Naming naming_of_grid(const GPtrArray *frames) {
    POINTERS_FOREACH (Chart, frame, frames) {
        bool has_all = true;
        for (unsigned k = 0; k < frames->len && has_all; k++)
            has_all = names_all_series(frame, frames->pdata[k]);
        if (has_all)
            return NAMES_IN_LEGEND;
    }
    return NAMES_BESIDE;
}

/* A variant looks the same in every family and frame. */
static void number_variants(const Chart *chart) {
    g_autoptr(GPtrArray) all = chart_all_series(chart);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    POINTERS_FOREACH (Series, series, all) {
        if (!series->variant || g_ptr_array_find_with_equal_func(
                                    names, series->variant, g_str_equal, &series->variant_style))
            continue;
        series->variant_style = names->len;
        g_ptr_array_add(names, (gpointer)series->variant);
    }
}

static void swap_charts(Chart *first, Chart *second) {
    Chart kept = *first;
    *first = *second;
    *second = kept;
}

void chart_compose(Chart *chart, GPtrArray *frames, Composition how) {
    Chart *first = frames->pdata[0];
    if (frames->len == 1 && !first->title) {
        first->aspect = chart->aspect;
        first->naming = MAX(first->naming, chart->naming);
        g_array_append_vals(first->rules, chart->rules->data, chart->rules->len);
        swap_charts(chart, first);
    } else if (make_groups(frames, how)) {
        chart->x = first->x;
        chart->y = first->y;
        chart->upright = first->upright;
        chart->stays_upright = first->stays_upright;
        chart->bars = first->bars;
        g_array_append_vals(chart->rules, first->rules->data, first->rules->len);
        POINTERS_FOREACH (Chart, frame, frames)
            add_group(chart, frame);
    } else {
        share_categories(frames);
        chart->naming = naming_of_grid(frames);
        chart->columns = how.columns;
        g_ptr_array_extend_and_steal(chart->panels, g_ptr_array_ref(frames));
        share_axis(chart, offsetof(Chart, x));
        share_axis(chart, offsetof(Chart, y));
        share_axis(chart, offsetof(Chart, y2));
        share_axis(chart, offsetof(Chart, color));
    }
    g_ptr_array_unref(frames);
    number_variants(chart);
}
