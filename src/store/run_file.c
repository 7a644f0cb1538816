#include "store/run_file.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/own_files.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

#define FIRST_COLUMNS                                                                              \
    "series\tunit\tvalue\tfailed\tanalysis\tname\tmetric\tbetter\tlow\thigh\tsamples"
#define COLUMNS_1 FIRST_COLUMNS "\n"
#define COLUMNS FIRST_COLUMNS "\tsource\tsuite\tdimensions\n"
#define LATER_FORMAT "a later benchfolio wrote it, in a format that this one does not know"
#define TRAILER "# end, crc32 "

/* The same as columns of a Metric. Those after the samples are not in format 1. */
#define FIELD(name, column_type)                                                                   \
    { #name, offsetof(Metric, name), column_type }
static const Column fields[] = {
    FIELD(series, COLUMN_TEXT), FIELD(unit, COLUMN_TEXT),       FIELD(value, COLUMN_NUMBER),
    FIELD(failed, COLUMN_FLAG), FIELD(analysis, COLUMN_TEXT),   FIELD(name, COLUMN_TEXT),
    FIELD(metric, COLUMN_TEXT), FIELD(better, COLUMN_TEXT),     FIELD(low, COLUMN_NUMBER),
    FIELD(high, COLUMN_NUMBER), FIELD(samples, COLUMN_SAMPLES), FIELD(source, COLUMN_TEXT),
    FIELD(suite, COLUMN_TEXT),  FIELD(dimensions, COLUMN_TEXT),
};
enum { FIELDS_1 = 11, FIELDS = G_N_ELEMENTS(fields) };

static void append_text(GString *out, const char *text) {
    while (text && *text) {
        bool is_escaped = *text == '\\' || char_is_control(g_utf8_get_char(text));
        for (const char *end = g_utf8_next_char(text); text < end; text++) {
            if (is_escaped)
                g_string_append_printf(out, "\\%03o", (guchar)*text);
            else
                g_string_append_c(out, *text);
        }
    }
}

static void append_number(GString *out, double value) {
    char text[NUMBER_TEXT_SIZE];
    if (isfinite(value))
        g_string_append(out, number_write(value, text));
}

static void append_samples(GString *out, const Samples *samples) {
    for (size_t i = 0; samples && i < samples->count; i++)
        append_number(i ? g_string_append_c(out, ' ') : out, samples->values[i]);
}

static void append_row(GString *out, const Metric *metric) {
    for (const Column *field = fields; field < fields + FIELDS; field++) {
        if (field->type == COLUMN_TEXT)
            append_text(out, cell_text(metric, field));
        else if (field->type == COLUMN_SAMPLES)
            append_samples(out, cell_samples(metric, field));
        else if (field->type == COLUMN_FLAG)
            append_number(out, cell_number(metric, field) == 1);
        else
            append_number(out, cell_number(metric, field));
        g_string_append_c(out, field + 1 < fields + FIELDS ? '\t' : '\n');
    }
}

static const char *trailer_for(const char *text, size_t length) {
    return intern_printf(TRAILER "%08lx", crc32_z(0, (const Bytef *)text, length));
}

void run_file_seal(GString *text) {
    g_string_append_printf(text, "%s\n", trailer_for(text->str, text->len));
}

const char *run_file_unseal(char *text) {
    char *trailer = strrchr(g_strchomp(text), '\n');
    if (!trailer || !g_str_has_prefix(++trailer, TRAILER))
        return "it is cut short";
    if (strcmp(trailer, trailer_for(text, trailer - text)) != 0)
        return "its check sum does not match its content";
    *trailer = '\0';
    return NULL;
}

void run_file_write(const StoredRun *run, const Rows *metrics, GString *out) {
    g_autoptr(Value) header = run_info_to_value(&run->info);
    json_object_object_del(header, "title");
    json_object_object_del(header, "kind");
    value_set_number(header, "order", run->order);
    if (run->is_partial)
        value_set_number(header, "partial", 1);
    if (run->batch)
        value_set_text(header, "batch", run->batch);
    if (run->commit_url)
        value_set_text(header, "commit_url", run->commit_url);
    Value *environment = environment_to_value(&run->environment);
    if (environment)
        value_set(header, "environment", environment);
    g_string_append_printf(out, HISTORY_SIGNATURE "%d\n", HISTORY_FORMAT_VERSION);
    value_write_json(header, out);
    g_string_append(out, "\n" COLUMNS);
    ROWS_FOREACH (const Metric, metric, metrics)
        append_row(out, metric);
    run_file_seal(out);
}

static bool parse_header(const char *header, StoredRun *run) {
    g_autoptr(Value) described = json_tokener_parse(header);
    run->order = fmax(0, value_get_number(described, "order"));
    run->is_partial = value_get_number(described, "partial") == 1;
    run->batch = run_text(value_get_text(described, "batch"));
    run->commit_url = web_address(value_get_text(described, "commit_url"));
    run->environment = environment_from_value(value_get(described, "environment"));
    return run_info_from_value(&run->info, described) && run->info.run_id;
}

bool run_file_peek(const char *location, StoredRun *run) {
    enum { LONGEST_HEADER = 4096 };
    FILE *file = g_file_test(location, G_FILE_TEST_IS_REGULAR) ? fopen(location, "re") : NULL;
    if (!file)
        return false;
    char signature[LONGEST_HEADER], header[LONGEST_HEADER];
    bool has_header =
        fgets(signature, sizeof signature, file) && fgets(header, sizeof header, file);
    fclose(file);
    return has_header && g_str_has_prefix(signature, HISTORY_SIGNATURE) &&
           parse_header(header, run);
}

const char *run_file_open(Source *source, StoredRun *run, char **rows) {
    char *text = (char *)source_read_all(source);
    if (!text) {
        const GArray *faults = source->diagnostics->items;
        return g_array_index(faults, Diagnostic, faults->len - 1).message;
    }
    if (!*text)
        return "it is empty";
    if (!g_str_has_prefix(text, HISTORY_SIGNATURE))
        return "it lacks the first line of a history file";
    if (g_ascii_strtoll(text + strlen(HISTORY_SIGNATURE), NULL, 10) > HISTORY_FORMAT_VERSION)
        return LATER_FORMAT;
    const char *fault = run_file_unseal(text);
    if (fault)
        return fault;
    char *header = strchr(text, '\n') + 1, *columns = strchrnul(header, '\n');
    if (!*columns ||
        !(g_str_has_prefix(columns + 1, COLUMNS) || g_str_has_prefix(columns + 1, COLUMNS_1)))
        return "its columns are not those of this format";
    *columns = '\0';
    if (!parse_header(header, run))
        return "it does not give the run's date and id";
    *rows = strchr(columns + 1, '\n') + 1;
    return NULL;
}

bool run_file_fault_is_damage(const Source *source, const char *fault) {
    ARRAY_FOREACH (const Diagnostic, item, source->diagnostics->items)
        if (g_str_equal(item->code, "limit"))
            return false;
    return !g_str_equal(fault, LATER_FORMAT);
}

size_t run_file_row_key(char *row, double *value) {
    char *unit = strchr(row, '\t'), *key_end = unit ? strchr(unit + 1, '\t') : NULL;
    *value = NAN;
    if (!key_end)
        return 0;
    char *end = strchrnul(key_end + 1, '\t');
    bool has_passed = end[0] && end[1] == '0' && end[2] == '\t';
    if (has_passed) {
        *end = '\0';
        *value = number_parse(key_end + 1);
        *end = '\t';
    }
    return key_end - row;
}

static const char *parse_text(const char *field) {
    return *field && !g_str_has_suffix(field, "\\") ? intern_take(g_strcompress(field)) : NULL;
}

const char *run_file_row_dimensions(const char *row) {
    for (int field = 0; row && field < FIELDS - 1; field++) {
        row = strchr(row, '\t');
        row = row ? row + 1 : NULL;
    }
    return row ? parse_text(row) : NULL;
}

static bool parse_row(const char *row, Metric *metric, bool with_samples) {
    g_auto(GStrv) cells = g_strsplit(row, "\t", FIELDS);
    unsigned count = g_strv_length(cells);
    if (count != FIELDS && count != FIELDS_1)
        return false;
    *metric = (Metric){0};
    for (unsigned i = 0; i < count; i++) {
        if (fields[i].type == COLUMN_TEXT)
            cell_set_text(metric, &fields[i], parse_text(cells[i]));
        else if (fields[i].type != COLUMN_SAMPLES)
            cell_set_number(metric, &fields[i], number_parse(cells[i]));
        else if (with_samples)
            metric->samples = samples_parse(cells[i]);
    }
    return metric->series && metric->analysis && metric->name && metric->metric;
}

bool run_file_parse_row(const char *row, Metric *metric) {
    return parse_row(row, metric, true);
}

bool run_file_parse_without_samples(const char *row, Metric *metric) {
    return parse_row(row, metric, false);
}
