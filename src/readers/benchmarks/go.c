/* The text of `go test -bench`: a line a sample, among other output; or its events under -json. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/names.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/parameters.h"
#include "readers/reader.h"
#include "records/dimensions.h"
#include "table/rows.h"

#include <string.h>

#define FAILED "--- FAIL: "
#define SKIPPED "--- SKIP: "
#define RUNNING_FRAME "testing.(*B).runN(" /* in the stack of a benchmark that panicked */

enum { PROBED_LENGTH = 1024 };

typedef struct {
    Source *source;
    Dataset *records;
    Namesakes *namesakes;
    Dataset *package;   /* the records since the last package ended */
    GHashTable *better; /* by unit, from `Unit` lines */
    GHashTable *units;  /* seen on whole lines */
    const char *suite;
    const char *system[3];     /* goos, goarch and cpu: samples from different ones stay apart */
    const char *procs;         /* the "-8" of the latest result */
    GHashTable *all_procs;     /* each that a line of results has begun with */
    const char *running;       /* a benchmark whose name has been printed, but not its result */
    long running_line;         /* 0 if that name was only announced, as -v does */
    const char *configuration; /* the other "key: value" lines in force, as dimensions */
    const char *panic;         /* its message, until the stack shows the benchmark */
    const char *failed;        /* the latest to fail in this package */
} Reading;

static bool is_name(const char *word) {
    return g_str_has_prefix(word, "Benchmark") && !g_ascii_islower(word[strlen("Benchmark")]);
}

/* Whether the words from `first` on open as "1000 12.5 unit". */
static bool has_result(const GPtrArray *words, unsigned first) {
    if (words->len < first + 3)
        return false;
    char **word = (char **)words->pdata + first;
    return text_is_digits(word[0]) && has_value(number_parse(word[1])) &&
           !has_value(number_parse(word[2]));
}

static bool opens_line(const char *head, const char *at) {
    const char *before = at;
    while (before > head && at - before < 16 && strchr(" \t", before[-1]))
        before--;
    return before == head || before[-1] == '\n';
}

static bool has_events(const Source *source) {
    return json_probe(source, "Action") && json_probe(source, "Output");
}

static bool probe(Source *source) {
    const char *head = source_head(source);
    if (has_events(source))
        return (source_head_has(source, "\"Benchmark") && source_head_has(source, "\"goarch: ")) ||
               source_head_has(source, FAILED "Benchmark") ||
               source_head_has(source, RUNNING_FRAME);
    if (!may_hold_console_output(source))
        return false;
    for (const char *at = head; (at = strstr(at, "Benchmark")); at++) {
        if (!is_name(at) || !opens_line(head, at))
            continue;
        g_autofree char *line = g_strndup(at, MIN(strcspn(at, "\n"), PROBED_LENGTH));
        g_autoptr(GPtrArray) words = text_split_words(line);
        if (has_result(words, 1) && strchr(words->pdata[3], '/'))
            return true;
    }
    return source_first_char(source) != '{' &&
           (source_head_has(source, FAILED "Benchmark") ||
            source_head_has(source, "\n" RUNNING_FRAME) ||
            (source_head_has(source, "\ngoarch: ") && source_head_has(source, "\nBenchmark")));
}

static Measurement measurement_of(Reading *reading, const char *name) {
    Measurement measurement =
        measurement_new(source_place(reading->source), "Go", reading->suite, name);
    const char *identity =
        TEXT_KEY(name, reading->system[0], reading->system[1], reading->system[2]);
    measurement.metric = "any";
    measurement.family = ""; /* until finish_records */
    measurement.dimensions = reading->configuration;
    namesakes_rename(reading->namesakes, &measurement, identity);
    return measurement;
}

static const char *procs_of(const char *name) {
    const char *dash = strrchr(name, '-');
    return dash && text_is_digits(dash + 1) ? intern(dash) : "";
}

static void add_result(Reading *reading, const char *name, const GPtrArray *words, unsigned first) {
    Source *source = reading->source;
    const char *last = words->pdata[words->len - 1];
    bool may_be_cut = source->line_is_open && !g_hash_table_contains(reading->units, last) &&
                      !text_is_one_of(last, "ns/op|MB/s|B/op|allocs/op");
    reading->running = NULL;
    if (words->len < first + 3 || (words->len - first) % 2 == 0 || may_be_cut) {
        source_skip_row(source, source->line, source->line_is_open ? "cut-short" : "bad-row",
                        "this line does not give each value with its unit");
        return;
    }
    reading->procs = procs_of(name);
    Measurement named = measurement_of(reading, name);
    for (unsigned i = first + 1; i < words->len; i += 2) {
        Measurement measurement = named;
        measurement.sample = number_parse(words->pdata[i]);
        measurement.spelled = intern(words->pdata[i + 1]); /* until finish_records */
        go_convert(&measurement, measurement.spelled);
        g_hash_table_add(reading->units, (gpointer)measurement.spelled);
        measurement_add(source, reading->package, &measurement);
    }
}

/* Go reports a failure again for each parent. */
static void add_failure(Reading *reading, const char *name, const char *reason) {
    const char *child = reading->failed;
    reading->running = NULL;
    if (child && g_str_has_prefix(child, name) && child[strlen(name)] == '/')
        return;
    reading->failed = intern(name);
    Measurement measurement = measurement_of(reading, name);
    measurement.failure = reason;
    go_convert(&measurement, "ns/op");
    measurement_add(reading->source, reading->package, &measurement);
}

static void abandon_running(Reading *reading) {
    if (reading->running && reading->running_line)
        source_skip_row(reading->source, reading->running_line, "bad-row", "%s has no result",
                        text_shorten(reading->running, 80));
    reading->running = NULL;
}

/* Before version 1.9, only the closing line names the package. */
static void end_package(Reading *reading, const char *name) {
    abandon_running(reading);
    TABLE_FOREACH (Measurement, measurement, dataset_table(reading->package, &measurements_schema))
        if (!measurement->suite && name && *name != '_')
            measurement->suite = intern(name);
    dataset_absorb(reading->records, reading->package);
    dataset_free(reading->package);
    reading->package = dataset_new();
    reading->suite = reading->failed = reading->panic = NULL;
}

static void read_closing(Reading *reading, const GPtrArray *words) {
    if (text_equal(words->pdata[0], "FAIL") && reading->running)
        add_failure(reading, reading->running, "it did not finish");
    if (text_equal(words->pdata[0], "FAIL") && !reading->failed)
        run_failure_add(reading->source, reading->package, reading->source->line, "Go",
                        reading->suite, "a package did not build, failed a test or exited early");
    end_package(reading, words->pdata[1]);
}

/* Go's format makes any line "key: value" with a lower-case key a setting of the later results.
 * Some keys are surely a program's messages. */
static bool read_configuration(Reading *reading, const char *line) {
    static const char *const system_keys[] = {"goos", "goarch", "cpu"};
    size_t length = strspn(line, G_CSET_a_2_z G_CSET_DIGITS "-_");
    if (!g_ascii_islower(*line) || line[length] != ':' || !strchr(" \t", line[length + 1]))
        return false;
    const char *key = intern_n(line, length), *value = line + length + 1;
    value += strspn(value, " \t");
    for (size_t i = 0; i < G_N_ELEMENTS(system_keys); i++)
        if (text_equal(key, system_keys[i]))
            reading->system[i] = intern(line);
    if (text_equal(key, "cpu"))
        environment_record(reading->source, reading->records,
                           (Environment){.cpu = value, .load = NAN});
    else if (text_equal(key, "pkg"))
        reading->suite = intern(value);
    else if (text_equal(key, "panic"))
        reading->panic = mask_command(intern(line));
    else if (!text_is_one_of(key, "goos|goarch|go|ok|error|warning|note|info|debug|signal|"
                                  "runtime|testing|coverage|time|date|elapsed|seed|runstamp"))
        reading->configuration =
            dimensions_add(dimensions_without(reading->configuration, key), key, mask_paths(value));
    return true;
}

/* A frame of a panic's stack, such as "example.org/p.BenchmarkSum.func1(0xc000100000)". */
static void read_frame(Reading *reading, const char *line) {
    const char *dot = g_ascii_isspace(*line) ? NULL : strstr(line, ".Benchmark");
    if (!dot || !is_name(dot + 1))
        return;
    const char *function = intern_n(dot + 1, strcspn(dot + 1, ".( "));
    bool is_running = reading->running && g_str_has_prefix(reading->running, function);
    if (!reading->failed || !g_str_has_prefix(reading->failed, function))
        add_failure(reading, is_running ? reading->running : function, reading->panic);
    reading->panic = NULL;
}

static void read_unit(Reading *reading, const GPtrArray *words) {
    for (unsigned i = 2; i < words->len; i++)
        if (text_is_one_of(words->pdata[i], "better=lower|better=higher"))
            g_hash_table_insert(reading->better, (gpointer)intern(words->pdata[1]),
                                (gpointer)intern((char *)words->pdata[i] + strlen("better=")));
}

/* What a benchmark prints falls between its name and its result. */
static void read_named(Reading *reading, const GPtrArray *words, bool has_tab) {
    const char *name = words->pdata[0];
    abandon_running(reading);
    if (words->len > 1 && text_is_digits(words->pdata[1]) &&
        (has_result(words, 1) || g_str_has_suffix(words->pdata[words->len - 1], "/op"))) {
        add_result(reading, name, words, 1);
    } else if (has_tab || words->len == 1 || text_is_digits(words->pdata[1])) {
        reading->running = intern(name);
        reading->running_line = has_tab || words->len > 1 ? reading->source->line : 0;
    }
}

/* Whether "1000 12.5 ns/op" stands anywhere among the words. */
static bool holds_time(const GPtrArray *words) {
    for (unsigned i = 0; i + 2 < words->len; i++)
        if (text_equal(words->pdata[i + 2], "ns/op") && has_result(words, i))
            return true;
    return false;
}

static void read_line(Reading *reading, char *line) {
    bool has_tab = strchr(line, '\t') != NULL;
    g_strchomp(line);
    if (!strstr(line, " ns/op") && read_configuration(reading, line))
        return;
    if (g_str_has_prefix(line, "fatal error: ")) /* a deadlock, or no more memory */
        reading->panic = mask_command(intern(line));
    if (reading->panic)
        read_frame(reading, line);
    char *failed = strstr(line, FAILED "Benchmark");
    const char *skipped = strstr(line, SKIPPED "Benchmark");
    if (skipped) {
        note_skipped(reading->source, reading->source->line, skipped + strlen(SKIPPED));
        reading->running = NULL;
        return;
    }
    g_autoptr(GPtrArray) words = text_split_words(failed ? failed + strlen(FAILED) : line);
    const char *first = words->len ? words->pdata[0] : "";
    if (is_name(first) && *procs_of(first) && (has_tab || has_result(words, 1)))
        g_hash_table_add(reading->all_procs, (gpointer)procs_of(first));
    if (failed)
        add_failure(reading, first, "it reported a failure");
    else if (is_name(first))
        read_named(reading, words, has_tab);
    else if (reading->running && has_result(words, 0) && strchr(words->pdata[2], '/'))
        add_result(reading, reading->running, words, 0);
    else if (text_equal(first, "Unit"))
        read_unit(reading, words);
    else if (text_is_one_of(first, "ok|FAIL") && words->len >= 3 && first == line &&
             (g_ascii_isdigit(*(char *)words->pdata[2]) || strchr("([", *(char *)words->pdata[2])))
        read_closing(reading, words);
    else if (holds_time(words))
        source_skip_row(reading->source, reading->source->line, "bad-row",
                        "this line has a result but does not start with a benchmark's name");
}

/* Whether one benchmark's records differ in a setting, or only some have it. */
static bool varies(const TypedColumn *setting) {
    for (size_t row = 1; row < setting->length; row++)
        if (typed_code(setting, row) != typed_code(setting, 0))
            return true;
    return false;
}

/* The name's own parameters, its "-8", and then the settings that tell its results apart. */
static void give_dimensions(const Rows *records) {
    g_autoptr(TypedTable) settings = dimensions_of_rows(records);
    g_autoptr(GPtrArray) varying = g_ptr_array_new();
    TYPED_FOREACH (setting, settings)
        if (varies(setting))
            g_ptr_array_add(varying, setting);
    Measurement named = *(const Measurement *)rows_at(records, 0);
    const char *name = named.name, *procs = procs_of(name);
    named.name = intern_n(name, strlen(name) - strlen(procs));
    named.dimensions = NULL;
    parameters_find(&named, true);
    if (*procs) {
        named.family = intern_printf("%s-" PARAMETER_MARK, named.family);
        named.dimensions = dimensions_add(named.dimensions, "procs", procs + 1);
    }
    for (size_t row = 0; row < rows_length(records); row++) {
        Measurement *measurement = rows_at(records, row);
        measurement->family = named.family;
        measurement->dimensions = named.dimensions;
        for (unsigned i = 0; i < varying->len; i++) {
            const TypedColumn *setting = varying->pdata[i];
            parameters_append(measurement, setting->about.id, typed_written(setting, row));
        }
    }
}

/* A `Unit` line holds for the whole file. A failure in the first call lacks its "-8". */
static void finish_records(const Reading *reading) {
    TABLE_FOREACH (Measurement, measurement,
                   dataset_table(reading->records, &measurements_schema)) {
        const char *better = measurement->spelled
                                 ? g_hash_table_lookup(reading->better, measurement->spelled)
                                 : NULL;
        measurement->better = better ? better : measurement->better;
        measurement->spelled = NULL;
        if (measurement->failure && is_name(measurement->name) &&
            !g_hash_table_contains(reading->all_procs, procs_of(measurement->name)))
            measurement->name = intern_printf("%s%s", measurement->name, reading->procs);
    }
    g_autoptr(Rows) all = rows_in(reading->records, &measurements_schema);
    g_autoptr(GPtrArray) benchmarks = rows_group(all, "suite name");
    for (unsigned i = 0; i < benchmarks->len; i++)
        give_dimensions(benchmarks->pdata[i]);
}

static void free_string(gpointer text) {
    g_string_free(text, TRUE);
}

/* An event holds a piece of a package's output, which may end within a line. */
static void read_events(Reading *reading) {
    Source *source = reading->source;
    g_autoptr(GHashTable) unfinished = g_hash_table_new_full(NULL, NULL, NULL, free_string);
    source->keep_rows = true;
    for (const char *line; (line = source_next_line(source));) {
        g_autoptr(Value) event = json_tokener_parse(line);
        const char *package = value_get_text(event, "Package");
        const char *output = json_object_get_string(value_get(event, "Output"));
        if (!event && *line == '{')
            source_error(source, source->line, "json-syntax", "this line is %s",
                         source->line_is_open ? "cut short" : "not valid JSON");
        if (!output)
            continue;
        if (!g_hash_table_contains(unfinished, package))
            g_hash_table_insert(unfinished, (gpointer)package, g_string_new(NULL));
        GString *text = g_string_append(g_hash_table_lookup(unfinished, package), output);
        for (char *end; (end = strchr(text->str, '\n'));) {
            *end = '\0';
            reading->suite = package;
            read_line(reading, text->str);
            g_string_erase(text, 0, end + 1 - text->str);
        }
    }
}

static void read_text(Source *source, Dataset *records) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    g_autoptr(GHashTable) better = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) units = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) all_procs = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {source,
                       records,
                       namesakes,
                       dataset_new(),
                       better,
                       units,
                       .system = {"", "", ""},
                       .procs = "",
                       .all_procs = all_procs};
    if (has_events(source))
        read_events(&reading);
    else
        for (char *line; (line = source_next_line(source));)
            read_line(&reading, line);
    if (reading.running && (reading.panic || reading.running_line))
        add_failure(&reading, reading.running, reading.panic ? reading.panic : "it did not finish");
    end_package(&reading, NULL);
    dataset_free(reading.package);
    finish_records(&reading);
    drop_metrics_of_failures(records);
    parameters_shorten_keys(records);
}

const Reader go_bench_reader = {
    "go-bench",       "The output of 'go test -bench', with or without -json", probe, read_text,
    .anywhere = true, .command = "go test -bench . -count 10 > FILE"};
