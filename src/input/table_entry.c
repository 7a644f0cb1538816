/* Readers share entries between threads, which is safe only while every scalar is a string. */
#include "input/table_entry.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/settings.h"
#include "base/text.h"

#include <string.h>

#define TEXT_KEYS                                                                                  \
    "files|unit|metric|better|suite|run|date|commit|failure|rows|path|title|command|head|decimal_" \
    "mark|required|unique|keep_spaces"
#define LIST_KEYS                                                                                  \
    "name|value|dimensions|derived|details|settings|identity|columns|pattern|start|looks_like|"    \
    "contains"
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
        problem = "it has no named group, such as %{number:time_ms} or (?<name>\\w+)";
    return problem ? intern_printf("the %s '%s': %s", key, text_shorten(expression, 80), problem)
                   : NULL;
}

/* `given` is one expression or a list of them. */
static const char *check_patterns(const char *key, const Value *given) {
    bool needs_groups = !text_is_one_of(key, "start|context|looks_like");
    if (is_text(given))
        return check_pattern(key, value_text(given), needs_groups);
    const char *problem = NULL;
    for (size_t i = 0; !problem && i < value_length(given); i++)
        problem = check_pattern(key, value_text(value_at(given, i)), needs_groups);
    return problem;
}

static const char *check_failures(const Value *failures) {
    if (!is_map_of_text(failures))
        return "'failures' must map reasons to regular expressions";
    const char *problem = NULL;
    json_object_object_foreach ((Value *)failures, reason, expression)
        if (!problem)
            problem = check_pattern(intern_printf("failure '%s', with the pattern", reason),
                                    value_text(expression), false);
    return problem;
}

static const char *check_errors(const Value *errors) {
    if (!value_is_map(errors) || json_object_object_length(errors) < 2)
        return "'errors' must give the columns for two of failed, succeeded and attempted";
    json_object_object_foreach ((Value *)errors, key, columns)
        if (!is_text(columns) && !is_list_of_text(columns))
            return intern_printf("'%s' of 'errors' must be a column, or a list of them", key);
    return option_check_keys(errors, "failed|succeeded|attempted");
}

static const char *check_computed(const Value *computed) {
    if (!is_map_of_text(computed))
        return "'computed' must be a map, such as {rate: events / seconds}";
    json_object_object_foreach ((Value *)computed, column, formula)
        if (!g_regex_match_simple("^\\w+ [*/] \\w+\\z", value_text(formula), 0, 0))
            return intern_printf("the computed column '%s' must be 'A * B' or 'A / B'", column);
    return NULL;
}

/* What a key needs of the entry's others. */
static const char *check_company(const Value *entry, const char *key) {
    const char *failure = value_get_text(entry, "failure");
    if (text_is_one_of(key, "start|looks_like|failures|computed") && !value_get(entry, "pattern"))
        return intern_printf("'%s' needs 'pattern'", key);
    if (text_is_one_of(key, "failures|errors|required") && failure &&
        (!*failure || strchr(failure, '{')))
        return intern_printf("beside '%s', 'failure' must be a column", key);
    return NULL;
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
    if (check_company(entry, key))
        return check_company(entry, key);
    if (text_equal(key, "failures"))
        return check_failures(member);
    if (text_equal(key, "computed"))
        return check_computed(member);
    if (text_equal(key, "errors"))
        return check_errors(member);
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
    if (text_is_one_of(key, "unique|keep_spaces") && !has_value(value_flag(member)))
        return intern_printf("'%s' must be true or false", key);
    if (text_equal(key, "head"))
        return check_pattern(key, value_text(member), false);
    bool holds_patterns = text_is_one_of(key, "pattern|start|context|looks_like|path");
    return holds_patterns ? check_patterns(key, member) : NULL;
}

/* What is wrong with one entry, or NULL. */
static const char *table_entry_check(const Value *entry) {
    if (!value_is_map(entry))
        return "each entry must be a map, such as {name: kernel, value: time_ms}";
    const char *problem = option_check_keys(
        entry, TEXT_KEYS "|" LIST_KEYS "|context|measures|where|failures|errors|computed");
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
