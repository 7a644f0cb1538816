/* What is wrong with a description: by itself, and with its rows. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/axes.h"
#include "figure/description.h"
#include "table/format.h"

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

static void require_channel(SettingEntry *entry, const char *mark, const char *key,
                            const char *meaning) {
    if (!description_column(entry->map, key))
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
    if (columns && !entry_is_count(columns, 64))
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
        if (description_column(entry->map, "y"))
            entry_fail(entry, description_column(entry->map, "y"), NULL,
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
    const Channel *value = spec_values(spec);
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
