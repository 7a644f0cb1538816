#include "figure/declared.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/axes.h"
#include "figure/caption.h"
#include "figure/chart.h"
#include "figure/compute.h"
#include "figure/description.h"
#include "figure/styles.h"
#include "figure/tables.h"
#include "table/format.h"

enum { MOST_SERIES = 200, MOST_PANELS = 64, MOST_CATEGORIES = 2000, LOG_SCALE_FROM = 50 };

static void rename_levels(const Levels *levels, const Value *rename, GHashTable *used) {
    ARRAY_FOREACH (Level, level, levels->items) {
        const char *name =
            level->value ? value_text(json_object_object_get(rename, level->value)) : NULL;
        if (name) {
            level->name = name;
            level->is_renamed = true;
            g_hash_table_add(used, (gpointer)level->value);
        }
    }
}

static void rename_points(Entry *entry, Points *points, const FigureSpec *spec) {
    const Value *rename = value_get(entry->map, "rename");
    if (!rename)
        return;
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    rename_levels(&points->panels, rename, used);
    rename_levels(&points->series, rename, used);
    rename_levels(&points->categories, rename, used);
    rename_levels(&points->rows, rename, used);
    json_object_object_foreach (rename, name, given) {
        bool is_column = spec->y_columns && g_strv_contains(spec->y_columns, name);
        bool is_reference = spec->relative_to && spec->relative_to->column &&
                            text_equal(spec->relative_to->values[0], name);
        const char *label = points->value.label, *new_name = value_text(given);
        if (is_reference && new_name && g_str_has_suffix(label, name))
            points->value.label =
                intern_printf("%.*s%s", (int)(strlen(label) - strlen(name)), label, new_name);
        if (!is_column && !is_reference && !g_hash_table_contains(used, name))
            entry_warn(entry, given, NULL,
                       "rename: the figure has no series, category or panel '%s'", name);
    }
}

static void check_size(Entry *entry, const Points *points, const FigureSpec *spec) {
    const struct {
        const char *key;
        const Levels *levels;
        unsigned most;
    } parts[] = {{"by", &points->series, MOST_SERIES},
                 {"panel", &points->panels, MOST_PANELS},
                 {"x", &points->categories, MOST_CATEGORIES},
                 {"y", &points->rows, MOST_CATEGORIES}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (levels_count(parts[i].levels) > parts[i].most)
            entry_fail(entry, value_get(entry->map, parts[i].key),
                       "choose some with where, or another column",
                       "%s has %s values, and at most %s can be shown", parts[i].key,
                       format_integer(levels_count(parts[i].levels)),
                       format_integer(parts[i].most));
}

/* Ticks keep the column's unit, except that bytes, and the seconds of result tables, are rescaled.
 */
static void choose_tick_unit(Channel *channel, const Value *given, const FigureData *data) {
    Axis axis = {.unit = channel->unit};
    bool is_base_unit = data_is_of_results(data) && text_is_one_of(axis.unit, "s|B/s|op/s");
    if (!text_equal(axis.unit, "B") && !is_base_unit)
        axis.tick_unit = axis.unit;
    axis_settings_apply(&axis, given);
    channel->tick_unit = axis.tick_unit;
}

/* The settings of the axis `key`, or NULL if it has only a column. */
static const Value *axis_settings(const Entry *entry, const char *key) {
    const Value *given = value_get(entry->map, key);
    return value_is_map(given) ? given : NULL;
}

/* Whether the user left the scale open, and the values are positive and far apart. */
static bool suits_log_scale(const Value *given, const Points *points, bool on_x) {
    if (value_get(given, "scale") || value_get(given, "min") || value_get(given, "max"))
        return false;
    double least = NAN, most = NAN;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        least = fmin(least, on_x ? point->x : point->value);
        most = fmax(most, on_x ? point->x : point->value);
    }
    return least > 0 && most > LOG_SCALE_FROM * least;
}

/* A line over a linear x keeps a linear y, so that a straight line stays straight. */
static void choose_scales(const Entry *entry, Points *points, const FigureSpec *spec) {
    const Value *y = axis_settings(entry, "y");
    if (!points->has_categories && suits_log_scale(axis_settings(entry, "x"), points, true))
        points->x.scale = SCALE_LOG;
    bool is_log_line = spec->mark == FIGURE_LINE && points->x.scale != SCALE_LINEAR;
    if ((is_log_line || spec->mark == FIGURE_POINT || spec->mark == FIGURE_BOX) &&
        suits_log_scale(y, points, false))
        points->value.scale = SCALE_LOG;
    if (is_log_line && spec->ideal && spec->ratio != RATIO_EFFICIENCY && !value_get(y, "scale") &&
        !value_get(y, "min"))
        points->value.scale = SCALE_LOG;
}

/* A cdf's shares are given from 0 to 1, and drawn in percent. */
static double y_factor(const FigureSpec *spec) {
    return spec->mark == FIGURE_CDF ? 100 : 1;
}

static void add_rules(Entry *entry, Chart *chart, const Points *points, const FigureSpec *spec) {
    const Value *rules = value_get(entry->map, "rules");
    for (size_t i = 0; i < value_length(rules); i++) {
        const Value *rule = value_at(rules, i);
        bool on_x = value_get(rule, "x") != NULL;
        if (on_x && points->has_categories)
            entry_fail(entry, rule, NULL,
                       "x has categories, so a rule can only be at a value of y");
        double at =
            on_x ? value_get_number(rule, "x") : value_get_number(rule, "y") * y_factor(spec);
        chart_rule(
            chart,
            (Rule){.on_x = on_x, .from = at, .to = NAN, .label = value_get_text(rule, "label")});
    }
}

static Chart *make_chart(Entry *entry, const FigureData *data, Points *points,
                         const FigureSpec *spec) {
    const Value *x = axis_settings(entry, "x"), *y = axis_settings(entry, "y");
    const Value *color = axis_settings(entry, "color");
    choose_tick_unit(&points->x, x, data);
    choose_tick_unit(&points->value, spec->mark == FIGURE_HEATMAP ? color : y, data);
    choose_scales(entry, points, spec);
    Chart *chart = chart_new();
    points_draw(chart, points, spec);
    axis_settings_apply(&chart->x, x);
    axis_settings_apply(&chart->y, y);
    axis_settings_apply(&chart->color, color);
    chart->y.min *= y_factor(spec);
    if (value_get(y, "max"))
        chart->y.max *= y_factor(spec);
    add_rules(entry, chart, points, spec);
    if (value_get(entry->map, "legend"))
        chart->naming = entry_flag(entry, "legend") ? NAMES_IN_LEGEND : NAMES_NONE;
    const char *problem = chart_hidden_data(chart);
    if (problem)
        entry_warn(entry, y ? y : x, NULL, "%s", problem);
    if (entry_flag(entry, "horizontal") && chart->upright && chart->bars != BARS_AS_PLACED)
        chart_make_horizontal(chart);
    return chart;
}

static void make_figure(DeclaredFigure *figure, FigureData *data) {
    Entry *entry = &figure->entry;
    FigureSpec spec = description_read(entry, data);
    if (entry->failed)
        return;
    g_autoptr(Rows) rows = rows_of(data_table(data, &spec));
    description_check_data(entry, data, rows, &spec);
    if (entry->failed)
        return;
    g_autoptr(Points) points = points_of(rows, &spec);
    check_size(entry, points, &spec);
    if (entry->failed)
        return;
    rename_points(entry, points, &spec);
    figure->points = points_table(points, &spec, intern_printf("figures/%s", figure->id));
    if (spec.total != TOTAL_NONE)
        figure->total_name =
            level_at(&points->categories, levels_count(&points->categories) - 1)->value;
    bool shows_spread = spec.mark != FIGURE_STACKED && spec.mark != FIGURE_HEATMAP;
    if (spec.mark == FIGURE_TABLE)
        shows_spread = value_get(entry->map, "spread") || spec.low;
    figure->summary = points_caption(points, &spec, shows_spread);
    GString *notes = g_string_new(NULL);
    for (unsigned i = 0; i < points->notes->len; i++)
        g_string_append_printf(notes, " %s", (const char *)points->notes->pdata[i]);
    figure->notes = intern_take_string(notes);
    if (spec.mark != FIGURE_TABLE) {
        figure->chart = make_chart(entry, data, points, &spec);
        return;
    }
    figure->grid = grid_new();
    CellFormat format = {.unit = value_get_text(value_get(entry->map, "y"), "unit"),
                         .decimals = entry_decimals(entry),
                         .spread = shows_spread ? spec.spread : SPREAD_NONE};
    if (points_fill_grid(figure->grid, points, &spec, rows->schema, format))
        figure->summary = intern_printf("%s The best of each row is in bold.", figure->summary);
}

DeclaredFigure *declared_figure_new(Entry entry, const DataSources *sources) {
    g_autoptr(DeclaredFigure) figure = g_new0(DeclaredFigure, 1);
    *figure = (DeclaredFigure){.entry = entry, .id = entry.name};
    description_check(&figure->entry);
    g_autoptr(FigureData) data = figure->entry.failed ? NULL : data_open(&figure->entry, sources);
    if (data)
        make_figure(figure, data);
    if (figure->chart && !chart_has_data(figure->chart))
        g_clear_pointer(&figure->chart, chart_free);
    if (figure->grid && !grid_height(figure->grid))
        g_clear_pointer(&figure->grid, grid_free);
    if (!figure->chart && !figure->grid)
        entry_warn(&figure->entry, NULL, NULL, "it is left out, because %s gives it no values",
                   value_get_text(entry.map, "data"));
    return figure->entry.failed ? NULL : g_steal_pointer(&figure);
}

void declared_figure_free(DeclaredFigure *figure) {
    if (!figure)
        return;
    chart_free(figure->chart);
    grid_free(figure->grid);
    table_free(figure->points);
    g_free(figure);
}

GPtrArray *declared_figures_new(const DataSources *sources, Diagnostics *diagnostics) {
    const Settings *settings = sources->settings;
    g_autoptr(GPtrArray) figures =
        g_ptr_array_new_with_free_func((GDestroyNotify)declared_figure_free);
    g_autoptr(GPtrArray) charts = g_ptr_array_new();
    const Value *entries = settings_entries(settings, "figures");
    if (!entries)
        return g_steal_pointer(&figures);
    bool failed = false;
    json_object_object_foreach (entries, name, map) {
        (void)map;
        DeclaredFigure *figure =
            declared_figure_new(entry_of(settings, "figures", name, diagnostics), sources);
        failed |= !figure;
        if (figure)
            g_ptr_array_add(figures, figure);
        if (figure && figure->chart)
            g_ptr_array_add(charts, figure->chart);
    }
    styles_share(charts, setting_value(settings, "report.styles"));
    return failed ? NULL : g_steal_pointer(&figures);
}
