/* pytest-benchmark's JSON: --benchmark-json, or a saved run, which has no samples. */
#include "base/number.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/names.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"

static const MeasurePaths stats = {"time",
                                   "s",
                                   .samples = "data",
                                   .median = "median",
                                   .mean = "mean",
                                   .sd = "stddev",
                                   .count = "rounds",
                                   .low = "q1",
                                   .high = "q3"};

static const EnvironmentPaths machine_paths = {.cpu = "cpu.brand_raw|cpu.brand",
                                               .cores = "cpu.count",
                                               .runtime = "python_implementation",
                                               .version = "python_version"};

static bool probe(Source *source) {
    return (json_probe(source, "machine_info") && json_probe(source, "commit_info")) ||
           (json_probe(source, "benchmarks") && json_probe(source, "stats") &&
            (json_probe(source, "fullname") || json_probe(source, "rounds")));
}

static void read_benchmarks(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, "benchmarks");
    g_autoptr(Namesakes) namesakes = namesakes_new();
    while (json_items_next_parsed(items)) {
        const Value *benchmark = json_items_value(items);
        Measurement named =
            pytest_measurement(json_items_place(items), json_find_text(benchmark, "fullname|name"));
        namesakes_rename(namesakes, &named, NULL);
        if (value_flag(value_get(benchmark, "has_error")) == 1)
            named.failure = "it raised an exception";
        measure_add(source, records, &named, value_get(benchmark, "stats"), &stats);
    }
    measurements_date(records, value_get_text(json_items_members(items), "datetime"));
    const Value *info = value_get(json_items_members(items), "machine_info");
    Environment machine = environment_read(info, &machine_paths);
    machine.clock_mhz = round(json_find_number(info, "cpu.hz_advertised.0") / 1e6);
    environment_record(source, records, machine);
}

const Reader pytest_benchmark_reader = {"pytest-benchmark", "pytest-benchmark's JSON", probe,
                                        read_benchmarks, .command = "pytest --benchmark-json FILE"};
