/* pytest-benchmark's JSON: --benchmark-json, or a saved run, which has no samples. */
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/names.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

static bool probe(Source *source) {
    return (json_probe(source, "machine_info") && json_probe(source, "commit_info")) ||
           (json_probe(source, "benchmarks") && json_probe(source, "stats") &&
            (json_probe(source, "fullname") || json_probe(source, "rounds")));
}

static Measurement measurement_of(Source *source, Place place, const Value *benchmark) {
    const char *node_id = value_get_text(benchmark, "fullname");
    Measurement time =
        pytest_measurement(place, node_id ? node_id : value_get_text(benchmark, "name"));
    const Value *stats = value_get(benchmark, "stats");
    time.median = value_get_number(stats, "median");
    time.mean = value_get_number(stats, "mean");
    time.sd = value_get_number(stats, "stddev");
    time.count = value_get_number(stats, "rounds");
    time.low = value_get_number(stats, "q1");
    time.high = value_get_number(stats, "q3");
    time.samples = samples_of_list(source, &time, value_get(stats, "data"));
    if (value_flag(value_get(benchmark, "has_error")) == 1)
        time.failure = "it raised an exception";
    measurement_convert(&time, "s");
    return time;
}

static void read_benchmarks(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, "benchmarks");
    g_autoptr(Namesakes) namesakes = namesakes_new();
    while (json_items_next_parsed(items)) {
        Measurement time = measurement_of(source, json_items_place(items), json_items_value(items));
        namesakes_rename(namesakes, &time, NULL);
        measurement_add(source, records, &time);
    }
    measurements_date(records, value_get_text(json_items_members(items), "datetime"));
    environment_record(source, records,
                       pytest_environment(value_get(json_items_members(items), "machine_info")));
}

const Reader pytest_benchmark_reader = {"pytest-benchmark", "pytest-benchmark's JSON", probe,
                                        read_benchmarks, .command = "pytest --benchmark-json FILE"};
