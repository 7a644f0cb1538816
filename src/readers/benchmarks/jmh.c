/* JMH's JSON, its CSV and the table that closes its console. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/jmh_rows.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/names.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"
#include "table/rows.h"

#include <string.h>

static const EnvironmentPaths vm_paths = {.runtime = "vmName", .version = "jdkVersion"};

static bool probe(Source *source) {
    return json_probe(source, "primaryMetric") || json_probe(source, "jmhVersion");
}

/* Of [[value, count], …], which JMH writes in ascending order. */
static double histogram_median(const Value *bins) {
    double total = 0, passed = 0;
    for (size_t i = 0; i < value_length(bins); i++)
        total += value_number(value_at(value_at(bins, i), 1));
    for (size_t i = 0; i < value_length(bins); i++) {
        passed += value_number(value_at(value_at(bins, i), 1));
        if (2 * passed >= total)
            return value_number(value_at(value_at(bins, i), 0));
    }
    return NAN;
}

/* The sample mode times millions of calls; as in the other modes, an iteration is one sample. */
static const Samples *iteration_medians(const Value *forks) {
    g_autoptr(GArray) medians = array_new(double);
    for (size_t fork = 0; fork < value_length(forks); fork++)
        for (size_t i = 0; i < value_length(value_at(forks, fork)); i++)
            array_push(medians, &(double){histogram_median(value_at(value_at(forks, fork), i))});
    return samples_new(doubles(medians), medians->len);
}

static Measurement score_of(Source *source, const Measurement *named, const Value *metric) {
    Measurement score = measure_read(source, named, metric,
                                     &(MeasurePaths){.samples = "rawData",
                                                     .median = "scorePercentiles.50.0",
                                                     .mean = "score",
                                                     .low = "scoreConfidence.0",
                                                     .high = "scoreConfidence.1"});
    if (!score.samples)
        score.samples = iteration_medians(value_get(metric, "rawDataHistogram"));
    measurement_convert(&score, value_get_text(metric, "scoreUnit"));
    return score;
}

/* A profiler's rates rise with speed, so of these only allocation for each call has a direction. */
static void add_secondary(Source *source, Dataset *records, const Measurement *named,
                          Value *metrics) {
    if (!value_is_map(metrics))
        return;
    json_object_object_foreach (metrics, key, metric) {
        if (!has_value(value_get_number(metric, "score")))
            continue;
        Measurement other = score_of(source, named, metric);
        other.metric = counter_metric(g_str_has_prefix(key, "·") ? key + strlen("·") : key);
        other.better = text_equal(other.metric, "gc.alloc.rate.norm") ? LOWER : NULL;
        measurement_add(source, records, &other);
    }
}

typedef struct {
    Source *source;
    Dataset *records;
    Namesakes *namesakes;
    double form;
    const char *latest; /* the name of the result to which a row of secondary metrics belongs */
} Reading;

static Measurement measurement_of(Place place, const Value *result) {
    Measurement named =
        jmh_measurement(place, value_get_text(result, "benchmark"), value_get(result, "params"),
                        value_get_number(result, "threads"));
    const char *mode = value_get_text(result, "mode");
    if (named.name && text_is_one_of(mode, "ss|sample"))
        named.name = intern_printf("%s (%s)", named.name,
                                   text_equal(mode, "ss") ? "single shot" : "sampled");
    return named;
}

static void add_result(Place place, const Value *result, void *data) {
    Reading *reading = data;
    Measurement named = measurement_of(place, result);
    named.form = reading->form;
    if (value_get(result, "primaryMetric") || !has_value(reading->form)) {
        Measurement primary = score_of(reading->source, &named, value_get(result, "primaryMetric"));
        primary.count = value_get_number(result, SAMPLE_COUNT);
        namesakes_rename(reading->namesakes, &primary, NULL);
        measurement_add(reading->source, reading->records, &primary);
        reading->latest = primary.name;
    }
    if (named.name && reading->latest && g_str_has_prefix(reading->latest, named.name)) {
        named.name = reading->latest;
        add_secondary(reading->source, reading->records, &named,
                      value_get(result, "secondaryMetrics"));
    }
}

static void read_json(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    g_autoptr(Namesakes) namesakes = namesakes_new();
    Reading reading = {source, records, namesakes, .form = NAN};
    while (json_items_next_parsed(items)) {
        add_result(json_items_place(items), json_items_value(items), &reading);
        environment_record(source, records, environment_read(json_items_value(items), &vm_paths));
    }
}

static void read_csv(Source *source, Dataset *records) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    jmh_csv_read(source, add_result, &(Reading){source, records, namesakes, .form = FORM_CSV});
}

/* The table shortens packages, "org.demo" to "o.d", and leaves out what they all start with. */
static bool may_be_package(const char *shown, const char *package) {
    g_auto(GStrv) shown_parts = g_strsplit(shown ? shown : "", ".", -1);
    g_auto(GStrv) parts = g_strsplit(package ? package : "", ".", -1);
    unsigned shown_count = g_strv_length(shown_parts), count = g_strv_length(parts);
    for (unsigned i = 1; i <= shown_count; i++)
        if (i > count || !g_str_has_prefix(parts[count - i], shown_parts[shown_count - i]))
            return false;
    return true;
}

/* One that failed in a late iteration or fork has a row in the table, and takes that row's suite.
 */
static void add_failures(Source *source, const Value *failures, Dataset *records) {
    g_autoptr(Rows) rows = rows_in(records, &measurements_schema);
    g_autoptr(GPtrArray) groups = rows_group(rows, "name");
    g_autoptr(GHashTable) by_name = groups_by_text(groups, "name");
    g_autoptr(Dataset) failed = dataset_new();
    for (size_t i = 0; i < value_length(failures); i++) {
        const Value *result = value_at(failures, i);
        Measurement failure =
            measurement_of((Place){source->path, (long)value_get_number(result, "line")}, result);
        failure.form = FORM_CONSOLE;
        failure.failure = value_get_text(result, JMH_FAILURE);
        measurement_convert(&failure, value_get_text(result, "primaryMetric.scoreUnit"));
        const Rows *namesakes = g_hash_table_lookup(by_name, failure.name);
        for (size_t k = 0; namesakes && k < rows_length(namesakes); k++) {
            const Measurement *row = rows_at(namesakes, k);
            if (may_be_package(row->suite, failure.suite)) {
                failure.suite = row->suite;
                break;
            }
        }
        measurement_add(source, failed, &failure);
    }
    dataset_absorb(records, failed);
}

/* "# VM version: JDK 17.0.1, OpenJDK 64-Bit Server VM, 17.0.1+12". */
static Environment printed_environment(const Source *source) {
    const char *line = text_after(head_line_with(source, "# VM version: JDK "), "JDK ");
    g_auto(GStrv) parts = g_strsplit(line ? line : "", ", ", 3);
    Environment environment = NO_ENVIRONMENT;
    if (g_strv_length(parts) >= 2)
        environment.compiler = intern_printf("%s %s", parts[1], parts[0]);
    return environment;
}

static void read_text(Source *source, Dataset *records) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    environment_record(source, records, printed_environment(source));
    g_autoptr(Value) failures = jmh_find_failures(source);
    jmh_text_read(source, add_result, &(Reading){source, records, namesakes, .form = FORM_CONSOLE});
    add_failures(source, failures, records);
}

const Reader jmh_reader = {"jmh", "JMH's JSON", probe, read_json,
                           .command = "java -jar benchmarks.jar -rf json -rff FILE"};
const Reader jmh_csv_reader = {"jmh-csv", "JMH's CSV", jmh_csv_probe, read_csv,
                               .command = "java -jar benchmarks.jar -rf csv -rff FILE"};
const Reader jmh_text_reader = {"jmh-text",       "JMH's console, for its closing table",
                                jmh_text_probe,   read_text,
                                .anywhere = true, .command = "java -jar benchmarks.jar > FILE"};
