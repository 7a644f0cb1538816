#include "readers/benchmarks/jmh_failures.h"

#include "base/intern.h"
#include "base/text.h"
#include "readers/benchmarks/measurement.h"

#include <string.h>

#define MODE_LABEL "# Benchmark mode: "
#define NAME_LABEL "# Benchmark: "
#define PARAMETERS_LABEL "# Parameters: ("

bool jmh_progress_probe(const Source *source) {
    return source_head_has(source, "# JMH version: ") && source_head_has(source, NAME_LABEL) &&
           source_head_has(source, "# Run progress: ");
}

static Value *start_result(const char *mode) {
    static const struct {
        const char *label, *mode, *unit;
    } modes[] = {{"Throughput", "thrpt", "ops/s"},
                 {"Average", "avgt", "s/op"},
                 {"Sampling", "sample", "s/op"},
                 {"Single", "ss", "s/op"}};
    Value *result = json_object_new_object();
    Value *metric = value_add_map(result, "primaryMetric");
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        if (g_str_has_prefix(mode, modes[i].label)) {
            value_set_text(result, "mode", modes[i].mode);
            value_set_text(metric, "scoreUnit", modes[i].unit);
        }
    }
    return result;
}

/* From "size = 10, words = a, b)". */
static void set_params(Value *result, const char *text) {
    Value *params = value_add_map(result, "params");
    const char *close = strrchr(text, ')');
    g_autofree char *list = g_strndup(text, close ? (size_t)(close - text) : strlen(text));
    g_auto(GStrv) pairs = g_regex_split_simple(", (?=\\w+ = )", list, 0, 0);
    for (char **pair = pairs; *pair; pair++) {
        const char *equals = strstr(*pair, " = ");
        if (equals)
            value_set_text(params, intern_n(*pair, equals - *pair), equals + strlen(" = "));
    }
}

static const char *failure_in(const char *line) {
    if (strstr(line, "<failure>"))
        return "it threw an exception";
    if (strstr(line, "<failure: ") || strstr(line, "<forked VM failed"))
        return "its forked VM died";
    return NULL;
}

static void add_failure(Value *failures, Value *result, long line, const char *failure) {
    if (!value_get(result, "benchmark") || value_get(result, JMH_FAILURE))
        return;
    value_set_text(result, JMH_FAILURE, failure);
    value_set_number(result, "line", (double)line);
    json_object_array_add(failures, json_object_get(result));
}

Value *jmh_find_failures(Source *source) {
    Value *failures = json_object_new_array();
    g_autoptr(Value) running = NULL;
    for (char *line; (line = source_next_line(source));) {
        const char *rest;
        if ((rest = text_after(g_strchomp(line), MODE_LABEL))) {
            value_free(running);
            running = start_result(rest);
        } else if (!running) {
            continue;
        } else if ((rest = text_after(line, NAME_LABEL))) {
            value_set_text(running, "benchmark", rest);
        } else if ((rest = text_after(line, PARAMETERS_LABEL))) {
            set_params(running, rest);
        } else if (failure_in(line)) {
            add_failure(failures, running, source->line, failure_in(line));
        } else if (strstr(line, "Result \"") || strstr(line, "# Run complete") ||
                   strstr(line, " Mode  Cnt ")) {
            g_clear_pointer(&running, value_free);
        }
    }
    add_failure(failures, running, source->line, "it did not finish");
    source_rewind(source);
    return failures;
}
