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

/* The name that has a style: a family's for all its variants. */
static const char *styled_name(const Series *series) {
    return series->family ? series->family : series->name;
}

static bool has_series(const GPtrArray *legend, const char *name) {
    for (unsigned i = 0; i < legend->len; i++)
        if (text_equal(styled_name(legend->pdata[i]), name))
            return true;
    return false;
}

/* For each legend of the charts, a GPtrArray of its Series. */
static GPtrArray *legends_of(const GPtrArray *charts) {
    GPtrArray *legends = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    POINTERS_FOREACH (const Chart, chart, charts) {
        if (chart->naming == NAMES_IN_LEGEND)
            g_ptr_array_add(legends, chart_all_series(chart));
        for (unsigned i = 0; i < chart_frame_count(chart) && chart->naming != NAMES_IN_LEGEND; i++)
            g_ptr_array_add(legends, chart_all_series(chart_frame_at(chart, i)));
    }
    return legends;
}

/* The styles of the names with which this one shares a legend. */
static GHashTable *neighbouring_styles(const GPtrArray *legends, GHashTable *styles,
                                       const char *name) {
    GHashTable *taken = g_hash_table_new(NULL, NULL);
    POINTERS_FOREACH (const GPtrArray, legend, legends) {
        if (!has_series(legend, name))
            continue;
        for (unsigned i = 0; i < legend->len; i++)
            if (is_named(legend->pdata[i]))
                g_hash_table_add(taken,
                                 GINT_TO_POINTER(style_in(styles, styled_name(legend->pdata[i]))));
    }
    return taken;
}

/* The style that a series' role calls for, or NO_STYLE. */
static int style_by_role(const Chart *frame, const Series *series) {
    const char *name = styled_name(series);
    if (series->style == STYLE_REFERENCE || text_is_one_of_any_case(name, "base|baseline"))
        return STYLE_REFERENCE;
    if ((frame->bars == BARS_STACKED || series->mark == MARK_AREA) &&
        text_is_one_of_any_case(name, "idle|other|others|rest"))
        return STYLE_QUIET;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return text_equal(lower, "ours") || strstr(lower, "(ours)") ? 0 : NO_STYLE;
}

typedef enum { BY_ROLE, FOR_THE_REST, FOR_THE_COLOURED } StylePass;

static GPtrArray *frames_of(const GPtrArray *charts) {
    GPtrArray *frames = g_ptr_array_new();
    POINTERS_FOREACH (Chart, frame, charts)
        for (unsigned i = 0; i < chart_frame_count(frame); i++)
            g_ptr_array_add(frames, chart_frame_at(frame, i));
    return frames;
}

static void choose_styles(const GPtrArray *charts, GHashTable *styles, StylePass pass) {
    g_autoptr(GPtrArray) legends = legends_of(charts);
    g_autoptr(GPtrArray) frames = frames_of(charts);
    bool by_role = pass == BY_ROLE;
    POINTERS_FOREACH (const Chart, frame, frames) {
        POINTERS_FOREACH (const Series, series, frame->series) {
            if (!is_named(series) || style_in(styles, styled_name(series)) != NO_STYLE ||
                (pass == FOR_THE_COLOURED && series->style < 0))
                continue;
            int style = by_role ? style_by_role(frame, series) : 0;
            if (style == NO_STYLE)
                continue;
            g_autoptr(GHashTable) taken = neighbouring_styles(legends, styles, styled_name(series));
            while (!by_role && g_hash_table_contains(taken, GINT_TO_POINTER(style)))
                style++;
            if (!g_hash_table_contains(taken, GINT_TO_POINTER(style)))
                g_hash_table_insert(styles, (gpointer)styled_name(series), GINT_TO_POINTER(style));
        }
    }
}

/* Whether the categories could each have a colour, since no series is named or joins them. */
static bool has_plain_categories(const Chart *frame) {
    POINTERS_FOREACH (const Series, series, frame->series)
        if (series->name || series->mark == MARK_LINE || series->mark == MARK_STAIRS ||
            series->mark == MARK_AREA)
            return false;
    return frame->categories->len && frame->bars == BARS_GROUPED;
}

/* Makes a series of each category's data. One that `styles` lacks keeps the plain style. */
static void split_by_category(Chart *frame, GHashTable *styles) {
    for (unsigned left = frame->series->len; left > 0; left--) {
        const Series *plain = chart_series_at(frame, 0);
        g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
        ARRAY_FOREACH (Datum, datum, plain->data) {
            double index = *chart_category_of(frame, datum);
            if (!has_value(index))
                continue;
            const char *name =
                plain->mark == MARK_NOTE ? NULL : chart_category_at(frame, (unsigned)index)->name;
            Series *part = g_hash_table_lookup(parts, name);
            if (!part) {
                part = chart_series_like(frame, plain);
                part->name = name;
                if (name && style_in(styles, name) != NO_STYLE)
                    part->style = style_in(styles, name);
                g_hash_table_insert(parts, (gpointer)name, part);
            }
            array_push(part->data, datum);
        }
        g_ptr_array_remove_index(frame->series, 0);
    }
    frame->naming = NAMES_NONE;
}

/* Bars or boxes take the colours of their categories, if all have one or some is in `pins`. */
static void colour_categories(Chart *chart, GHashTable *styles, const Value *pins) {
    bool all_have_one = true, some_is_pinned = false;
    for (unsigned i = 0; i < chart_frame_count(chart); i++) {
        if (!has_plain_categories(chart_frame_at(chart, i)))
            return;
        ARRAY_FOREACH (const Category, category, chart_frame_at(chart, i)->categories) {
            all_have_one &= style_in(styles, category->name) != NO_STYLE;
            some_is_pinned |= pins && json_object_object_get(pins, category->name);
        }
    }
    if (!all_have_one && !some_is_pinned)
        return;
    for (unsigned i = 0; i < chart_frame_count(chart); i++)
        split_by_category(chart_frame_at(chart, i), styles);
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

static GHashTable *pinned_styles(const Value *pins) {
    GHashTable *styles = g_hash_table_new(g_str_hash, g_str_equal);
    if (pins) {
        json_object_object_foreach (pins, name, given)
            g_hash_table_insert(styles, name, GINT_TO_POINTER(pinned_style(given)));
    }
    return styles;
}

/* With `keeps_grey`, a series without a colour stays so. */
static void apply_styles(const Chart *chart, GHashTable *styles, bool keeps_grey) {
    g_autoptr(GPtrArray) all = chart_all_series(chart);
    POINTERS_FOREACH (Series, series, all)
        if (is_named(series) && (!keeps_grey || series->style >= 0))
            series->style = style_in(styles, styled_name(series));
}

void styles_share_colours(const GPtrArray *charts) {
    g_autoptr(GHashTable) styles = pinned_styles(NULL);
    choose_styles(charts, styles, FOR_THE_COLOURED);
    POINTERS_FOREACH (const Chart, chart, charts)
        apply_styles(chart, styles, true);
}

void styles_share(const GPtrArray *charts, const Value *pins) {
    g_autoptr(GHashTable) styles = pinned_styles(pins);
    choose_styles(charts, styles, BY_ROLE);
    choose_styles(charts, styles, FOR_THE_REST);
    POINTERS_FOREACH (Chart, chart, charts) {
        apply_styles(chart, styles, false);
        colour_categories(chart, styles, pins);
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
    if (!is_named(series))
        return NULL;
    const Value *own = json_object_object_get(styles, series->name);
    return own ? own : json_object_object_get(styles, styled_name(series));
}

/* The series that had the style takes the one given up. Unnamed parts, such as bands, go along. */
static void swap_styles(const GPtrArray *all, int first, int second) {
    POINTERS_FOREACH (Series, series, all)
        if (series->mark != MARK_GUIDE && (series->style == first || series->style == second))
            series->style = series->style == first ? second : first;
}

void styles_pin(Chart *chart, const Value *styles) {
    if (!styles)
        return;
    g_autoptr(GHashTable) pinned = pinned_styles(styles);
    colour_categories(chart, pinned, styles);
    g_autoptr(GPtrArray) all = chart_all_series(chart);
    POINTERS_FOREACH (Series, series, all) {
        const Value *given = pin_of(styles, series);
        if (!given)
            continue;
        int style = pinned_style(given);
        if (style >= 0 && series->style >= 0)
            swap_styles(all, series->style, style);
        else if (style != NO_STYLE)
            series->style = style;
        series->pin = (Pin){.color = is_colour(value_text(given)) ? value_text(given)
                                                                  : value_get_text(given, "color"),
                            .marker = value_get_text(given, "marker"),
                            .dash = value_get_text(given, "dash")};
    }
}
