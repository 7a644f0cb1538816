#include "figure/styles.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/settings.h"
#include "base/text.h"

#include <string.h>

enum { NO_STYLE = -100, MOST_NUMBERED = 16 };

static bool is_named(const Series *series) {
    return series->name && series->mark != MARK_GUIDE;
}

static int style_in(GHashTable *styles, const char *name) {
    gpointer style;
    return g_hash_table_lookup_extended(styles, name, NULL, &style) ? GPOINTER_TO_INT(style)
                                                                    : NO_STYLE;
}

static bool chart_has_series(const Chart *chart, const char *name) {
    for (unsigned i = 0; i < chart->series->len; i++)
        if (text_equal(chart_series_at(chart, i)->name, name))
            return true;
    return false;
}

/* The styles of the names with which this one shares a chart. */
static GHashTable *neighbouring_styles(const GPtrArray *charts, GHashTable *styles,
                                       const char *name) {
    GHashTable *taken = g_hash_table_new(NULL, NULL);
    for (unsigned c = 0; c < charts->len; c++) {
        const Chart *chart = charts->pdata[c];
        if (!chart_has_series(chart, name))
            continue;
        for (unsigned i = 0; i < chart->series->len; i++)
            if (is_named(chart_series_at(chart, i)))
                g_hash_table_add(
                    taken, GINT_TO_POINTER(style_in(styles, chart_series_at(chart, i)->name)));
    }
    return taken;
}

/* The style that a series' role calls for, or NO_STYLE. */
static int style_by_role(const Chart *chart, const Series *series) {
    if (series->style == STYLE_REFERENCE || text_is_one_of_any_case(series->name, "base|baseline"))
        return STYLE_REFERENCE;
    if (chart->bars == BARS_STACKED &&
        text_is_one_of_any_case(series->name, "idle|other|others|rest"))
        return STYLE_QUIET;
    g_autofree char *lower = g_ascii_strdown(series->name, -1);
    return text_equal(lower, "ours") || strstr(lower, "(ours)") ? 0 : NO_STYLE;
}

static void choose_styles(const GPtrArray *charts, GHashTable *styles, bool by_role) {
    for (unsigned c = 0; c < charts->len; c++) {
        const Chart *chart = charts->pdata[c];
        for (unsigned i = 0; i < chart->series->len; i++) {
            const Series *series = chart_series_at(chart, i);
            if (!is_named(series) || style_in(styles, series->name) != NO_STYLE)
                continue;
            int style = by_role ? style_by_role(chart, series) : 0;
            if (style == NO_STYLE)
                continue;
            g_autoptr(GHashTable) taken = neighbouring_styles(charts, styles, series->name);
            while (!by_role && g_hash_table_contains(taken, GINT_TO_POINTER(style)))
                style++;
            if (!g_hash_table_contains(taken, GINT_TO_POINTER(style)))
                g_hash_table_insert(styles, (gpointer)series->name, GINT_TO_POINTER(style));
        }
    }
}

/* Bars or boxes whose categories are series elsewhere take their colours. */
static void colour_categories(Chart *chart, GHashTable *styles) {
    if (chart->series->len != 1 || !chart->categories->len || chart->bars != BARS_GROUPED)
        return;
    const Series *plain = chart_series_at(chart, 0);
    if (plain->name)
        return;
    ARRAY_FOREACH (const Category, category, chart->categories)
        if (style_in(styles, category->name) == NO_STYLE)
            return;
    ARRAY_FOREACH (const Datum, datum, plain->data) {
        const char *name =
            chart_category_at(chart, (unsigned)(chart->upright ? datum->x : datum->y))->name;
        Series *series = chart_series(chart, name, plain->mark, style_in(styles, name));
        series->panel = plain->panel;
        array_push(series->data, datum);
    }
    g_ptr_array_remove_index(chart->series, 0);
    chart->naming = NAMES_NONE;
}

/* A number from 1, or "reference"; else NO_STYLE. */
static int style_named(const Value *given) {
    double number = value_number(given);
    if (number >= 1 && number <= MOST_NUMBERED && number == floor(number))
        return (int)number - 1;
    return text_equal(value_text(given), "reference") ? STYLE_REFERENCE : NO_STYLE;
}

static int pinned_style(const Value *given) {
    return style_named(value_is_map(given) ? value_get(given, "style") : given);
}

void styles_share(const GPtrArray *charts, const Value *pins) {
    g_autoptr(GHashTable) styles = g_hash_table_new(g_str_hash, g_str_equal);
    if (pins) {
        json_object_object_foreach (pins, name, given)
            g_hash_table_insert(styles, name, GINT_TO_POINTER(pinned_style(given)));
    }
    choose_styles(charts, styles, true);
    choose_styles(charts, styles, false);
    for (unsigned c = 0; c < charts->len; c++) {
        Chart *chart = charts->pdata[c];
        for (unsigned i = 0; i < chart->series->len; i++)
            if (is_named(chart_series_at(chart, i)))
                chart_series_at(chart, i)->style =
                    style_in(styles, chart_series_at(chart, i)->name);
        colour_categories(chart, styles);
    }
}

static bool is_colour(const char *text) {
    return text && g_regex_match_simple("^#[0-9a-fA-F]{6}\\z", text, 0, 0);
}

static const char *check_style(const Value *given) {
    const Value *style = value_is_map(given) ? value_get(given, "style") : given;
    const char *problem =
        value_is_map(given) ? option_check_keys(given, "style|color|marker|dash") : NULL;
    if (problem || is_colour(value_text(given)))
        return problem;
    if ((style || !given) && style_named(style) == NO_STYLE)
        return "a style is a number from 1 to 16, reference, or a colour in quotes";
    if (value_get(given, "color") && !is_colour(value_get_text(given, "color")))
        return "color needs a colour in quotes, such as \"#0072b2\"";
    if (value_get(given, "marker") &&
        !text_is_one_of(value_get_text(given, "marker"), MARKER_NAMES))
        return "marker must be circle, square, triangle, diamond or wedge";
    if (value_get(given, "dash") && !text_is_one_of(value_get_text(given, "dash"), DASH_NAMES))
        return "dash must be solid, dashed, dotted, dashdot or long";
    return NULL;
}

const char *styles_check(const Value *styles) {
    json_object_object_foreach (styles, name, given) {
        const char *problem = check_style(given);
        if (problem)
            return intern_printf("%s: %s", name, problem);
    }
    return NULL;
}

static const Value *pin_of(const Value *styles, const Series *series) {
    return is_named(series) ? json_object_object_get(styles, series->name) : NULL;
}

/* The series that had the style takes the one given up. Unnamed parts, such as bands, go along. */
static void swap_styles(Chart *chart, int first, int second) {
    for (unsigned i = 0; i < chart->series->len; i++) {
        Series *series = chart_series_at(chart, i);
        if (series->mark != MARK_GUIDE && (series->style == first || series->style == second))
            series->style = series->style == first ? second : first;
    }
}

void styles_pin(Chart *chart, const Value *styles) {
    for (unsigned i = 0; styles && i < chart->series->len; i++) {
        Series *series = chart_series_at(chart, i);
        const Value *given = pin_of(styles, series);
        if (!given)
            continue;
        int style = pinned_style(given);
        if (style >= 0 && series->style >= 0)
            swap_styles(chart, series->style, style);
        else if (style != NO_STYLE)
            series->style = style;
        series->pin = (Pin){.color = is_colour(value_text(given)) ? value_text(given)
                                                                  : value_get_text(given, "color"),
                            .marker = value_get_text(given, "marker"),
                            .dash = value_get_text(given, "dash")};
    }
}
