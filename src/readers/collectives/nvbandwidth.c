/* NVIDIA's nvbandwidth, as text or JSON: a matrix of bandwidths or latencies for each test.
 * A cell is both a benchmark, which is tracked, and a link, which is set against the others. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/units.h"
#include "readers/collectives/words.h"
#include "readers/reader.h"
#include "records/collectives.h"
#include "records/dimensions.h"

#include <string.h>

#define HARNESS "nvbandwidth"

typedef enum { ROW_TO_COLUMN, COLUMN_TO_ROW, BOTH_WAYS } Direction;

typedef struct {
    Source *source;
    Dataset *records;
    double number; /* within the file */
    const char *test;
    const char *rows; /* "CPU", "GPU" or "all GPUs"; NULL for a copy within one GPU */
    Direction direction;
    bool is_latency;
    Namesakes *namesakes;
    const char *machine; /* the host and its GPUs as the text lists them; never stored */
} Matrix;

static bool is_description(const char *text) {
    return strstr(text, "GPU(") && (strstr(text, " (GB/s)") || strstr(text, " (ns)"));
}

/* A bidirectional test prints each direction and then their total. The total goes by the
 * test's own name. */
static const char *matrix_name(const char *test, const char *description) {
    static const char *const parts[] = {"Read1", "Read2", "Write1", "Write2"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (strstr(description, parts[i]))
            return intern_printf("%s_%s", test, text_slug(parts[i]));
    return test;
}

static const char *row_kind(const char *test, const char *description) {
    if (strstr(description, "All Gpus") || strstr(description, "All GPUs"))
        return "all GPUs";
    /* Some tests between the GPUs of several nodes call their rows CPUs. */
    if (strstr(description, "CPU(row") && !strstr(test, "device_to_device"))
        return "CPU";
    return strstr(description, "(row") ? "GPU" : NULL;
}

/* `description` is such as "memcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)". */
static void start_matrix(Matrix *matrix, const char *test, const char *description) {
    matrix->number++;
    matrix->test = matrix_name(test, description);
    matrix->rows = row_kind(test, description);
    matrix->is_latency = strstr(description, "(ns)") != NULL;
    if (strstr(description, "<->"))
        matrix->direction = BOTH_WAYS;
    else
        matrix->direction = strstr(description, "<-") ? COLUMN_TO_ROW : ROW_TO_COLUMN;
}

static void add_benchmark(const Matrix *matrix, const CollectiveLink *link, const char *from,
                          const char *to, long line) {
    Measurement measurement =
        measurement_new((Place){matrix->source->path, line}, HARNESS, NULL, matrix->test);
    measurement.name = link->row ? intern_printf("%s/%s/%s", link->test, link->row, link->column)
                                 : intern_printf("%s/%s", link->test, link->column);
    measurement.dimensions =
        dimensions_add(dimensions_add(NULL, "source", from), "destination", to);
    measurement.family = measurement.name; /* its numbers are no parameters */
    measurement.sample = matrix->is_latency ? link->latency_ns : link->bandwidth_gb_s;
    if (matrix->is_latency)
        measurement_convert_as(&measurement, "latency", "ns");
    else
        measurement_convert_as(&measurement, "bandwidth", "GB/s");
    measurement.better = matrix->is_latency ? LOWER : HIGHER;
    namesakes_rename(matrix->namesakes, &measurement, matrix->machine);
    measurement_add(matrix->source, matrix->records, &measurement);
}

/* A pair that was not measured is N/A, or 0 in some versions. */
static void add_cell(const Matrix *matrix, double row, double column, const char *cell, long line) {
    double value = cell ? number_parse(cell) : NAN;
    if (value == 0 || text_equal(cell, "N/A"))
        return;
    if (!(value > 0)) {
        source_skip_row(matrix->source, line, "bad-row", "%s has a cell that is not a measurement",
                        matrix->test);
        return;
    }
    CollectiveLink *link = dataset_append(matrix->records, &collective_links_schema);
    link->source = matrix->source->path;
    link->matrix = matrix->number;
    link->test = matrix->test;
    link->row = text_is_one_of(matrix->rows, "CPU|GPU")
                    ? intern_printf("%s %.0f", matrix->rows, row)
                    : matrix->rows;
    link->column = intern_printf("GPU %.0f", column);
    *(matrix->is_latency ? &link->latency_ns : &link->bandwidth_gb_s) = value;
    const char *other = link->row ? link->row : link->column;
    const char *from = matrix->direction == COLUMN_TO_ROW ? link->column : other;
    const char *to = matrix->direction == COLUMN_TO_ROW ? other : link->column;
    const char *arrow = matrix->direction == BOTH_WAYS ? "↔" : "→";
    link->link = link->row ? intern_printf("%s %s %s", from, arrow, to) : link->column;
    add_benchmark(matrix, link, from, to, line);
}

static void add_failure(const Matrix *matrix, const char *test, long line, const char *failure) {
    Measurement failed = measurement_new((Place){matrix->source->path, line}, HARNESS, NULL, test);
    failed.metric = strstr(test, "latency") ? "latency" : "bandwidth";
    failed.better = strstr(test, "latency") ? LOWER : HIGHER;
    failed.failure = failure;
    measurement_add(matrix->source, matrix->records, &failed);
}

static bool probe_json(Source *source) {
    return json_probe(source, "nvbandwidth") &&
           (json_probe(source, "testcases") ||
            (json_probe(source, "error") && json_probe(source, "git_version")));
}

static void add_rows(const Matrix *matrix, const Value *rows, size_t first, size_t count) {
    for (size_t row = 0; row < count; row++) {
        const Value *cells = value_at(rows, first + row);
        for (size_t column = 0; column < value_length(cells); column++)
            add_cell(matrix, (double)row, (double)column, value_text(value_at(cells, column)), 0);
    }
}

/* A bidirectional test between GPUs has three square matrices in one list of rows: each direction,
 * and then their total, which alone is described. */
static void add_matrices(Matrix *matrix, const char *test, const char *description,
                         const Value *rows) {
    size_t count = value_length(rows), first = 0;
    if (strstr(description, " Total ") && count == 3 * value_length(value_at(rows, 0))) {
        count /= 3;
        for (int part = 1; part <= 2; part++, first += count) {
            const char *name =
                intern_printf("%s_%s%d", test, strstr(test, "_write") ? "write" : "read", part);
            start_matrix(matrix, name, description);
            add_rows(matrix, rows, first, count);
        }
    }
    start_matrix(matrix, test, description);
    add_rows(matrix, rows, first, count);
}

static void read_test_case(Matrix *matrix, const Value *test_case) {
    const char *test = value_get_text(test_case, "name");
    const char *status = value_get_text(test_case, "status");
    const char *description = value_get_text(test_case, "bandwidth_description");
    const Value *rows = value_get(test_case, "bandwidth_matrix");
    if (text_equal(status, "Waived"))
        return;
    if (test && text_is_one_of(status, "Error|ERROR|Running|Not Found")) {
        add_failure(matrix, test, 0, intern_printf("its status is %s", status));
    } else if (!test || !description || !is_description(description) || !value_length(rows)) {
        source_skip_row(matrix->source, 0, "bad-row", "%s has no matrix in GB/s or ns",
                        test ? test : "a test");
    } else {
        add_matrices(matrix, test, description, rows);
    }
}

static void read_json(Source *source, Dataset *records) {
    g_autoptr(Value) document = json_read_document(source);
    const Value *test_cases = value_get(document, "nvbandwidth.testcases");
    g_autoptr(Namesakes) namesakes = namesakes_new();
    Matrix matrix = {.source = source, .records = records, .namesakes = namesakes, .machine = ""};
    for (size_t i = 0; i < value_length(test_cases); i++)
        read_test_case(&matrix, value_at(test_cases, i));
    /* The message itself can name the host. */
    const Value *last = value_at(test_cases, value_length(test_cases) - 1);
    if (value_get(document, "nvbandwidth.error") &&
        !text_is_one_of(value_get_text(last, "status"), "Running|Error"))
        run_failure_add(source, records, 0, HARNESS, NULL, "it reported an error");
}

typedef struct {
    Matrix matrix;
    const char *test; /* that is running; or NULL */
    long test_line;
    bool has_result; /* it has printed a matrix, or was waived */
    bool is_in_matrix;
    GArray *columns; /* their numbers; empty until the line that gives them */
    GString *previous_line;
} TextLog;

static bool probe_text(Source *source) {
    const char *running = strstr(source_head(source), "Running ");
    if (!running || (source_first_char(source) == '{' && source_head_has(source, "\\n")))
        return false;
    if (source_head_has(source, "nvbandwidth Version: ") && !is_prose_or_code(source))
        return true;
    return strstr(running, "GPU(column)") &&
           (strstr(running, "SUM ") || strstr(running, "(GB/s)\n"));
}

static void finish_test(const TextLog *log) {
    if (log->test && !log->has_result)
        add_failure(&log->matrix, log->test, log->test_line, "it started and printed no result");
}

static void read_matrix_line(TextLog *log, Words words) {
    Source *source = log->matrix.source;
    if (!log->columns->len) {
        for (size_t i = 0; i < words.count; i++)
            array_push(log->columns, &(double){number_parse(words.at[i])});
    } else if (source->line_is_open && printed_step(words.at[words.count - 1]) > 0.011) {
        source_skip_row(source, source->line, "bad-row", "the file ends within this row");
    } else if (words.count != log->columns->len + 1 || !text_is_digits(words.at[0])) {
        source_skip_row(source, source->line, "bad-row",
                        "this row does not have a number and %u cells", log->columns->len);
    } else {
        for (size_t i = 1; i < words.count; i++)
            add_cell(&log->matrix, number_parse(words.at[0]), doubles(log->columns)[i - 1],
                     words.at[i], source->line);
    }
}

/* Runs on other hosts or GPUs are no repeats. The host's name stands above the first GPU. */
static void read_machine(TextLog *log, const char *text) {
    if (g_str_has_prefix(text, "Device 0: "))
        log->matrix.machine = TEXT_KEY(log->previous_line->str, text);
    g_string_assign(log->previous_line, text);
}

static void read_text_line(TextLog *log, char *text) {
    remove_repeated_tags(text);
    read_machine(log, text);
    if (log->test && g_str_has_prefix(text, "Error: ")) { /* the next test may be waived */
        finish_test(log);
        log->test = NULL;
        return;
    }
    if (g_str_has_prefix(text, "ERROR: Testcase "))
        run_failure_add(log->matrix.source, log->matrix.records, log->matrix.source->line, HARNESS,
                        NULL, "it was asked for a test that it does not have");
    if (log->test && is_description(text)) {
        start_matrix(&log->matrix, log->test, text);
        g_array_set_size(log->columns, 0);
        log->has_result = log->is_in_matrix = true;
        return;
    }
    char *running = strstr(text, "Running ");
    bool is_waived = strstr(text, "Waived") != NULL, is_sum = strstr(text, "SUM ") != NULL;
    g_autoptr(GPtrArray) array = text_split_words(running ? running : text);
    Words words = words_of(array);
    if (running && words.count == 2 && text_glob("[a-z]*_*.", words.at[1])) {
        finish_test(log);
        log->test = intern_n(words.at[1], strlen(words.at[1]) - 1);
        log->test_line = log->matrix.source->line;
        log->has_result = log->is_in_matrix = false;
    } else if (is_sum || is_waived) {
        log->has_result |= is_waived;
        log->is_in_matrix = false;
    } else if (log->is_in_matrix && find_numeric_row(words).count) {
        read_matrix_line(log, find_numeric_row(words));
    }
}

static void read_text(Source *source, Dataset *records) {
    g_autoptr(GArray) columns = array_new(double);
    g_autoptr(Namesakes) namesakes = namesakes_new();
    g_autoptr(GString) previous_line = g_string_new(NULL);
    TextLog log = {
        .matrix = {.source = source, .records = records, .namesakes = namesakes, .machine = ""},
        .columns = columns,
        .previous_line = previous_line};
    source->keep_rows = true;
    for (char *text; (text = source_next_line(source));)
        read_text_line(&log, text);
    finish_test(&log);
    if (log.is_in_matrix && !source->partial)
        source_skip_row(source, source->line, "cut-short", "the file ends within a matrix");
}

const Reader nvbandwidth_json_reader = {
    .name = "nvbandwidth-json",
    .description = "nvbandwidth's JSON",
    .command = "nvbandwidth -j > FILE",
    .probe = probe_json,
    .read = read_json,
};

const Reader nvbandwidth_reader = {
    .name = "nvbandwidth",
    .description = "nvbandwidth's text",
    .command = "nvbandwidth > FILE",
    .probe = probe_text,
    .read = read_text,
    .anywhere = true,
};
