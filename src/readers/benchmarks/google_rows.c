#include "readers/benchmarks/google_rows.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/measurement.h"

#include <string.h>

/* ---- CSV ---- */

static const char *const csv_columns[] = {"name", "iterations", "real_time", "cpu_time", NULL};

bool google_csv_probe(Source *source) {
    return source_head_has(source, "real_time") && !is_prose_or_code(source) &&
           csv_probe(source, csv_columns);
}

void google_csv_read(Source *source, GoogleRowHandler *handle, void *data) {
    g_autoptr(Csv) csv = csv_open(source, csv_columns);
    csv_allow_other_text(csv);
    do {
        csv_allow_early_end(csv, csv_column(csv, "error_message")); /* a failure has no counters */
        while (csv_next(csv)) {
            g_autoptr(Value) row = json_object_new_object();
            for (int i = 0; i < csv_column_count(csv); i++) {
                g_autofree char *key = g_strdup(csv_header(csv, i));
                bool is_text =
                    text_is_one_of(key, "name|label|time_unit|error_occurred|error_message");
                if (is_text && csv_text(csv, i))
                    value_set_text(row, key, csv_text(csv, i));
                else if (!is_text && has_value(csv_try_number(csv, i)))
                    value_set_number(row, key, csv_try_number(csv, i));
            }
            if (value_flag(value_get(row, "error_occurred")) == 0 && !value_get(row, "real_time"))
                value_set_flag(row, "skipped", true);
            handle(source, csv_place(csv), row, data);
        }
    } while (csv_next_table(csv));
}

/* ---- The console ---- */

/* A very long time has an exponent. A message that spans lines lacks its closing quote. */
#define TIME "-?[\\d.]+(?:e[-+]?\\d+)?"
#define CONSOLE_ROW                                                                                \
    "^(?<name>\\S.*?) +(?:(?<real_time>" TIME ") (?<time_unit>[nmu]?s) +(?<cpu_time>" TIME ") "    \
    "[nmu]?s +(?<iterations>\\d+)(?<counters>.*)|ERROR OCCURRED: '(?<error_message>.*?)'?|"        \
    "SKIPPED: '(?<skip_message>.*?)'?)\\s*$"
#define DAMAGED_ROW "(?:\\d|nan|inf) [nmu]?s +(?:-?[\\d.,]+|-?nan|inf) [nmu]?s(?: |$)"

static bool is_console_header(const char *line) {
    return g_str_has_prefix(line, "Benchmark  ") && strstr(line, " Time ") &&
           strstr(line, " CPU ") && strstr(line, " Iterations");
}

/* The header is printed with the first result, so a crash can come before it. */
static bool crashed_before_header(const Source *source) {
    const char *preamble = strstr(source_head(source), "\nCPU Caches:\n");
    return preamble && source_head_has(source, "\nRun on (") && crash_reported_in(preamble);
}

bool google_console_probe(Source *source) {
    const char *line = head_line_with(source, "CPU   Iterations");
    if (!line)
        line = head_line_with(source, "CPU Iterations");
    return may_hold_console_output(source) &&
           ((line && is_console_header(line)) || crashed_before_header(source));
}

/* "21.04G/s" or "1.5k". Up to version 1.8, the prefix of bytes_per_second is binary without an i.
 */
static double parse_counter(const char *key, const char *text) {
    static const char prefixes[] = "yzafpnum kMGTPEZY";
    char *end;
    double value = g_ascii_strtod(text, &end);
    const char *prefix = *end ? strchr(prefixes, *end == 'K' ? 'k' : *end) : NULL;
    if (end == text || *end == '%')
        return NAN;
    bool is_binary = prefix && (end[1] == 'i' || text_equal(key, "bytes_per_second"));
    double power = prefix ? (double)(prefix - strchr(prefixes, ' ')) : 0;
    return value * pow(is_binary ? 1024 : 1000, power);
}

/* Counters are "key=value", or under --benchmark_counters_tabular stand below their headers. */
static void set_counters(Value *row, char *counters, const GPtrArray *headers) {
    enum { FIXED_HEADERS = 4 };
    g_autoptr(GPtrArray) words = text_split_words(counters);
    for (unsigned i = 0; i < words->len; i++) {
        char *word = words->pdata[i], *equals = strchr(word, '=');
        const char *key =
            FIXED_HEADERS + i < headers->len ? headers->pdata[FIXED_HEADERS + i] : NULL;
        if (equals) {
            *equals = '\0';
            key = word;
        }
        double value = parse_counter(key, equals ? equals + 1 : word);
        if (key && !text_equal(key, "UserCounters...") && has_value(value) && !value_get(row, key))
            value_set_number(row, key, value);
    }
}

static Value *row_of_match(const Pattern *pattern, const GPtrArray *headers) {
    Value *row = json_object_new_object();
    const GPtrArray *names = pattern_names(pattern);
    for (unsigned i = 0; i < names->len; i++) {
        const char *key = names->pdata[i];
        g_autofree char *text = pattern_group(pattern, key);
        if (text && text_equal(key, "counters"))
            set_counters(row, text, headers);
        else if (text)
            value_set_text(row, key, text);
    }
    if (value_get(row, "skip_message"))
        value_set_flag(row, "skipped", true);
    if (value_get(row, "error_message"))
        value_set_flag(row, "error_occurred", true);
    return row;
}

void google_console_read(Source *source, GoogleRowHandler *handle, void *data) {
    const char *problem;
    g_autoptr(Pattern) pattern = pattern_new(CONSOLE_ROW, &problem);
    g_autoptr(Pattern) damaged = pattern_new(DAMAGED_ROW, &problem);
    g_autofree char *header = NULL;
    g_autoptr(GPtrArray) headers = NULL;
    for (const char *line; (line = source_next_line(source));) {
        if (is_console_header(line)) {
            g_clear_pointer(&headers, g_ptr_array_unref);
            g_free(header);
            header = g_strdup(line);
            headers = text_split_words(header);
            continue;
        }
        if (!headers)
            continue;
        pattern_start(pattern, line);
        pattern_start(damaged, line);
        if (pattern_next(pattern)) {
            g_autoptr(Value) row = row_of_match(pattern, headers);
            handle(source, source_place(source), row, data);
        } else if (pattern_next(damaged)) {
            source_skip_row(source, source->line, "bad-row",
                            "this row does not have a name, two times and its iterations");
        }
    }
}

/* ---- What surrounds the rows ---- */

/* A crash that comes more lines than this after the program's last is another program's. */
enum { MOST_LINES_TO_CRASH = 20 };

static bool is_header(const char *line) {
    return is_console_header(line) || g_str_has_prefix(line, "name,iterations,");
}

/* A row of the CSV, or one of the console, whose label or error may quote anything. */
static bool is_row(const char *line) {
    return *line == '"' || strstr(line, " ns ") || strstr(line, " us ") || strstr(line, " ms ") ||
           strstr(line, " s  ") || strstr(line, " ERROR OCCURRED: '") ||
           strstr(line, " SKIPPED: '");
}

GArray *google_find_tables(Source *source) {
    GArray *tables = array_new(GoogleTable);
    GoogleTable *table = array_push(tables, &(GoogleTable){0});
    const char *announced = NULL;
    long own_line = 0; /* the latest that the program is known to have printed */
    for (const char *line; (line = source_next_line(source));) {
        if (g_str_has_prefix(line, "Running ")) {
            announced = intern(line + strlen("Running "));
        } else if (g_str_has_prefix(line, "Run on (") || is_header(line)) {
            const char *program = is_header(line) ? table->program : g_steal_pointer(&announced);
            table = array_push(tables, &(GoogleTable){.program = program});
            own_line = source->line;
        } else if (own_line && !table->crash && source->line - own_line <= MOST_LINES_TO_CRASH &&
                   !is_row(line)) {
            table->crash = crash_reported_in(line);
            table->crash_line = source->line;
        } else if (own_line && is_row(line)) {
            own_line = source->line;
        }
        table->last_line = source->line;
    }
    source_rewind(source);
    return tables;
}
