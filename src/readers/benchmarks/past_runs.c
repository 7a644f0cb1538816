/* github-action-benchmark's data.js holds every run of every suite, as JSON behind an assignment. A
 * CSV of runs is left to the reader of tables. */
#include "readers/benchmarks/past_runs.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/dates.h"
#include "input/json.h"
#include "readers/benchmarks/names.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"
#include "readers/tables/tables.h"
#include "records/run_info.h"
#include "table/rows.h"

#include <string.h>

#define ASSIGNMENT "window.BENCHMARK_DATA"

enum { RUN_ID_LENGTH = 12 };

/* One entry of the file: a run of one suite. */
typedef struct {
    Source *source;
    Dataset *records;
    const char *suite, *tool, *run, *commit;
    double date;
    Namesakes *namesakes;
} Entry;

static const char *document_start(const Source *source) {
    const char *at = source_head(source);
    at += strspn(at, " \t\n");
    if (!g_str_has_prefix(at, ASSIGNMENT))
        return NULL;
    at += strlen(ASSIGNMENT);
    return at + strspn(at, " \t\n=");
}

static bool probe(Source *source) {
    return document_start(source) != NULL;
}

static const char *text_or_empty(const Value *map, const char *key) {
    const char *text = value_get_text(map, key);
    return text ? text : "";
}

/* "BenchmarkSum (example.org/pkg) - B/op", with "8 procs" in the extra text. */
static Measurement go_measurement(Place place, const char *written, const char *extra) {
    g_autofree char *name = g_strndup(written, strcspn(written, " "));
    const char *open = strstr(written, " ("), *close = open ? strchr(open, ')') : NULL;
    double procs = strstr(extra, " procs") ? number_after(extra, "times\n") : NAN;
    return measurement_new(place, "Go", close ? intern_n(open + 2, close - open - 2) : NULL,
                           has_value(procs) ? intern_printf("%s-%s", name, number_text(procs))
                                            : name);
}

/* `pkg.Class.method ( {"size":"10"} )`, with "threads: 4" in the extra text. */
static Measurement jmh_measurement_of(Place place, const char *written, const char *extra) {
    const char *open = strstr(written, " ( {");
    g_autoptr(Value) params = open ? json_tokener_parse(open + strlen(" ( ")) : NULL;
    return jmh_measurement(place, params ? intern_n(written, open - written) : written, params,
                           number_after(extra, "threads: "));
}

static Measurement named_measurement(const Entry *entry, const Value *bench) {
    Place place = {entry->source->path, 0};
    const char *name = text_or_empty(bench, "name"), *extra = text_or_empty(bench, "extra");
    if (text_equal(entry->tool, "go"))
        return go_measurement(place, name, extra);
    if (text_equal(entry->tool, "jmh"))
        return jmh_measurement_of(place, name, extra);
    if (text_equal(entry->tool, "pytest"))
        return pytest_measurement(place, name);
    return measurement_new(place, "github-action-benchmark", NULL, name);
}

/* "± 12", "+/- 12" or "±1.5%". */
static void set_range(Measurement *measurement, const char *range) {
    const char *digits = range + strcspn(range, "0123456789");
    double half = number_after(digits, "");
    if (strchr(digits, '%'))
        half *= fabs(measurement->mean) / 100;
    bool is_symmetric = g_str_has_prefix(range, "±") || g_str_has_prefix(range, "+/-");
    if (is_symmetric && digits[strcspn(digits, "mnuµs")] == '\0') {
        measurement->low = measurement->mean - half;
        measurement->high = measurement->mean + half;
    }
}

/* Google Benchmark's aggregates are listed as benchmarks of their own. False for one to omit. */
static bool take_aggregate(Measurement *measurement, GHashTable *names) {
    const char *suffix = strrchr(measurement->name, '_');
    if (suffix && text_is_one_of(suffix + 1, "BigO|RMS"))
        return false;
    const char *base = suffix ? intern_n(measurement->name, suffix - measurement->name) : NULL;
    if (!base || !g_hash_table_contains(names, intern_printf("%s_stddev", base)) ||
        !g_hash_table_contains(names, intern_printf("%s_mean", base)))
        return true;
    measurement->name = base;
    if (text_equal(suffix, "_median"))
        measurement->median = measurement->sample;
    else
        measurement->mean = measurement->sample;
    measurement->sample = NAN;
    bool has_median = g_hash_table_contains(names, intern_printf("%s_median", base));
    return text_equal(suffix, has_median ? "_median" : "_mean");
}

static void add(const Entry *entry, Measurement *measurement) {
    measurement->run = entry->run;
    measurement->commit = entry->commit;
    measurement->date = entry->date;
    measurement->spelled = entry->suite; /* until settle_suites */
    measurement_add(entry->source, entry->records, measurement);
}

/* The unit holds the rest of Go's line, "ns/op\t 16 B/op", which newer files also list apart. */
static void add_go(const Entry *entry, const Measurement *named, const Value *bench,
                   GHashTable *names) {
    const char *name = text_or_empty(bench, "name");
    g_autofree char *rest = g_strdup(text_or_empty(bench, "unit"));
    g_autoptr(GPtrArray) words = text_split_words(rest);
    if (words->len > 1 &&
        g_hash_table_contains(names, intern_printf("%s - %s", name, (char *)words->pdata[0])))
        return;
    for (unsigned i = 0; i < words->len; i += 2) {
        Measurement measurement = *named;
        measurement.sample =
            i ? number_parse(words->pdata[i - 1]) : value_get_number(bench, "value");
        go_convert(&measurement, words->pdata[i]);
        add(entry, &measurement);
    }
}

static void add_bench(const Entry *entry, const Value *bench, GHashTable *names) {
    Measurement measurement = named_measurement(entry, bench);
    double value = value_get_number(bench, "value");
    const char *unit = value_get_text(bench, "unit");
    if (text_equal(entry->tool, "go") && unit) {
        add_go(entry, &measurement, bench, names);
        return;
    }
    bool is_google = text_equal(entry->tool, "googlecpp");
    if (is_google) {
        measurement.sample = value;
        if (!take_aggregate(&measurement, names))
            return;
    } else if (text_equal(entry->tool, "pytest") && text_equal(unit, "iter/sec")) {
        measurement.mean = ratio(1, value);
        unit = "s";
    } else {
        measurement.mean = value;
        set_range(&measurement, text_or_empty(bench, "range"));
    }
    measurement_convert(&measurement, unit);
    if (text_is_one_of(entry->tool, "customBiggerIsBetter|customSmallerIsBetter"))
        measurement.better = text_equal(entry->tool, "customBiggerIsBetter") ? HIGHER : LOWER;
    if (!is_google)
        namesakes_rename(entry->namesakes, &measurement, NULL);
    add(entry, &measurement);
}

static void read_benches(Entry *entry, const Value *benches) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    entry->namesakes = namesakes;
    for (size_t i = 0; i < value_length(benches); i++)
        g_hash_table_add(names, (gpointer)text_or_empty(value_at(benches, i), "name"));
    for (size_t i = 0; i < value_length(benches); i++)
        add_bench(entry, value_at(benches, i), names);
}

/* A run is named for its commit, so that the suites of one commit make one run. */
static void read_suite(Source *source, Dataset *records, const char *suite, const Value *runs) {
    g_autoptr(Namesakes) reruns = namesakes_new();
    for (size_t i = 0; i < value_length(runs); i++) {
        const Value *run = value_at(runs, i);
        Entry entry = {source, records, suite, value_get_text(run, "tool")};
        entry.commit = value_get_text(run, "commit.id");
        entry.date = date_read(text_or_empty(run, "date"), DAY_FIRST);
        if (!has_value(entry.date))
            entry.date = date_read(text_or_empty(run, "commit.timestamp"), DAY_FIRST);
        if ((!entry.commit && !has_value(entry.date)) ||
            !value_is_list(value_get(run, "benches"))) {
            source_skip_row(source, 0, "bad-row",
                            "entry %zu of %s lacks its benches, or both commit and date", i + 1,
                            text_shorten(suite, 80));
            continue;
        }
        entry.run = entry.commit ? intern_printf("%.*s", RUN_ID_LENGTH, entry.commit)
                                 : number_text(entry.date);
        /* Jobs that measured different things are no attempts of each other. */
        const char *first_name = value_get_text(value_at(value_get(run, "benches"), 0), "name");
        unsigned attempt = namesakes_number(reruns, TEXT_KEY(entry.run, first_name), NULL);
        if (attempt > 1)
            entry.run = intern_printf("%s-%u", entry.run, attempt);
        read_benches(&entry, value_get(run, "benches"));
    }
}

/* A harness's own files do not know the action's suite, so it joins only the names that several
 * suites have; but those in every run, even one to which a single suite reported. */
static void settle_suites(const Rows *read) {
    g_autoptr(GPtrArray) groups = rows_group(read, "suite name metric");
    for (unsigned i = 0; i < groups->len; i++) {
        const Rows *namesakes = groups->pdata[i];
        g_autoptr(GPtrArray) suites = rows_distinct(namesakes, "spelled");
        ROWS_FOREACH (Measurement, measurement, namesakes) {
            if (suites->len > 1) {
                measurement->suite_counts = 1;
                measurement->suite =
                    measurement->suite
                        ? intern_printf("%s, %s", measurement->spelled, measurement->suite)
                        : measurement->spelled;
            }
            measurement->spelled = NULL;
        }
    }
}

/* A fork's file has the fork as repoUrl, and each commit's own address beside it. */
static const char *commit_url_of(const Value *data) {
    const char *repository = web_address(value_get_text(data, "repoUrl"));
    const char *url = repository ? intern_printf("%s/commit/", repository) : NULL;
    json_object_object_foreach (value_get(data, "entries"), suite, runs) {
        const Value *commit = value_get(value_at(runs, value_length(runs) - 1), "commit");
        const char *own = web_address(value_get_text(commit, "url"));
        const char *id = value_get_text(commit, "id");
        if (suite && own && id && g_str_has_suffix(own, intern_printf("/%s", id)))
            url = intern_n(own, strlen(own) - strlen(id));
    }
    return url;
}

bool past_runs_probe(Source *source) {
    return probe(source) || table_probe_runs(source);
}

const char *past_runs_read(Source *source, Dataset *records) {
    if (!probe(source)) {
        table_read_runs(source, records);
        return NULL;
    }
    source_start_at(source, document_start(source));
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    Value *entries = json_items_next(items) ? value_get(json_items_value(items), "entries") : NULL;
    if (!value_is_map(entries)) {
        if (!source->failed)
            source_error(source, 1, "no-rows", "the data has no 'entries'");
        return NULL;
    }
    g_autoptr(Dataset) read = dataset_new();
    json_object_object_foreach (entries, suite, runs) {
        read_suite(source, read, intern(suite), runs);
    }
    g_autoptr(Rows) rows = rows_in(read, &measurements_schema);
    settle_suites(rows);
    dataset_absorb(records, read);
    return commit_url_of(json_items_value(items));
}

static void pass_over(Source *source, Dataset *records) {
    source->passed = SEVERAL_RUNS;
}

const Reader action_data_reader = {"github-action-benchmark",
                                   "github-action-benchmark's data.js, for 'history import'", probe,
                                   pass_over, .reads_code = true};
