#include "plot/arrange.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "plot/upright_names.h"
#include "table/format.h"

static const char *position_text(const Chart *chart, const Datum *datum) {
    double index = round(chart_is_horizontal(chart) ? datum->y : datum->x);
    if (index >= 0 && index < chart->categories->len)
        return chart_category_at(chart, (unsigned)index)->name;
    if (chart->x.names && index >= 0 && index < chart->x.names->len)
        return chart->x.names->pdata[(size_t)index];
    return format_round(datum->x, chart->x.unit);
}

const char *datum_tip(const Chart *chart, const Series *series, const Datum *datum) {
    if (datum->tip)
        return datum->tip;
    const char *name = series->name, *value = format_quantity(datum->y, chart->y.unit);
    if (series->mark == MARK_CELL) {
        name = chart->x.names->pdata[(size_t)datum->x];
        value = format_quantity(datum->color, chart->color.unit);
    } else if (chart_is_horizontal(chart)) {
        value = format_quantity(datum->x, chart->x.unit);
    }
    if (datum->low < datum->high) {
        const char *unit = chart_is_horizontal(chart) ? chart->x.unit : chart->y.unit;
        const char *range = intern_printf("%s to %s", format_quantity(datum->low, unit),
                                          format_quantity(datum->high, unit));
        value = series->mark == MARK_BAND ? range : intern_printf("%s (%s)", value, range);
    }
    if (!name)
        return intern_printf("%s: %s", position_text(chart, datum), value);
    return intern_printf("%s, %s: %s", name, position_text(chart, datum), value);
}

bool categories_start_group(const Categories *categories, unsigned index) {
    const Category *category = &g_array_index(categories->items, Category, index);
    return !text_equal(category->group, index ? category[-1].group : NULL);
}

/* In a horizontal chart, a group's name takes a row of its own. */
static Categories place_categories(GArray *items, bool upright) {
    Categories categories = {.items = items, .positions = array_new(double), .low = -0.5};
    double position = -1;
    for (unsigned i = 0; i < items->len; i++) {
        const char *group = g_array_index(items, Category, i).group;
        position++;
        if (categories_start_group(&categories, i)) {
            bool is_named = group && *group;
            if (is_named && !upright)
                position += 1;
            else if (i > 0)
                position += is_named ? 0.5 : 0.25;
        }
        array_push(categories.positions, &position);
    }
    categories.high = position + 0.5;
    return categories;
}

static void categories_clear(Categories *categories) {
    g_array_unref(categories->items);
    g_array_unref(categories->positions);
}

static bool shares_category(const Series *series) {
    return series->mark == MARK_BAR || series->mark == MARK_BOX || series->mark == MARK_POINT;
}

static double *category_of(const Chart *chart, Datum *datum) {
    return chart->upright ? &datum->x : &datum->y;
}

static double *value_of(const Chart *chart, Datum *datum) {
    return chart->upright ? &datum->y : &datum->x;
}

/* The index of the datum's category, or -1. */
static int category_index(const Chart *chart, Datum *datum) {
    double index = round(*category_of(chart, datum));
    return index >= 0 && index < chart->categories->len ? (int)index : -1;
}

/* How many series of its panel stand before the nth in a category. */
static unsigned place_in_group(const Chart *chart, unsigned index) {
    unsigned place = 0;
    for (unsigned i = 0; i < index; i++)
        place += shares_category(chart_series_at(chart, i)) &&
                 chart_series_at(chart, i)->panel == chart_series_at(chart, index)->panel;
    return place;
}

/* Series that never meet in a category need no places of their own. */
static unsigned count_side_by_side(const Chart *chart) {
    g_autofree const Series **users = g_new0(const Series *, chart->categories->len + 1);
    unsigned count = 1;
    bool meet = false;
    for (unsigned i = 0; i < chart->series->len && chart->bars == BARS_GROUPED; i++) {
        const Series *series = chart_series_at(chart, i);
        if (!shares_category(series))
            continue;
        count = MAX(count, place_in_group(chart, i) + 1);
        ARRAY_FOREACH (Datum, datum, series->data) {
            int index = category_index(chart, datum);
            if (index < 0)
                continue;
            meet |= users[index] && users[index] != series && users[index]->panel == series->panel;
            users[index] = series;
        }
    }
    return meet ? count : 1;
}

static void stack_bars(Chart *chart) {
    /* How far each category's stack reaches above zero, and below. */
    g_autofree double *ends = g_new0(double, 2 * (size_t)chart->categories->len + 1);
    for (unsigned i = 0; i < chart->series->len; i++) {
        ARRAY_FOREACH (Datum, datum, chart_series_at(chart, i)->data) {
            int index = category_index(chart, datum);
            double *value = value_of(chart, datum);
            if (chart_series_at(chart, i)->mark != MARK_BAR || index < 0 || !isfinite(*value))
                continue;
            double *end = &ends[2 * index + (*value < 0)];
            datum->box_low = *end;
            *end += *value;
            *value = *end;
        }
    }
}

static void move_to_positions(const Arrangement *arrangement, const Categories *categories) {
    Chart *chart = arrangement->copy;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        double offset = 0;
        if (arrangement->side_by_side > 1 && shares_category(series))
            offset = (place_in_group(chart, i) - (arrangement->side_by_side - 1) / 2.0) *
                     arrangement->thickness;
        ARRAY_FOREACH (Datum, datum, series->data) {
            int index = category_index(chart, datum);
            *category_of(chart, datum) +=
                index < 0 ? NAN : doubles(categories->positions)[index] - index + offset;
        }
    }
}

/* About how wide each category of an upright chart will be. */
static double upright_slot(const Chart *chart, PlotSize size) {
    Categories categories = place_categories(g_array_ref(chart->categories), true);
    double slot = (size.width - 4 * size.em) / (categories.high - categories.low);
    categories_clear(&categories);
    return slot;
}

static bool needs_horizontal(const Arrangement *arrangement, PlotSize size, Fonts *fonts) {
    const Chart *chart = arrangement->chart;
    double slot = upright_slot(chart, size);
    if (chart->bars == BARS_AS_PLACED)
        return false;
    return 0.8 * slot / arrangement->side_by_side < 0.28 * size.em ||
           !upright_names_plan(chart->categories, slot, size.em, fonts).all_fit;
}

static void arrange_copy(Arrangement *arrangement, PlotSize size, Fonts *fonts) {
    Chart *chart = arrangement->copy = chart_copy(arrangement->chart);
    arrangement->chart = chart;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        if (series->data->len <= MOST_TIPS)
            ARRAY_FOREACH (Datum, datum, series->data)
                datum->tip = datum_tip(chart, series, datum);
    }
    unsigned count = arrangement->side_by_side = count_side_by_side(chart);
    if (chart->upright && needs_horizontal(arrangement, size, fonts))
        chart_make_horizontal(chart);
    arrangement->thickness = (count > 1 ? 0.8 : 0.72) / count;
    if (chart->upright)
        arrangement->thickness =
            fmin(arrangement->thickness, 4 * size.em / upright_slot(chart, size));
    if (chart->bars == BARS_STACKED)
        stack_bars(chart);
}

Arrangement arrangement_of(const Chart *chart, PlotSize size, Fonts *fonts) {
    Arrangement arrangement = {.chart = chart, .side_by_side = 1};
    if (chart->categories->len && (chart->upright || chart->bars != BARS_AS_PLACED))
        arrange_copy(&arrangement, size, fonts);
    chart = arrangement.chart;
    GArray *columns = chart->upright ? g_array_ref(chart->categories) : array_new(Category);
    GArray *rows = chart->upright ? array_new(Category) : g_array_ref(chart->categories);
    if (chart_has_mark(chart, MARK_CELL))
        for (unsigned i = 0; i < chart->x.names->len; i++)
            array_push(columns, &(Category){chart->x.names->pdata[i]});
    arrangement.x = place_categories(columns, true);
    arrangement.y = place_categories(rows, false);
    if (arrangement.copy)
        move_to_positions(&arrangement, chart->upright ? &arrangement.x : &arrangement.y);
    return arrangement;
}

void arrangement_clear(Arrangement *arrangement) {
    chart_free(arrangement->copy);
    categories_clear(&arrangement->x);
    categories_clear(&arrangement->y);
}
