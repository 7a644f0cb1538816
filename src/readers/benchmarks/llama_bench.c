/* llama.cpp's llama-bench: a JSON array, JSON lines, CSV or the Markdown table, among other output.
 */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/csv.h"
#include "input/json.h"
#include "input/markdown_row.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"

#include <string.h>

#define SPEED_HEADERS "t/s|t/s (total)"
#define SPEED_KEY "\"avg_ts\""

/* The settings that make a test what it is, under their keys in JSON and their headers in the
 * table. One at a `usual` value stays out of the name, so that a new setting renames nothing. */
static const struct {
    const char *key, *header, *usual;
} settings[] = {
    {"n_gpu_layers", "ngl", "99|999|-1"},
    {"n_cpu_moe", "n_cpu_moe", "0"},
    {"n_threads", "threads", ""},
    {"cpu_mask", "cpu_mask", "0x0"},
    {"cpu_strict", "cpu_strict", "0"},
    {"poll", "poll", "50"},
    {"n_batch", "n_batch", "2048"},
    {"n_ubatch", "n_ubatch", "512"},
    {"type_k", "type_k", "f16"},
    {"type_v", "type_v", "f16"},
    {"main_gpu", "main_gpu", "0"},
    {"split_mode", "sm", "layer"},
    {"no_kv_offload", "nkvo", "0"},
    {"flash_attn", "fa", "-1|auto"},
    {"devices", "dev", "auto"},
    {"tensor_split", "ts", "0"},
    {"tensor_buft_overrides", "ot", "none"},
    {"use_mmap", "mmap", "1"},
    {"use_direct_io", "dio", "0"},
    {"load_mode", "lm", "auto|mmap"},
    {"embeddings", "embd", "0"},
    {"no_op_offload", "nopo", "0"},
    {"no_host", "noh", "0"},
    {"fit_target", "fitt", "0"},
    {"fit_min_ctx", "fitc", "0"},
};

/* Members of a test that are no settings: about the build, the machine, the model or the result. */
#define OTHER_KEYS                                                                                 \
    "backends|n_prompt|n_gen|n_depth|cuda|opencl|vulkan|kompute|metal|sycl|rpc|gpu_blas|blas|"     \
    "f16_kv|mul_mat_q|low_vram|rpc_servers"
static const char *const other_key_globs[] = {"build_*",  "model_*",   "test*",  "avg_*",
                                              "stddev_*", "samples_*", "*_info", NULL};

/* Up to this build at least, flash attention was on or off, and off by default. */
enum { LAST_BUILD_WITHOUT_AUTO = 7000 };

typedef struct {
    Source *source;
    Dataset *records;
    Namesakes *namesakes;
    GPtrArray *headers; /* of the table being read, or NULL */
    double build;       /* the number under the first table, or NaN */
    bool in_json_lines;
} Reading;

static const char *const csv_columns[] = {"model_type", "n_prompt", "n_gen", "avg_ts", NULL};

static const EnvironmentPaths machine_paths = {.cpu = "cpu_info", .gpu = "gpu_info"};

static bool is_table_header(const char *line) {
    return strchr(line, '|') && strstr(line, " model ") && strstr(line, " test ") &&
           strstr(line, " t/s ");
}

static bool probe(Source *source) {
    if (!may_hold_console_output(source))
        return false;
    if (source_head_has(source, SPEED_KEY) && source_head_has(source, "\"n_prompt\""))
        return true;
    bool may_be_csv = source_has_extension(source, "csv|tsv") || source_head_has(source, "avg_ts");
    if (may_be_csv && csv_probe(source, csv_columns))
        return true;
    if (!source_head_has(source, " t/s |"))
        return false;
    g_auto(GStrv) lines = g_strsplit(source_head(source), "\n", -1);
    for (char **line = lines; *line; line++)
        if (is_table_header(*line))
            return true;
    return false;
}

static bool is_usual(const char *header, const char *value) {
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        if (text_equal(header, settings[i].header))
            return text_is_one_of(value, settings[i].usual);
    return false;
}

static void append_setting(GString *name, const char *header, const char *value, double build) {
    bool was_default = text_equal(value, "false") || build <= LAST_BUILD_WITHOUT_AUTO;
    if (text_is_one_of(value, "true|false"))
        value = text_equal(value, "true") ? "1" : "0";
    if (has_value(number_parse(value)))
        value = number_text(number_parse(value));
    if (text_equal(header, "fa") && text_equal(value, "0") && was_default)
        return;
    if (value && *value && !is_usual(header, value))
        g_string_append_printf(name, ", %s=%s", header, value);
}

static bool is_new_setting(const char *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        if (text_equal(key, settings[i].key))
            return false;
    return !text_is_one_of(key, OTHER_KEYS) && !text_glob_any(other_key_globs, key);
}

/* Their defaults are not known, so the usual ones are assumed. A fraction is no setting. */
static void append_new_settings(GString *name, const Value *row) {
    json_object_object_foreach ((Value *)row, key, member) {
        const char *value = value_text(member);
        double number = value_number(member);
        if (is_new_setting(key) && !text_is_one_of(value, "0|-1|false|auto|none|default") &&
            (!has_value(number) || number == floor(number)))
            append_setting(name, key, value, NAN);
    }
}

/* `name` has the model and its settings so far. */
static void add_test(Reading *reading, Measurement *speed, GString *name, const char *test) {
    g_string_append_printf(name, ", %s", test);
    speed->name = mask_paths(name->str);
    speed->spelled = strstr(test, " @ d") ? NULL : intern_printf("%s @ d0", speed->name);
    if (speed->sd > 0 && !speed->samples) {
        speed->low = speed->mean - speed->sd;
        speed->high = speed->mean + speed->sd;
    }
    speed->sd = speed->sd > 0 ? speed->sd : NAN; /* one repeat is written as "± 0.00" */
    measurement_convert(speed, "tok/s");
    namesakes_rename(reading->namesakes, speed, NULL);
    measurement_add(reading->source, reading->records, speed);
}

static const char *test_of(const Value *row) {
    double prompt = value_get_number(row, "n_prompt"), generated = value_get_number(row, "n_gen");
    double depth = value_get_number(row, "n_depth");
    if (!(prompt > 0) && !(generated > 0))
        return NULL;
    GString *test = g_string_new(NULL);
    if (prompt > 0)
        g_string_append_printf(test, "pp%.0f", prompt);
    if (generated > 0)
        g_string_append_printf(test, "%stg%.0f", test->len ? "+" : "", generated);
    if (depth > 0)
        g_string_append_printf(test, " @ d%.0f", depth);
    return intern_take_string(test);
}

/* The model's file and the back end matter only where they alone tell two tests apart. */
static const char *suite_of(const Value *row) {
    const char *path = value_get_text(row, "model_filename");
    const char *backends = value_get_text(row, "backends");
    if (!path || !*path)
        return backends;
    const char *file = path_part(intern_take(g_strdelimit(g_strdup(path), "\\", '/')), 0);
    return backends && file ? intern_printf("%s, %s", file, backends) : file;
}

static void add_object(Reading *reading, Place place, const Value *row) {
    const char *model = value_get_text(row, "model_type"), *test = test_of(row);
    if (!model || !test) {
        source_skip_row(reading->source, place.line, "bad-row",
                        "this test lacks its model_type, or both n_prompt and n_gen");
        return;
    }
    environment_record(reading->source, reading->records, environment_read(row, &machine_paths));
    g_autoptr(GString) name = g_string_new(model);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        append_setting(name, settings[i].header, value_get_text(row, settings[i].key),
                       value_get_number(row, "build_number"));
    append_new_settings(name, row);
    Measurement speed = measurement_new(place, "llama-bench", suite_of(row), test);
    speed.mean = value_get_number(row, "avg_ts");
    speed.sd = value_get_number(row, "stddev_ts");
    speed.samples = samples_of_list(reading->source, &speed, value_get(row, "samples_ts"));
    add_test(reading, &speed, name, test);
}

/* llama-bench does not escape the bars in a pattern of -ot, but sets spaces around its own. */
static GPtrArray *cells_of(const char *line, const GPtrArray *headers) {
    GPtrArray *cells = markdown_split_row(strchr(line, '|'));
    if (!headers || cells->len <= headers->len)
        return cells;
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = line; *at; at++) {
        if (*at == '|' && at > line && at[-1] != ' ' && at[1] != ' ' && at[1])
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *at);
    }
    g_ptr_array_unref(cells);
    return markdown_split_row(escaped->str);
}

/* Old versions write "pp 512". */
static const char *test_in_cell(const char *cell) {
    bool spaced = g_str_has_prefix(cell, "pp ") || g_str_has_prefix(cell, "tg ");
    return spaced ? intern_printf("%.2s%s", cell, cell + strlen("pp ")) : intern(cell);
}

/* "322.69 ± 0.81", whatever a console has made of the sign. */
static void take_speed(Measurement *speed, char *cell) {
    g_autoptr(GPtrArray) words = text_split_words(cell);
    speed->mean = words->len ? number_parse(words->pdata[0]) : NAN;
    speed->sd = words->len > 2 ? number_parse(words->pdata[words->len - 1]) : NAN;
}

/* llama-benchy prints the same table with further measures, such as "peak t/s" and "ttfr (ms)". */
static bool is_further_measure(const char *header) {
    return !text_is_one_of(header, SPEED_HEADERS) &&
           (strstr(header, "t/s") || g_str_has_suffix(header, " (ms)"));
}

static void add_further_measure(const Reading *reading, const Measurement *speed,
                                const char *header, char *cell) {
    Measurement measure =
        measurement_new(source_place(reading->source), speed->harness, speed->suite, speed->name);
    measure.spelled = speed->spelled;
    take_speed(&measure, cell);
    if (g_str_has_suffix(header, " (ms)"))
        measurement_convert_as(&measure, intern_n(header, strlen(header) - strlen(" (ms)")), "ms");
    else
        measurement_convert_as(&measure, intern(header), "tok/s");
    if (has_value(measure.mean))
        measurement_add(reading->source, reading->records, &measure);
}

static void add_table_row(Reading *reading, const GPtrArray *row, bool is_closed) {
    Source *source = reading->source;
    char **cells = (char **)row->pdata;
    if (row->len != reading->headers->len || (source->line_is_open && !is_closed)) {
        source_skip_row(source, source->line, source->line_is_open ? "cut-short" : "bad-row",
                        "this row does not have the cells of its header");
        return;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    Measurement speed = measurement_new(source_place(source), "llama-bench", NULL, NULL);
    const char *test = "";
    for (unsigned i = 0; i < row->len; i++) {
        const char *header = reading->headers->pdata[i];
        if (text_equal(header, "model"))
            g_string_prepend(name, cells[i]);
        else if (text_equal(header, "backend"))
            speed.suite = intern(cells[i]);
        else if (text_equal(header, "test"))
            test = test_in_cell(cells[i]);
        else if (text_is_one_of(header, SPEED_HEADERS))
            take_speed(&speed, cells[i]);
        else if (!text_is_one_of(header, "size|params|rpc|") && !is_further_measure(header))
            append_setting(name, header, cells[i], reading->build);
    }
    add_test(reading, &speed, name, test);
    for (unsigned i = 0; i < row->len; i++)
        if (is_further_measure(reading->headers->pdata[i]))
            add_further_measure(reading, &speed, reading->headers->pdata[i], cells[i]);
}

static void add_json_line(Reading *reading, const char *line) {
    Source *source = reading->source;
    g_autoptr(Value) row = json_tokener_parse(line);
    if (row)
        add_object(reading, source_place(source), row);
    else
        source_error(source, source->line, "json-syntax", "this line is %s",
                     source->line_is_open ? "cut short" : "not valid JSON");
}

/* llama-bench ends at its first error, and does not name the test that it was running. */
static void read_message(Reading *reading, const char *line) {
    const char *error = strstr(line, ": error: failed to ");
    const char *failure = crash_reported_in(line);
    if (error)
        failure = mask_command(intern(error + strlen(": error: ")));
    else if (strstr(line, "GGML_ASSERT") || strstr(line, "CUDA error"))
        failure = "ggml aborted it";
    if (!failure)
        return;
    run_failure_add(reading->source, reading->records, reading->source->line, "llama-bench", NULL,
                    failure);
}

static void read_line(Reading *reading, const char *line) {
    line += strspn(line, " \t");
    if (is_table_header(line)) {
        g_clear_pointer(&reading->headers, g_ptr_array_unref);
        reading->headers = cells_of(line, NULL);
    } else if (*line == '{' && (strstr(line, "\"build_") || strstr(line, "\"model_type\""))) {
        add_json_line(reading, line);
        reading->in_json_lines = true;
    } else if (g_str_has_prefix(line, "build: ")) {
        g_clear_pointer(&reading->headers, g_ptr_array_unref);
    } else if (reading->headers && *line == '|' && line[strspn(line, "|-:+= ")]) {
        g_autoptr(GPtrArray) cells = cells_of(line, reading->headers);
        if (strstr(line, " pp") || strstr(line, " tg") || reading->source->line_is_open)
            add_table_row(reading, cells, g_str_has_suffix(line, "|"));
    } else if (reading->headers || reading->in_json_lines) {
        read_message(reading, line);
    }
}

/* Where JSON that spans lines begins; NULL for JSON lines and for tables. */
static const char *document_start(const Source *source) {
    const char *head = source_head(source), *key = strstr(head, SPEED_KEY);
    if (!key)
        return NULL;
    const char *array = strstr(head, "\n[\n"), *first = head + strspn(head, " \t\n");
    if (g_str_has_prefix(first, "{\n") ||
        (*first == '[' && first[1 + strspn(first + 1, " \t\n")] == '{'))
        return first;
    return array && array < key ? array + 1 : NULL;
}

/* The CSV has the keys of the JSON, without the samples. */
static void read_csv(Reading *reading) {
    static const char *const numbers[] = {"n_prompt", "n_gen", "n_depth", "avg_ts", "stddev_ts"};
    g_autoptr(Csv) csv = csv_open(reading->source, csv_columns);
    do {
        while (csv_next(csv)) {
            g_autoptr(Value) row = json_object_new_object();
            for (int i = 0; i < csv_column_count(csv); i++) {
                g_autofree char *key = g_ascii_strdown(csv_header(csv, i), -1);
                double number = csv_try_number(csv, i);
                value_set_text(row, key,
                               has_value(number) ? number_text(number) : csv_text(csv, i));
            }
            for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
                value_set_number(row, numbers[i], csv_number(csv, csv_column(csv, numbers[i])));
            if (csv_row_ok(csv))
                add_object(reading, csv_place(csv), row);
        }
    } while (csv_next_table(csv));
}

/* From the line "build: 3469684 (1275)" under a table. */
static double build_number(const Source *source) {
    const char *line = text_after(source_head(source), "\nbuild: ");
    return line ? number_after(intern_n(line, strcspn(line, "\n")), "(") : NAN;
}

static void read_tests(Source *source, Dataset *records) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    Reading reading = {source, records, namesakes, .build = build_number(source)};
    source->keep_rows = true;
    if (csv_probe(source, csv_columns)) {
        read_csv(&reading);
        return;
    }
    if (document_start(source)) {
        source_start_at(source, document_start(source));
        g_autoptr(JsonItems) items = json_items_open(source, NULL);
        while (json_items_next_parsed(items))
            add_object(&reading, json_items_place(items), json_items_value(items));
        return;
    }
    for (char *line; (line = source_next_line(source));)
        read_line(&reading, line);
    g_clear_pointer(&reading.headers, g_ptr_array_unref);
}

const Reader llama_bench_reader = {"llama-bench",
                                   "llama-bench's JSON, JSON lines, CSV or Markdown table",
                                   probe,
                                   read_tests,
                                   .anywhere = true,
                                   .command = "llama-bench -o json > FILE"};
