/* Readers share entries between threads, which is safe only while every scalar is a string. */
#include "input/table_entry.h"

#include "base/intern.h"
#include "base/pattern.h"
#include "base/settings.h"
#include "base/text.h"

#define TEXT_KEYS                                                                                  \
    "files|unit|metric|better|suite|run|date|commit|failure|rows|path|title|command|head|decimal_" \
    "mark"
#define LIST_KEYS "name|value|dimensions|columns|pattern|contains"
#define MEASURE_KEYS "value|median|mean|sd|error|min|max|count|unit|better|metric|where"

static bool is_text(const Value *value) {
    return json_object_is_type(value, json_type_string);
}

static bool is_list_of_text(const Value *value) {
    for (size_t i = 0; i < value_length(value); i++)
        if (!is_text(value_at(value, i)))
            return false;
    return value_is_list(value);
}

static bool is_map_of_text(const Value *value) {
    if (!value_is_map(value))
        return false;
    json_object_iter member;
    json_object_object_foreachC (value, member)
        if (!is_text(member.val))
            return false;
    return true;
}

static const char *check_pattern(const char *key, const char *expression, bool needs_groups) {
    const char *problem = NULL;
    g_autoptr(Pattern) pattern = pattern_new(expression, &problem);
    if (pattern && needs_groups && !pattern_names(pattern)->len)
        problem = "it has no named group, such as (?<time_ms>[0-9.]+)";
    return problem ? intern_printf("the %s '%s': %s", key, text_shorten(expression, 80), problem)
                   : NULL;
}

/* `given` is one expression or a list of them. */
static const char *check_patterns(const char *key, const Value *given) {
    const char *problem = is_text(given) ? check_pattern(key, value_text(given), true) : NULL;
    for (size_t i = 0; !problem && i < value_length(given); i++)
        problem = check_pattern(key, value_text(value_at(given, i)), true);
    return problem;
}

static const char *check_filters(const Value *where) {
    if (!is_map_of_text(where))
        return "'where' must map columns to regular expressions";
    json_object_object_foreach ((Value *)where, column, expression) {
        const char *problem =
            check_pattern(intern_printf("filter on %s", column), value_text(expression), false);
        if (problem)
            return problem;
    }
    return NULL;
}

static const char *check_measure(const char *metric, const Value *measure) {
    if (is_text(measure))
        return NULL;
    if (!value_is_map(measure))
        return intern_printf("the measure '%s' must be a column, or a map", metric);
    const char *problem = option_check_keys(measure, MEASURE_KEYS);
    json_object_object_foreach ((Value *)measure, key, member) {
        if (!problem && text_equal(key, "where"))
            problem = check_filters(member);
        else if (!problem && !is_text(member))
            problem = intern_printf("'%s' of the measure '%s' must be text", key, metric);
    }
    return problem;
}

static const char *check_measures(const Value *measures) {
    if (!value_is_map(measures))
        return "'measures' must be a map, such as {time: {mean: avg, sd: dev, unit: ms}}";
    const char *problem = NULL;
    json_object_object_foreach ((Value *)measures, metric, measure)
        if (!problem)
            problem = check_measure(metric, measure);
    return problem;
}

static const char *check_member(const Value *entry, const char *key, const Value *member) {
    if (text_equal(key, "measures"))
        return check_measures(member);
    if (text_equal(key, "where"))
        return check_filters(member);
    if (text_equal(key, "context") && !value_get(entry, "pattern"))
        return is_map_of_text(member) ? NULL
                                      : "without 'pattern', 'context' must map columns to pointers";
    if (text_is_one_of(key, TEXT_KEYS) && !is_text(member))
        return intern_printf("'%s' must be text", key);
    bool may_be_empty = text_equal(key, "dimensions");
    if (!is_text(member) && !(is_list_of_text(member) && (value_length(member) || may_be_empty)))
        return intern_printf("'%s' must be text, or a list of texts", key);
    if (text_equal(key, "rows") && *value_text(member) && *value_text(member) != '/')
        return "'rows' must be a JSON pointer, such as /suite/cases/*";
    if (text_equal(key, "decimal_mark") && !text_is_one_of(value_text(member), "point|comma"))
        return "'decimal_mark' must be point or comma";
    if (text_equal(key, "head"))
        return check_pattern(key, value_text(member), false);
    return text_is_one_of(key, "pattern|context|path") ? check_patterns(key, member) : NULL;
}

const char *table_entry_check(const Value *entry) {
    if (!value_is_map(entry))
        return "each entry must be a map, such as {name: kernel, value: time_ms}";
    const char *problem =
        option_check_keys(entry, TEXT_KEYS "|" LIST_KEYS "|context|measures|where");
    json_object_object_foreach ((Value *)entry, key, member)
        if (!problem)
            problem = check_member(entry, key, member);
    return problem;
}

const char *table_entries_check(const Value *entries) {
    const char *problem = value_is_list(entries) ? NULL : "it must be a list of maps";
    for (size_t i = 0; !problem && i < value_length(entries); i++)
        problem = table_entry_check(value_at(entries, i));
    return problem;
}
