/* hyperfine's --export-json. */
#include "base/intern.h"
#include "base/number.h"
#include "input/json.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"
#include "records/dimensions.h"

#include <string.h>

enum { MOST_PARAMETERS = 16 };

static const MeasurePaths wall_time = {
    "time",         "s",          .samples = "times", .median = "median", .mean = "mean",
    .sd = "stddev", .low = "min", .high = "max"};

/* User and system time are means of a coarse clock, too rough to gate, and memory is the peak over
 * all commands so far. */
static const MeasurePaths usage[] = {
    {"user_time", "s", .mean = "user", .better = NEITHER},
    {"system_time", "s", .mean = "system", .better = NEITHER},
    {"memory", "B", .samples = "memory_usage_byte", .better = NEITHER, .zero_is_missing = true},
    {0},
};

static bool probe(Source *source) {
    return json_probe(source, "results") && json_probe(source, "command") &&
           (json_probe(source, "median") || json_probe(source, "times") ||
            json_probe(source, "stddev"));
}

static bool continues_number(char c) {
    return g_ascii_isdigit(c) || c == '.';
}

/* `text` with each `value` replaced, unless it is part of a longer number. */
static const char *replaced(const char *text, const char *value, const char *replacement) {
    GString *out = g_string_new(NULL);
    const char *rest = text;
    for (const char *at; *value && (at = strstr(rest, value));) {
        const char *end = at + strlen(value);
        bool within = (at > text && continues_number(at[-1])) || g_ascii_isdigit(*end);
        g_string_append_len(out, rest, (within ? end : at) - rest);
        g_string_append(out, within ? "" : replacement);
        rest = end;
    }
    return intern_take_string(g_string_append(out, rest));
}

/* A parameter's name can show that its value is a secret, wherever that stands in the command. */
static const char *masked_command(const char *command, Value *parameters) {
    int count = 0;
    json_object_object_foreach (parameters, key, member) {
        const char *value = value_text(member);
        if (value && count++ < MOST_PARAMETERS &&
            g_str_has_suffix(mask_command(intern_printf("%s=x", key)), MASK))
            command = replaced(command, value, MASK);
    }
    return mask_command(command);
}

/* The name gains the parameters that the command does not show, such as those of --prepare.
 * The dimensions are the command as it was typed, with "{key}", and then the parameters. */
static void name_by_parameters(Measurement *measurement, const char *command, Value *parameters) {
    const char *typed = measurement->name = masked_command(command, parameters);
    measurement->family = PARAMETER_MARK;
    int count = 0;
    json_object_object_foreach (parameters, key, member) {
        const char *value = value_text(member);
        if (!value || count++ >= MOST_PARAMETERS)
            continue;
        const char *pair = mask_command(intern_printf("%s=%s", key, value));
        const char *equals = strchr(pair, '=');
        if (replaced(command, value, "") == command)
            measurement->name = intern_printf("%s, %s", measurement->name, pair);
        if (has_value(number_parse(value)) || strlen(value) > 2)
            typed = replaced(typed, value, intern_printf("{%.20s}", key));
        measurement->family = intern_printf("%s, %s=" PARAMETER_MARK, measurement->family, key);
        measurement->dimensions =
            dimensions_add(measurement->dimensions, key, equals && equals[1] ? equals + 1 : MASK);
    }
    measurement->dimensions =
        dimensions_join(dimensions_add(NULL, "command", typed), measurement->dimensions);
}

static const char *failure_of(const Value *exit_codes) {
    for (size_t i = 0; i < value_length(exit_codes); i++) {
        double code = value_number(value_at(exit_codes, i));
        if (code != 0)
            return has_value(code) ? intern_printf("it exited with status %s", number_text(code))
                                   : "it was ended by a signal";
    }
    return NULL;
}

static void add_result(Source *source, Dataset *records, Place place, const Value *result,
                       Namesakes *namesakes) {
    const char *command = value_get_text(result, "command");
    Value *parameters = value_get(result, "parameters");
    Measurement named = measurement_new(place, "hyperfine", NULL, NULL);
    named.name = mask_command(command);
    if (command && *command && value_is_map(parameters) && json_object_object_length(parameters))
        name_by_parameters(&named, command, parameters);
    namesakes_rename(namesakes, &named, NULL);
    named.failure = failure_of(value_get(result, "exit_codes"));
    measure_add(source, records, &named, result, &wall_time);
    if (named.name && !named.failure)
        measures_add(source, records, &named, result, usage);
}

static void read_results(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, "results");
    g_autoptr(Namesakes) namesakes = namesakes_new();
    while (json_items_next_parsed(items))
        add_result(source, records, json_items_place(items), json_items_value(items), namesakes);
}

const Reader hyperfine_reader = {"hyperfine", "hyperfine's JSON", probe, read_results,
                                 .command = "hyperfine --export-json FILE COMMAND..."};
