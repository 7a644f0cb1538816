#include "readers/benchmarks/jmh_rows.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/benchmarks/measurement.h"

#include <string.h>

#define MODES "thrpt|avgt|ss|sample"
#define MODE_LABEL "# Benchmark mode: "
#define NAME_LABEL "# Benchmark: "
#define PARAMETERS_LABEL "# Parameters: ("

/* A row such as "Sum.run:gc.alloc.rate" is a secondary metric of Sum.run. */
static void set_score(Value *result, const char *benchmark, double score, double error,
                      const char *unit) {
    const char *colon = strchr(benchmark, ':');
    value_set_text(result, "benchmark", colon ? intern_n(benchmark, colon - benchmark) : benchmark);
    Value *metric = colon ? value_add_map(value_add_map(result, "secondaryMetrics"), colon + 1)
                          : value_add_map(result, "primaryMetric");
    value_set_number(metric, "score", score);
    value_set_text(metric, "scoreUnit", unit);
    Value *interval = value_add_list(metric, "scoreConfidence");
    json_object_array_add(interval, value_new_number(score - error));
    json_object_array_add(interval, value_new_number(score + error));
}

static const char *const csv_columns[] = {"Benchmark",    "Mode", "Score",
                                          "Score Error*", "Unit", NULL};

bool jmh_csv_probe(Source *source) {
    return source_head_has(source, "Score Error") && !is_prose_or_code(source) &&
           csv_probe(source, csv_columns);
}

/* JMH never groups digits, so a comma is the decimal mark. */
static double parse_score(const char *text) {
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    return number_parse(plain);
}

void jmh_csv_read(Source *source, JmhRowHandler *handle, void *data) {
    g_autoptr(Csv) csv = csv_open(source, csv_columns);
    do {
        int benchmark = csv_column(csv, "Benchmark"), score = csv_column(csv, "Score");
        int error = csv_column(csv, "Score Error*"), unit = csv_column(csv, "Unit");
        int mode = csv_column(csv, "Mode"), threads = csv_column(csv, "Threads");
        while (csv_next(csv)) {
            g_autoptr(Value) result = json_object_new_object();
            set_score(result, csv_cell(csv, benchmark), csv_try_number(csv, score),
                      csv_try_number(csv, error), csv_text(csv, unit));
            value_set_text(result, "mode", csv_text(csv, mode));
            value_set_number(result, SAMPLE_COUNT, csv_try_number(csv, csv_column(csv, "Samples")));
            value_set_number(result, "threads", csv_try_number(csv, threads));
            Value *params = value_add_map(result, "params");
            for (int i = 0; i < csv_column_count(csv); i++)
                if (g_str_has_prefix(csv_header(csv, i), "Param: ") && csv_text(csv, i))
                    value_set_text(params, csv_header(csv, i) + strlen("Param: "),
                                   csv_text(csv, i));
            handle(csv_place(csv), result, data);
        }
    } while (csv_next_table(csv));
}

static bool is_text_header(const char *line) {
    return strstr(line, "Benchmark ") && strstr(line, " Mode ") && strstr(line, " Score ") &&
           strstr(line, " Units");
}

bool jmh_text_probe(Source *source) {
    const char *line = head_line_with(source, " Mode  Cnt ");
    bool has_started = source_head_has(source, "# JMH version: ") &&
                       source_head_has(source, NAME_LABEL) &&
                       source_head_has(source, "# Run progress: ");
    return ((line && is_text_header(line)) || has_started) && may_hold_console_output(source);
}

/* Where a line has the column at which its header has `offset`, or ends. JMH aligns characters. */
static size_t offset_below(const char *header, size_t offset, const char *line) {
    long column = MIN(g_utf8_strlen(header, (gssize)offset), g_utf8_strlen(line, -1));
    return g_utf8_offset_to_pointer(line, column) - line;
}

/* Values stand right-aligned under their "(key)", and may hold spaces. */
static void set_params(Value *result, const char *header, const char *line, size_t start) {
    Value *params = value_add_map(result, "params");
    for (const char *open = header; (open = strchr(open, '(')); open++) {
        size_t length = strcspn(open, ")");
        size_t end = offset_below(header, open + length + 1 - header, line);
        if (!open[length] || end < start)
            return;
        g_autofree char *value = g_strstrip(g_strndup(line + start, end - start));
        if (!text_equal(value, "N/A"))
            value_set_text(params, intern_n(open + 1, length - 1), value);
        start = end;
    }
}

/* "NAME [PARAM...] MODE [COUNT] SCORE [± ERROR] UNIT"; false for any other line. */
static bool parse_text_row(Source *source, const char *header, const char *line, Value *result) {
    size_t indent = strstr(header, "Benchmark ") - header; /* a build tool's prefix */
    size_t mode_start =
        offset_below(header, strstr(header, " Mode ") + strlen(" Mode") - header, line);
    if (strlen(line) <= mode_start || mode_start <= indent)
        return false;
    while (mode_start > indent && line[mode_start - 1] != ' ')
        mode_start--;
    g_autofree char *rest = g_strdup(line + mode_start);
    g_autoptr(GPtrArray) words = text_split_words(rest);
    char **word = (char **)words->pdata;
    if (words->len < 3 || !text_is_one_of(word[0], MODES))
        return false;
    const char *name = intern_n(line + indent, strcspn(line + indent, " "));
    if (strstr(line + mode_start, "≈")) {
        if (!strchr(name, ':'))
            source_skip_row(source, source->line, "bad-row",
                            "the score of %s is too small to print in this unit", name);
        return false;
    }
    unsigned last = words->len - 1;
    bool has_error = last >= 4 && !has_value(parse_score(word[last - 2]));
    set_score(result, name, parse_score(word[last - (has_error ? 3 : 1)]),
              has_error ? parse_score(word[last - 1]) : NAN, word[last]);
    if (words->len == (has_error ? 6 : 4))
        value_set_number(result, SAMPLE_COUNT, number_parse(word[1]));
    value_set_text(result, "mode", word[0]);
    set_params(result, header, line, indent + strlen(name));
    return true;
}

void jmh_text_read(Source *source, JmhRowHandler *handle, void *data) {
    g_autofree char *header = NULL;
    g_autoptr(GRegex) row = g_regex_new(" (" MODES ") +\\d", 0, 0, NULL);
    for (const char *line; (line = source_next_line(source));) {
        g_autoptr(Value) result = json_object_new_object();
        if (is_text_header(line)) {
            g_free(header);
            header = g_strdup(line);
        } else if (header && parse_text_row(source, header, line, result)) {
            handle(source_place(source), result, data);
        } else if (header && !strstr(line, "≈") && g_regex_match(row, line, 0, NULL)) {
            source_skip_row(source, source->line, "bad-row", "this row does not fit its header");
        }
    }
}

/* ---- Failures ---- */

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
static void set_announced_params(Value *result, const char *text) {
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
            set_announced_params(running, rest);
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
