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

#define MARKS "bar|stacked|line|point|cdf|box|heatmap|histogram|area|step|violin|table"
#define MARKS_WITH_AXES "bar|stacked|line|point|cdf|box|histogram|area|step|violin"

/* The keys that only some marks take. */
static const struct {
    const char *keys, *marks;
} restricted[] = {
    {"color", "heatmap"},
    {"by", MARKS_WITH_AXES "|table"},
    {"order|ideal", "line|point"},
    {"summary", "bar|stacked|line|point|heatmap|area|step|table"},
    {"spread", "bar|line|point|box|step|table"},
    {"low|high", "bar|line|point|step|table"},
    {"relative_to|ratio", "bar|stacked|line|point|box|heatmap|step|table"},
    {"total", "bar|stacked|point|table"},
    {"rules|notes|legend", MARKS_WITH_AXES},
    {"horizontal", "bar|stacked|point|box|violin"},
    {"y2", "bar|stacked|line|point|box|area|step|violin"},
    {"labels", MARKS_WITH_AXES "|heatmap"},
    {"bins", "histogram"},
    {"whiskers", "box"},
    {"decimals|bold", "table"},
};

const Value *description_column(const Value *map, const char *key) {
    const Value *given = value_get(map, key);
    return value_is_map(given) ? value_get(given, "column") : given;
}

bool description_takes(const Value *map, const char *key) {
    const char *mark = value_get_text(map, "mark");
    for (size_t i = 0; i < G_N_ELEMENTS(restricted); i++)
        if (text_is_one_of(key, restricted[i].keys))
            return text_is_one_of(mark, restricted[i].marks);
    return !(text_equal(key, "y") && description_column(map, key) &&
             text_is_one_of(mark, "cdf|histogram"));
}

static void check_keys_suit_mark(SettingEntry *entry, const char *mark) {
    json_object_object_foreach (entry->map, key, value) {
        for (size_t i = 0; i < G_N_ELEMENTS(restricted); i++) {
            if (!text_is_one_of(key, restricted[i].keys) ||
                text_is_one_of(mark, restricted[i].marks))
                continue;
            g_autoptr(GPtrArray) marks = choices_split(restricted[i].marks);
            const char *hint = intern_printf("it is for %s", text_list(marks, marks->len));
            entry_fail(entry, value,
                       text_equal(key, "color") ? "the key by makes series of different colours"
                                                : hint,
                       "the mark %s takes no key %s", mark, key);
        }
    }
}

static void check_rules(SettingEntry *entry) {
    const Value *rules = value_get(entry->map, "rules");
    if (rules && !value_is_list(rules))
        entry_fail(entry, rules, NULL, "rules must be a list, such as [{y: 500, label: Target}]");
    for (size_t i = 0; i < value_length(rules); i++) {
        const Value *rule = value_at(rules, i);
        entry_check_keys(entry, rule, "x|y|label");
        entry_text(entry, rule, "label");
        if (has_value(value_get_number(rule, "x")) == has_value(value_get_number(rule, "y")))
            entry_fail(entry, rule, NULL, "a rule needs a number for either x or y");
    }
}

static void check_notes(SettingEntry *entry) {
    const Value *notes = value_get(entry->map, "notes");
    if (notes && !value_is_list(notes))
        entry_fail(entry, notes, NULL,
                   "notes must be a list, such as [{x: 64, y: 12, text: Full}]");
    for (size_t i = 0; i < value_length(notes); i++) {
        const Value *note = value_at(notes, i);
        entry_check_keys(entry, note, "x|y|text|panel");
        if (!entry_text(entry, note, "x") || !entry_text(entry, note, "text") ||
            !has_value(value_get_number(note, "y")))
            entry_fail(entry, note, NULL, "a note needs x, a number for y, and text");
    }
}

static void check_channel(SettingEntry *entry, const char *key) {
    const Value *given = value_get(entry->map, key);
    if (!value_is_map(given))
        return;
    entry_check_keys(entry, given,
                     text_equal(key, "color")
                         ? "column|better|shared|center|min|max|label|unit|scale"
                         : "column|better|shared|" AXIS_KEYS);
    entry_choice(entry, given, "better", "lower|higher");
    entry_text(entry, given, "label");
    entry_text(entry, given, "unit");
    const char *problem = axis_settings_check(given);
    if (value_get(given, "shared") && !has_value(value_flag(value_get(given, "shared"))))
        problem = "shared must be true or false";
    if (value_get(given, "center") && !has_value(value_get_number(given, "center")))
        problem = "center must be a number";
    if (problem)
        entry_fail(entry, given, NULL, "%s: %s", key, problem);
}

static const Value *channel_column(const SettingEntry *entry, const char *key) {
    return description_column(entry->map, key);
}

static bool is_count(const Value *given, double most) {
    double number = value_number(given);
    return number >= 1 && number <= most && number == floor(number);
}

static void require_channel(SettingEntry *entry, const char *mark, const char *key,
                            const char *meaning) {
    if (!channel_column(entry, key))
        entry_fail(entry, value_get(entry->map, key), NULL, "the mark %s needs %s: %s", mark, key,
                   meaning);
}

void description_check_figure(SettingEntry *entry) {
    entry_check_file_name(entry);
    entry_check_keys(entry, entry->map, DESCRIPTION_KEYS);
    static const char *const texts[] = {"caption", "latex_caption", "width", "height", "section"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        entry_text(entry, entry->map, texts[i]);
    const Value *columns = value_get(entry->map, "columns");
    if (columns && !is_count(columns, 64))
        entry_fail(entry, columns, NULL, "columns must be a whole number from 1 to 64");
}

void description_check(SettingEntry *entry) {
    if (entry_choice(entry, entry->map, "mark", MARKS) < 0) {
        g_autoptr(GPtrArray) marks = choices_split(MARKS);
        entry_fail(entry, NULL, intern_printf("the marks are %s", text_list(marks, marks->len)),
                   "the key mark is missing");
        return;
    }
    const char *mark = value_get_text(entry->map, "mark");
    check_keys_suit_mark(entry, mark);
    check_channel(entry, "x");
    check_channel(entry, "y");
    check_channel(entry, "color");
    check_channel(entry, "y2");
    if (value_get(entry->map, "y2"))
        require_channel(entry, mark, "y2", "the column of the second axis");
    check_rules(entry);
    check_notes(entry);
    if (text_is_one_of(mark, "cdf|histogram")) {
        require_channel(entry, mark, "x", "the column of the values");
        if (channel_column(entry, "y"))
            entry_fail(entry, channel_column(entry, "y"), NULL,
                       "the y of a %s is a %s, not a column", mark,
                       text_equal(mark, "cdf") ? "share" : "count");
    } else {
        require_channel(entry, mark, "x", "the column of the positions or categories");
        require_channel(entry, mark, "y",
                        text_equal(mark, "heatmap") ? "the column of the rows"
                                                    : "the column of the values");
    }
    if (text_equal(mark, "heatmap"))
        require_channel(entry, mark, "color", "the column of the values");
    if (value_get(entry->map, "ratio") && !value_get(entry->map, "relative_to"))
        entry_fail(entry, value_get(entry->map, "ratio"), NULL, "ratio needs relative_to");
    if (!value_get(entry->map, "low") != !value_get(entry->map, "high"))
        entry_fail(entry, NULL, NULL, "low and high go together");
    const Value *rename = value_get(entry->map, "rename");
    if (rename && !value_is_map(rename))
        entry_fail(entry, rename, NULL, "rename must be a map from names to new names");
}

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
    const Value *name = channel_column(entry, key);
    if (name && !value_text(name))
        entry_fail(entry, name, NULL, "%s must be one column", key);
    channel.column = use_column(data, value_text(name), use, channel_unit(entry, key), name);
    return channel;
}

/* Of a list, the last column makes the categories, and the others group them. */
static void read_x(SettingEntry *entry, FigureData *data, FigureSpec *spec) {
    const Value *list = channel_column(entry, "x");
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
    const Value *list = channel_column(entry, "y");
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
    if (spec->mark != FIGURE_HEATMAP && value_is_list(channel_column(entry, "y")))
        read_y_columns(entry, data, spec);
    else
        spec->y =
            read_channel(entry, data, "y", spec->mark == FIGURE_HEATMAP ? USE_KEY : USE_NUMBER);
    if (spec->y.column && (spec->mark == FIGURE_BAR || spec->mark == FIGURE_TABLE))
        spec->failure = data_use_failures(data, spec->y.column);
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
    else if (is_count(given, MOST_BINS))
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
    const char *name = value_text(channel_column(entry, "y"));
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
    bool has_positions = mark_has_positions(spec.mark) && !spec.x_is_category && !spec.x_outer;
    spec.where = data_orders(data, has_positions ? NULL : spec.x.column);
    int kind = entry_choice(entry, entry->map, "ratio", "speedup|normalized|efficiency");
    if (kind >= 0)
        spec.ratio = (RatioKind)kind;
    else if (spec.mark == FIGURE_STACKED)
        spec.ratio = RATIO_NORMALIZED;
    return spec;
}

static void check_ratio(SettingEntry *entry, const Rows *rows, const FigureSpec *spec,
                        Better better) {
    const Value *about = value_get(entry->map, "relative_to");
    for (const Filter *filter = spec->relative_to; filter->column; filter++)
        if (filter->values[1])
            entry_fail(entry, about, NULL, "relative_to takes one value for '%s'", filter->column);
    if (spec->mark == FIGURE_STACKED && spec->ratio != RATIO_NORMALIZED)
        entry_fail(entry, about, "use ratio: normalized",
                   "speed-ups do not add up, so they cannot be stacked");
    if (spec->ratio != RATIO_NORMALIZED && better == BETTER_NEITHER)
        entry_fail(entry, about,
                   "write y: {column: ..., better: lower}, or higher; or use ratio: normalized",
                   "a speed-up needs to know whether lower or higher values are better");
    const Column *x = schema_column(rows->schema, spec->x.column);
    if (spec->ratio == RATIO_EFFICIENCY &&
        (!filters_find(spec->relative_to, x->id) || !column_is_numeric(x)))
        entry_fail(entry, about, "for example, x: nodes with relative_to: {nodes: 1}",
                   "an efficiency needs a number for x, and its reference value in relative_to");
}

/* A forgotten `by` would pass as a median with wide error bars. */
static void warn_of_mixed_rows(SettingEntry *entry, const FigureData *data) {
    const char *unnamed = data_unnamed_key(data);
    if (unnamed)
        entry_warn(entry, NULL, "name it in by, panel or where; or set summary, if that is meant",
                   "a point is the median of rows that differ in '%s'", unnamed);
}

static void check_label_unit(SettingEntry *entry, const Rows *rows, const FigureSpec *spec,
                             const char *id) {
    LabelFormat format = spec->label_format;
    const char *own = schema_column(rows->schema, format.column ? format.column : id)->unit;
    if (!format.column && !format.of_reference && spec->relative_to)
        own = spec->ratio == RATIO_EFFICIENCY ? "%" : "x";
    if (!format.column && spec->mark == FIGURE_HISTOGRAM)
        own = NULL;
    bool is_share = text_equal(own, "x") && text_equal(format.unit, "%");
    if (own && format.unit && !text_equal(format.unit, "auto") && !is_share &&
        !has_value(unit_ratio(own, format.unit)))
        entry_fail(entry, value_get(entry->map, "labels"), NULL,
                   "labels: %s does not convert to %s", own, format.unit);
}

void description_check_data(SettingEntry *entry, const FigureData *data, const Rows *rows,
                            const FigureSpec *spec) {
    const Channel *value = &spec->y;
    if (spec->mark == FIGURE_HEATMAP)
        value = &spec->color;
    if (mark_has_values_on_x(spec->mark))
        value = &spec->x;
    const char *id = spec->y_columns ? spec->y_columns[0] : value->column;
    Better better =
        value->better != BETTER_NEITHER ? value->better : schema_column(rows->schema, id)->better;
    if (spec->relative_to)
        check_ratio(entry, rows, spec, better);
    check_label_unit(entry, rows, spec, id);
    bool has_numeric_x = column_is_numeric(schema_column(rows->schema, spec->x.column)) &&
                         !spec->x_outer && !spec->x_is_category;
    if (spec->ideal && (!has_numeric_x || better == BETTER_NEITHER))
        entry_fail(
            entry, value_get(entry->map, "ideal"), "y takes better: lower or higher",
            "an ideal line needs numbers for x, and to know whether lower or higher y is better");
    if (spec->ideal && spec->relative_to && !filters_find(spec->relative_to, spec->x.column))
        entry_fail(entry, value_get(entry->map, "ideal"),
                   "for example, x: nodes with relative_to: {nodes: 1}",
                   "an ideal line of ratios needs a value of x in relative_to");
    if (spec->total != TOTAL_NONE && spec->mark == FIGURE_POINT && has_numeric_x)
        entry_fail(entry, value_get(entry->map, "total"), NULL, "a total needs categories for x");
    if (spec->total == TOTAL_GEOMEAN && spec->mark == FIGURE_STACKED)
        entry_fail(entry, value_get(entry->map, "total"), "use total: mean",
                   "geometric means do not add up, so they cannot be stacked");
    if (!value_get(entry->map, "summary") && !mark_has_values_on_x(spec->mark) &&
        !mark_has_quartiles(spec->mark))
        warn_of_mixed_rows(entry, data);
}
