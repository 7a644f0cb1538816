#include "figure/description.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/axes.h"
#include "figure/bins.h"
#include "figure/levels.h"
#include "figure/titles.h"
#include "table/format.h"
#include "table/header.h"

#include <string.h>

static const char *use_column(FigureData *data, const char *name, ColumnUse use, const char *unit,
                              const Value *about) {
    Column *column = data_use(data, name, use, unit, about);
    if (!column)
        return NULL;
    column->title = column_title(column);
    return column->id;
}

/* The ids of a key column, or of a list of them; NULL-terminated, and never freed. */
static const char **read_keys(SettingEntry *entry, FigureData *data, const Value *given) {
    const char **ids = (const char **)entry_list(entry, given);
    for (size_t i = 0; ids[i]; i++)
        ids[i] = use_column(data, ids[i], USE_KEY, NULL, given);
    return ids;
}

/* The first column of `by` or `panel`, and in `inner` any others. */
static const char *read_key_list(SettingEntry *entry, FigureData *data, const char *key,
                                 const char *const **inner) {
    if (!value_get(entry->map, key))
        return NULL;
    const char **ids = read_keys(entry, data, value_get(entry->map, key));
    *inner = ids[0] && ids[1] ? ids + 1 : NULL;
    return ids[0];
}

static const char *read_column(SettingEntry *entry, FigureData *data, const char *key,
                               ColumnUse use) {
    const Column *column =
        data_use(data, entry_text(entry, entry->map, key), use, NULL, value_get(entry->map, key));
    return column ? column->id : NULL;
}

/* All of a channel but its column. */
static Channel read_channel_settings(const SettingEntry *entry, const char *key) {
    const Value *given = value_get(entry->map, key);
    const char *scale = value_get_text(given, "scale");
    Channel channel = {.label = value_get_text(given, "label"),
                       .better = better_parse(value_get_text(given, "better"))};
    if (scale && !text_equal(scale, "linear"))
        channel.scale = text_equal(scale, "log2") ? SCALE_LOG2 : SCALE_LOG;
    return channel;
}

static const char *channel_unit(const SettingEntry *entry, const char *key) {
    return value_get_text(value_get(entry->map, key), "unit");
}

static Channel read_channel(SettingEntry *entry, FigureData *data, const char *key, ColumnUse use) {
    Channel channel = read_channel_settings(entry, key);
    const Value *name = description_column(entry->map, key);
    if (name && !value_text(name))
        entry_fail(entry, name, NULL, "%s must be one column", key);
    channel.column = use_column(data, value_text(name), use, channel_unit(entry, key), name);
    return channel;
}

/* Of a list, the last column makes the categories, and the others group them. */
static void read_x(SettingEntry *entry, FigureData *data, FigureSpec *spec) {
    const Value *list = description_column(entry->map, "x");
    ColumnUse use = mark_has_positions(spec->mark) && !spec->x_is_category ? USE_POSITION : USE_KEY;
    if (mark_has_values_on_x(spec->mark))
        use = USE_NUMBER;
    if (!value_is_list(list) || use == USE_NUMBER) {
        spec->x = read_channel(entry, data, "x", use);
        return;
    }
    const char **ids = read_keys(entry, data, list);
    unsigned count = g_strv_length((char **)ids);
    spec->x = read_channel_settings(entry, "x");
    if (count)
        spec->x.column = g_steal_pointer(&ids[count - 1]);
    spec->x_outer = ids[0] ? ids : NULL;
}

/* As a series, a column keeps its header's own case: "compute" for compute_ms. */
static const char *series_title(const Column *column) {
    g_autofree char *title = g_strdup(column->title);
    if (g_ascii_tolower(title[0]) == column->id[0])
        title[0] = column->id[0];
    return intern(title);
}

/* A list for y. On one axis, all columns take the unit of the first. */
static void read_y_columns(SettingEntry *entry, FigureData *data, FigureSpec *spec) {
    const Value *list = description_column(entry->map, "y");
    const char **ids = (const char **)entry_list(entry, list);
    bool share_axis = spec->mark != FIGURE_TABLE || value_get(entry->map, "relative_to");
    const Column *first = NULL;
    spec->y = read_channel_settings(entry, "y");
    for (size_t i = 0; ids[i]; i++) {
        Column *column =
            data_use(data, ids[i], USE_NUMBER, channel_unit(entry, "y"), value_at(list, i));
        if (!column)
            return;
        first = first ? first : column;
        if (share_axis && !data_convert(data, column, first->unit))
            entry_fail(entry, list, "give each a figure of its own",
                       "the columns '%s' and '%s' have different units", first->id, column->id);
        const char *renamed = renames_find(spec->renames, ids[i]);
        if (share_axis)
            column->title = series_title(column);
        if (renamed)
            column->title = renamed;
        ids[i] = column->id;
    }
    spec->y_columns = ids;
}

static void read_channels(SettingEntry *entry, FigureData *data, FigureSpec *spec) {
    read_x(entry, data, spec);
    spec->by = read_key_list(entry, data, "by", &spec->by_inner);
    spec->panel = read_key_list(entry, data, "panel", &spec->panel_inner);
    spec->order = read_column(entry, data, "order", USE_NUMBER);
    read_column(entry, data, "order", USE_POSITION); /* it tells points apart, too */
    if (spec->mark != FIGURE_HEATMAP && value_is_list(description_column(entry->map, "y")))
        read_y_columns(entry, data, spec);
    else
        spec->y =
            read_channel(entry, data, "y", spec->mark == FIGURE_HEATMAP ? USE_KEY : USE_NUMBER);

    spec->color = read_channel(entry, data, "color", USE_NUMBER);
    spec->low = read_column(entry, data, "low", USE_NUMBER);
    spec->high = read_column(entry, data, "high", USE_NUMBER);
}

static void read_summary(SettingEntry *entry, FigureSpec *spec) {
    const char *summary = entry_text(entry, entry->map, "summary");
    spec->keeps_repeats = text_equal(summary, "none");
    if (spec->keeps_repeats && spec->mark != FIGURE_POINT && spec->mark != FIGURE_LINE)
        entry_fail(entry, value_get(entry->map, "summary"), NULL,
                   "only points and lines can show every row");
    if (summary && !spec->keeps_repeats && !aggregate_parse(summary, &spec->summary))
        entry_fail(entry, value_get(entry->map, "summary"),
                   "the choices are median, mean, geomean, min, max, sum, count, sd, first, last, "
                   "none, and a "
                   "percentile such as p99",
                   "summary cannot be '%s'", summary);
    int spread = entry_choice(entry, entry->map, "spread", "quartiles|range|sd|ci|sem|none");
    spec->spread = spread < 0 ? SPREAD_QUARTILES : (SpreadKind)spread;
    spec->has_tukey_whiskers =
        entry_choice(entry, entry->map, "whiskers", "tukey|percentiles") == 0;
}

/* With a list for y, {series: COLUMN} makes one of those columns the reference. */
static void read_reference(SettingEntry *entry, FigureData *data, FigureSpec *spec) {
    static const Filter no_filters[] = {{0}};
    const Value *given = value_get(entry->map, "relative_to");
    const char *column = spec->y_columns ? value_get_text(given, "series") : NULL;
    if (!column) {
        spec->relative_to = data_reference(data);
        return;
    }
    if (!g_strv_contains(spec->y_columns, column) || json_object_object_length(given) > 1 ||
        spec->mark == FIGURE_STACKED)
        entry_fail(
            entry, given, NULL,
            "relative_to: series must stand alone, and name one of the unstacked columns of y");
    spec->relative_to = no_filters;
    spec->reference_column = column;
}

static void read_labels(SettingEntry *entry, FigureData *data, FigureSpec *spec) {
    const Value *given = value_get(entry->map, "labels");
    LabelFormat *format = &spec->label_format;
    spec->labels = format->are_needed = value_is_map(given) || entry_flag(entry, "labels");
    if (value_is_map(given)) {
        entry_check_keys(entry, given, "column|unit|decimals|reference");
        format->of_reference = value_flag(value_get(given, "reference")) == 1;
        format->unit = entry_text(entry, given, "unit");
        format->decimals = entry_decimals(entry, given);
        format->has_decimals = format->decimals >= 0;
        const char *unit = text_equal(format->unit, "auto") ? NULL : format->unit;
        const Column *column =
            data_use(data, entry_text(entry, given, "column"), USE_LABEL, unit, given);
        format->column = column ? column->id : NULL;
    }
    if (format->of_reference && (!spec->relative_to || !mark_is_wide(spec->mark)))
        entry_fail(entry, given, NULL, "labels: reference needs relative_to, and bars or boxes");
    if (spec->labels && spec->mark == FIGURE_CDF && !format->column)
        entry_fail(entry, given, NULL, "the labels of a cdf need a column");
}

static void read_ideal(SettingEntry *entry, FigureSpec *spec) {
    const Value *given = value_get(entry->map, "ideal");
    spec->ideal = value_is_map(given) || entry_flag(entry, "ideal");
    if (!value_is_map(given))
        return;
    entry_check_keys(entry, given, "series");
    spec->ideal_series = entry_text(entry, given, "series");
}

static void read_bins(SettingEntry *entry, FigureSpec *spec) {
    const Value *given = value_get(entry->map, "bins");
    if (value_length(given) > 1)
        spec->bin_edges = rising_numbers(given, MOST_BINS + 1, 1);
    else if (entry_is_count(given, MOST_BINS))
        spec->bin_count = (unsigned)value_number(given);
    if (given && !spec->bin_edges && !spec->bin_count)
        entry_fail(entry, given, NULL,
                   "bins must be a whole number from 1 to %d, or a list of rising edges",
                   MOST_BINS);
}

/* A layer's title; else its column's name, where the frame shows others too. */
static const char *series_name(SettingEntry *entry, FigureData *data, const FigureSpec *spec,
                               Company company) {
    const char *title = value_get_text(entry->map, "title");
    if (title || !company.has_other_y || !spec->y.column)
        return title;
    const char *name = value_text(description_column(entry->map, "y"));
    const Column *column = data_use(data, name, USE_NUMBER, NULL, NULL);
    if (!column || renames_find(spec->renames, name))
        return renames_find(spec->renames, name);
    if (spec->y.label && *spec->y.label)
        return label_without_unit(spec->y.label);
    return company.has_list_for_y ? series_title(column) : column->title;
}

FigureSpec description_read(SettingEntry *entry, FigureData *data, Company company) {
    FigureSpec spec = {
        .mark = (FigureMark)entry_choice(entry, entry->map, "mark", MARKS),
        .total = (TotalKind)(entry_choice(entry, entry->map, "total", "geomean|mean") + 1),
        .x_is_category = company.has_bars,
        .renames = {value_get(entry->map, "rename"), company.used_names}};
    data_join_renamed(data, spec.renames);
    read_channels(entry, data, &spec);
    read_summary(entry, &spec);
    read_reference(entry, data, &spec);
    read_labels(entry, data, &spec);
    read_ideal(entry, &spec);
    read_bins(entry, &spec);
    spec.series_name = series_name(entry, data, &spec, company);
    spec.where = data_orders(data, spec_has_positions(&spec) ? NULL : spec.x.column);
    int kind = entry_choice(entry, entry->map, "ratio", "speedup|normalized|efficiency");
    if (kind >= 0)
        spec.ratio = (RatioKind)kind;
    else if (spec.mark == FIGURE_STACKED)
        spec.ratio = RATIO_NORMALIZED;
    return spec;
}
