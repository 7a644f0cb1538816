/* The text of `go test -bench`: a line a sample, among other output. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/benchmarks/names.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"

#include <string.h>

#define FAILED "--- FAIL: "

enum { PROBED_LENGTH = 1024 };

typedef struct {
    Source *source;
    Dataset *records;
    Namesakes *namesakes;
    Dataset *package;   /* the records since the last package ended */
    GHashTable *better; /* by unit, from `Unit` lines */
    GHashTable *units;  /* seen on whole lines */
    const char *suite;
    const char *system[3]; /* goos, goarch and cpu: samples from different ones stay apart */
    const char *procs;     /* the "-8" of the latest result */
    const char *running;   /* a benchmark whose name has been printed, but not its result */
    long running_line;     /* 0 if that name was only announced, as -v does */
    const char *failed;    /* the latest to fail in this package */
} Reading;

static bool is_name(const char *word) {
    return g_str_has_prefix(word, "Benchmark") && !g_ascii_islower(word[strlen("Benchmark")]);
}

/* Whether the words from `first` on open as "1000 12.5 unit". */
static bool has_result(const GPtrArray *words, unsigned first) {
    char **word = (char **)words->pdata + first;
    return words->len >= first + 3 && text_is_digits(word[0]) && has_value(number_parse(word[1])) &&
           !has_value(number_parse(word[2]));
}

static bool opens_line(const char *head, const char *at) {
    const char *before = at;
    while (before > head && at - before < 16 && strchr(" \t", before[-1]))
        before--;
    return before == head || before[-1] == '\n';
}

static bool probe(Source *source) {
    const char *head = source_head(source);
    if (is_prose_or_code(source))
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
            (source_head_has(source, "\ngoarch: ") && source_head_has(source, "\nBenchmark")));
}

static Measurement measurement_of(Reading *reading, const char *name) {
    Measurement measurement =
        measurement_new(source_place(reading->source), "Go", reading->suite, name);
    g_autofree char *identity =
        g_strjoin("\n", name, reading->system[0], reading->system[1], reading->system[2], NULL);
    measurement.metric = "any";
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
    reading->suite = reading->failed = NULL;
}

static void read_closing(Reading *reading, const GPtrArray *words) {
    if (text_equal(words->pdata[0], "FAIL") && reading->running)
        add_failure(reading, reading->running, "it did not finish");
    if (text_equal(words->pdata[0], "FAIL") && !reading->failed)
        diag_warn(reading->source->diagnostics, "package-failed", source_place(reading->source),
                  "a package failed, so some of its benchmarks may not have run");
    end_package(reading, words->pdata[1]);
}

static bool read_configuration(Reading *reading, const char *line) {
    static const char *const keys[] = {"goos: ", "goarch: ", "cpu: "};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_str_has_prefix(line, keys[i]))
            reading->system[i] = intern(line);
    if (!g_str_has_prefix(line, "pkg:"))
        return false;
    const char *name = line + strlen("pkg:");
    reading->suite = intern(name + strspn(name, " \t"));
    return true;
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

static void read_line(Reading *reading, char *line) {
    bool has_tab = strchr(line, '\t') != NULL;
    if (read_configuration(reading, g_strchomp(line)))
        return;
    char *failed = strstr(line, FAILED "Benchmark");
    if (strstr(line, "--- SKIP: Benchmark")) {
        reading->running = NULL;
        return;
    }
    g_autoptr(GPtrArray) words = text_split_words(failed ? failed + strlen(FAILED) : line);
    const char *first = words->len ? words->pdata[0] : "";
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
        if (measurement->failure && !*procs_of(measurement->name))
            measurement->name = intern_printf("%s%s", measurement->name, reading->procs);
    }
}

static void read_text(Source *source, Dataset *records) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    g_autoptr(GHashTable) better = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) units = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {
        source,     records, namesakes, dataset_new(), better, units, .system = {"", "", ""},
        .procs = ""};
    for (char *line; (line = source_next_line(source));)
        read_line(&reading, line);
    end_package(&reading, NULL);
    dataset_free(reading.package);
    finish_records(&reading);
}

const Reader go_bench_reader = {"go-bench", "The output of 'go test -bench'", probe, read_text,
                                .anywhere = true};
