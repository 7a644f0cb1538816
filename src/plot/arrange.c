#include "plot/arrange.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "plot/stacks.h"
#include "plot/upright_names.h"
#include "table/format.h"

static const char *position_text(const Chart *chart, const Datum *datum) {
    double index = round(chart_is_horizontal(chart) ? datum->y : datum->x);
    if (index >= 0 && index < chart->categories->len) {
        const Category *category = chart_category_at(chart, (unsigned)index);
        if (category->group && *category->group)
            return intern_printf("%s, %s", category->group, category->name);
        return category->name;
    }
    if (chart->x.names && index >= 0 && index < chart->x.names->len)
        return chart->x.names->pdata[(size_t)index];
    return format_round(datum->x, chart->x.unit);
}

const char *datum_tip(const Chart *chart, const Series *series, const Datum *datum) {
    if (datum->tip)
        return datum->tip;
    const char *name = series->name;
    const char *y_unit = series->on_y2 ? chart->y2.unit : chart->y.unit;
    const char *value = format_quantity(datum->y, y_unit);
    if (series->mark == MARK_CELL) {
        name = chart->x.names->pdata[(size_t)datum->x];
        value = format_quantity(datum->color, chart->color.unit);
    } else if (chart_is_horizontal(chart)) {
        value = format_quantity(datum->x, chart->x.unit);
    }
    if (datum->low < datum->high) {
        const char *unit = chart_is_horizontal(chart) ? chart->x.unit : y_unit;
        const char *range = intern_printf("%s to %s", format_quantity(datum->low, unit),
                                          format_quantity(datum->high, unit));
        value = series->mark == MARK_BAND ? range : intern_printf("%s (%s)", value, range);
    }
    const char *position = position_text(chart, datum);
    if (series->mark == MARK_BIN)
        position = intern_printf("%s to %s", format_round(datum->box_low, chart->x.unit),
                                 format_round(datum->box_high, chart->x.unit));
    if (!name)
        return intern_printf("%s: %s", position, value);
    return intern_printf("%s, %s: %s", name, position, value);
}

bool categories_start_group(const Categories *categories, unsigned index) {
    const Category *category = &g_array_index(categories->items, Category, index);
    return !text_equal(category->group, index ? category[-1].group : NULL);
}

unsigned categories_group_end(const Categories *categories, unsigned index) {
    while (index + 1 < categories->items->len && !categories_start_group(categories, index + 1))
        index++;
    return index;
}

static bool is_total(const Category *category) {
    return category->group && !*category->group;
}

/* A closing total is wider by `total_extra`. With `names_in_rows`, a group's name takes a row. */
static Categories place_categories(GArray *items, bool names_in_rows, double total_extra) {
    Categories categories = {.items = items, .positions = array_new(double), .low = -0.5};
    double position = -1;
    for (unsigned i = 0; i < items->len; i++) {
        const Category *category = &g_array_index(items, Category, i);
        double extra = is_total(category) ? total_extra / 2 : 0;
        position += 1 + extra;
        if (categories_start_group(&categories, i)) {
            bool is_named = category->group && *category->group;
            if (is_named && names_in_rows)
                position += 1;
            else if (i > 0)
                position += is_named ? 0.5 : 0.25;
        }
        array_push(categories.positions, &position);
        position += extra;
    }
    categories.high = position + 0.5;
    return categories;
}

static void categories_clear(Categories *categories) {
    g_array_unref(categories->items);
    g_array_unref(categories->positions);
}

/* The width of the widest line of the groups' names, if they fit left of their rows; else 0. */
static double width_of_group_names(GArray *items, PlotSize size, Fonts *fonts) {
    const Categories rows = {.items = items};
    Font font = {size.em, true};
    double widest = 0, widest_name = 0;
    for (unsigned i = 0; i < items->len; i++) {
        const Category *category = &g_array_index(items, Category, i);
        if (!category->group || !*category->group)
            continue;
        widest_name = fmax(widest_name, fonts_width(fonts, category->name, (Font){size.em}));
        if (!categories_start_group(&rows, i))
            continue;
        const char *lines[2];
        bool may_wrap = categories_group_end(&rows, i) >= i + 2;
        name_wrap(category->group, may_wrap ? GROUP_WRAP_EMS * size.em : INFINITY, font, fonts,
                  lines);
        for (int line = 0; line < 2 && lines[line]; line++)
            widest = fmax(widest, fonts_width(fonts, lines[line], font));
    }
    return widest + widest_name <= 0.33 * size.width ? widest : 0;
}

static bool is_filled(const Series *series) {
    return series->mark == MARK_BAR || series->mark == MARK_BOX || series->mark == MARK_VIOLIN;
}

/* The index of the datum's category, or -1. */
static int category_index(const Chart *chart, Datum *datum) {
    double index = round(*chart_category_of(chart, datum));
    return index >= 0 && index < chart->categories->len ? (int)index : -1;
}

enum { CENTRE = -1, MOST_BARS_IN_ROWS = 48 };

/* Gives each series its place in a category. One of a later layer stands where its name does, and
 * points of another name in the centre. Returns the number of places. */
static int assign_places(const Chart *chart, int *places) {
    int count = 0;
    const Series *first = NULL;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        places[i] = CENTRE;
        if (chart->bars != BARS_GROUPED || !(is_filled(series) || series->mark == MARK_POINT))
            continue;
        first = first ? first : series;
        for (unsigned k = 0; k < i && series->layer != first->layer; k++)
            if (places[i] == CENTRE && text_equal(chart_series_at(chart, k)->name, series->name))
                places[i] = places[k];
        if (places[i] == CENTRE && (is_filled(series) || series->layer == first->layer))
            places[i] = count++;
    }
    return count;
}

/* Series that never meet in a category need no places of their own. */
static unsigned count_side_by_side(const Chart *chart, int *places) {
    g_autofree int *users = g_new0(int, chart->categories->len + 1); /* their places, from 1 */
    int count = assign_places(chart, places);
    bool meet = false;
    for (unsigned i = 0; i < chart->series->len; i++) {
        ARRAY_FOREACH (Datum, datum, chart_series_at(chart, i)->data) {
            int index = category_index(chart, datum);
            if (index < 0 || places[i] == CENTRE)
                continue;
            meet |= users[index] && users[index] != places[i] + 1;
            users[index] = places[i] + 1;
        }
    }
    return meet ? (unsigned)count : 1;
}

static void move_to_positions(const Arrangement *arrangement, const Categories *categories,
                              const int *places) {
    const double golden = 0.6180339887; /* its multiples spread evenly, however many there are */
    Chart *chart = arrangement->copy;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        double place = 0, scatter = 0.5;
        if (arrangement->side_by_side > 1 && places[i] != CENTRE)
            place = places[i] - (arrangement->side_by_side - 1) / 2.0;
        ARRAY_FOREACH (Datum, datum, series->data) {
            int index = category_index(chart, datum);
            double *position = chart_category_of(chart, datum);
            if (index < 0) {
                *position = NAN;
                continue;
            }
            bool is_spread = is_total(chart_category_at(chart, (unsigned)index));
            *position += doubles(categories->positions)[index] - index +
                         place * (is_spread ? arrangement->total_pitch : arrangement->thickness);
            if (series->is_swarm)
                *position += (scatter - 0.5) * 0.56 * arrangement->thickness;
            scatter = fmod(scatter + golden, 1);
        }
    }
}

/* About how wide each category of an upright chart will be. */
static double upright_slot(const Chart *chart, PlotSize size, double total_extra) {
    Categories categories = place_categories(g_array_ref(chart->categories), false, total_extra);
    double slot = fmax(size.em, size.width - 4 * size.em) / (categories.high - categories.low);
    categories_clear(&categories);
    return slot;
}

static bool group_names_fit(const Chart *chart, double slot, Font font, Fonts *fonts) {
    const Categories columns = {.items = chart->categories};
    for (unsigned i = 0, last; i < chart->categories->len; i = last + 1) {
        last = categories_group_end(&columns, i);
        const char *group = chart_category_at(chart, i)->group, *lines[2];
        double room = (last - i + 1.1) * slot;
        name_wrap(group ? group : "", room, font, fonts, lines);
        for (int line = 0; line < 2 && lines[line]; line++)
            if (fonts_width(fonts, lines[line], font) > room)
                return false;
    }
    return true;
}

bool chart_may_be_horizontal(const Chart *chart) {
    return chart->upright && chart->categories->len && chart->bars != BARS_AS_PLACED &&
           !chart->stays_upright && !chart_has_y2(chart) && !chart_has_mark(chart, MARK_AREA) &&
           !chart_has_mark(chart, MARK_STAIRS);
}

bool chart_needs_horizontal(const Chart *chart, PlotSize size, Fonts *fonts) {
    if (!chart_may_be_horizontal(chart))
        return false;
    g_autofree int *places = g_new(int, chart->series->len + 1);
    double slot = upright_slot(chart, size, 0);
    unsigned count = count_side_by_side(chart, places);
    /* Thinner bars are better than rows that would fill a page. */
    bool has_many = size.for_print && count * chart->categories->len > MOST_BARS_IN_ROWS;
    return 0.8 * slot / count < (has_many ? 0.17 : 0.28) * size.em ||
           !upright_names_plan(chart->categories, slot, slot, size.em, fonts).all_fit ||
           !group_names_fit(chart, slot, (Font){size.em}, fonts);
}

/* Sets the bars of a total apart until their turned labels fit. Returns the room that takes. */
static double widen_total(Arrangement *arrangement, PlotSize size) {
    const Chart *chart = arrangement->chart;
    double extra = 0;
    arrangement->total_pitch = arrangement->thickness;
    if (!chart->upright || !chart_has_mark(chart, MARK_BAR) || arrangement->side_by_side == 1 ||
        !is_total(chart_category_at(chart, chart->categories->len - 1)))
        return 0;
    for (int round = 0; round < 4; round++) {
        double pitch = 1.12 * size.em / upright_slot(chart, size, extra);
        arrangement->total_pitch = CLAMP(pitch, arrangement->thickness, 3 * arrangement->thickness);
        extra = arrangement->side_by_side * (arrangement->total_pitch - arrangement->thickness);
    }
    return extra;
}

static bool has_labelled_boxes(const Chart *chart) {
    for (unsigned i = 0; i < chart->series->len; i++)
        if (chart_series_at(chart, i)->mark == MARK_BOX && chart_series_at(chart, i)->needs_labels)
            return true;
    return false;
}

/* Tooltips are written first, as they give the values that the chart's maker gave. */
static Chart *copy_with_tips(const Chart *given) {
    Chart *chart = chart_copy(given);
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        if (series->data->len <= MOST_TIPS)
            ARRAY_FOREACH (Datum, datum, series->data)
                datum->tip = datum_tip(chart, series, datum);
    }
    return chart;
}

Arrangement arrangement_of(const Chart *chart, PlotSize size, Fonts *fonts) {
    Arrangement arrangement = {.chart = chart, .side_by_side = 1};
    g_autofree int *places = g_new(int, chart->series->len + 1);
    bool moves = chart->categories->len && (chart->upright || chart->bars != BARS_AS_PLACED);
    double total_extra = 0;
    if (moves || chart_has_mark(chart, MARK_AREA)) {
        chart = arrangement.chart = arrangement.copy = copy_with_tips(chart);
        stack_series(arrangement.copy);
    }
    if (moves) {
        unsigned count = arrangement.side_by_side = count_side_by_side(chart, places);
        arrangement.thickness = (count > 1 ? 0.8 : 0.72) / count;
        if (count == 1 && has_labelled_boxes(chart)) /* the labels stand beside them */
            arrangement.thickness = 0.4;
        if (chart->upright)
            arrangement.thickness =
                fmin(arrangement.thickness, 4 * size.em / upright_slot(chart, size, 0));
        else if (count == 1 && size.for_print && chart_has_mark(chart, MARK_BAR))
            arrangement.thickness = 0.84;
        total_extra = widen_total(&arrangement, size);
    }
    GArray *columns = chart->upright ? g_array_ref(chart->categories) : array_new(Category);
    GArray *rows = chart->upright ? array_new(Category) : g_array_ref(chart->categories);
    if (chart_has_mark(chart, MARK_CELL))
        for (unsigned i = 0; i < chart->x.names->len; i++)
            array_push(columns, &(Category){chart->x.names->pdata[i]});
    double group_names = width_of_group_names(rows, size, fonts);
    arrangement.x = place_categories(columns, false, total_extra);
    arrangement.y = place_categories(rows, group_names == 0, 0);
    arrangement.y.group_names = group_names;
    if (moves)
        move_to_positions(&arrangement, chart->upright ? &arrangement.x : &arrangement.y, places);
    return arrangement;
}

void arrangement_clear(Arrangement *arrangement) {
    chart_free(arrangement->copy);
    categories_clear(&arrangement->x);
    categories_clear(&arrangement->y);
}
