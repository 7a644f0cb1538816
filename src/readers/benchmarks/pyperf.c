/* pyperf's JSON. A calibration run has no values. */
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"

static bool probe(Source *source) {
    return json_probe(source, "benchmarks") && json_probe(source, "runs") &&
           json_probe(source, "metadata") &&
           (json_probe(source, "warmups") || json_probe(source, "values"));
}

static const EnvironmentPaths machine_paths = {.cpu = "cpu_model_name",
                                               .cores = "cpu_count",
                                               .load = "load_avg_1min",
                                               .runtime = "python_implementation",
                                               .version = "python_version"};

/* pyperf writes a key once for the file if all benchmarks agree, and likewise for their runs. */
static Value *metadata_of(const Value *benchmark, const Value *file) {
    Value *const levels[] = {value_get(file, "metadata"), value_get(benchmark, "metadata"),
                             json_find(benchmark, "runs.0.metadata")};
    Value *metadata = json_object_new_object();
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (!value_is_map(levels[i]))
            continue;
        json_object_object_foreach (levels[i], key, member)
            value_set(metadata, key, json_object_get(member));
    }
    return metadata;
}

static Environment machine_of(const Value *metadata) {
    Environment machine = environment_read(metadata, &machine_paths);
    const char *flags = value_get_text(metadata, "python_cflags");
    if (text_after(flags, "-DNDEBUG"))
        machine.build = "release";
    else if (text_after(flags, "-Og") || text_after(flags, "-O0"))
        machine.build = "debug";
    return machine;
}

static void add_benchmark(Source *source, const Value *benchmark, const Value *metadata,
                          Namesakes *namesakes, Dataset *records) {
    Measurement measurement =
        measurement_new((Place){source->path, 0}, "pyperf", NULL, value_get_text(metadata, "name"));
    const Value *runs = value_get(benchmark, "runs");
    g_autoptr(Value) values = json_object_new_array();
    for (size_t i = 0; i < value_length(runs); i++)
        if (value_length(value_get(value_at(runs, i), "values")))
            json_object_array_add(values, json_object_get(value_get(value_at(runs, i), "values")));
    measurement.samples = samples_of_list(source, &measurement, values);
    const char *unit = value_get_text(metadata, "unit");
    if (text_equal(unit, "byte"))
        measurement_convert_as(&measurement, "memory", "B");
    else
        measurement_convert(&measurement, text_equal(unit, "integer") ? NULL : "s");
    namesakes_rename(namesakes, &measurement, NULL);
    measurement_add(source, records, &measurement);
}

static void read_file(Source *source, Dataset *records) {
    g_autoptr(Value) file = json_read_document(source);
    const Value *benchmarks = value_get(file, "benchmarks");
    g_autoptr(Namesakes) namesakes = namesakes_new();
    for (size_t i = 0; i < value_length(benchmarks); i++) {
        g_autoptr(Value) metadata = metadata_of(value_at(benchmarks, i), file);
        environment_record(source, records, machine_of(metadata));
        add_benchmark(source, value_at(benchmarks, i), metadata, namesakes, records);
    }
}

const Reader pyperf_reader = {"pyperf", "pyperf's and pyperformance's JSON", probe, read_file,
                              .command = "python bench.py -o FILE"};
