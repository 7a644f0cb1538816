/* pyperf's JSON. A benchmark inherits the file's metadata, and a calibration run has no values. */
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

static bool probe(Source *source) {
    return json_probe(source, "benchmarks") && json_probe(source, "runs") &&
           json_probe(source, "metadata") &&
           (json_probe(source, "warmups") || json_probe(source, "values"));
}

static const char *inherited_text(const Value *benchmark, const Value *file, const char *key) {
    const char *own = value_get_text(benchmark, key);
    return own ? own : value_get_text(file, key);
}

static void add_benchmark(Source *source, const Value *benchmark, const Value *file,
                          Namesakes *namesakes, Dataset *records) {
    Measurement measurement = measurement_new((Place){source->path, 0}, "pyperf", NULL,
                                              inherited_text(benchmark, file, "metadata.name"));
    const Value *runs = value_get(benchmark, "runs");
    g_autoptr(Value) values = json_object_new_array();
    for (size_t i = 0; i < value_length(runs); i++)
        if (value_length(value_get(value_at(runs, i), "values")))
            json_object_array_add(values, json_object_get(value_get(value_at(runs, i), "values")));
    measurement.samples = samples_of_list(source, &measurement, values);
    const char *unit = inherited_text(benchmark, file, "metadata.unit");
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
    environment_record(source, records, pyperf_environment(file));
    g_autoptr(Namesakes) namesakes = namesakes_new();
    for (size_t i = 0; i < value_length(benchmarks); i++)
        add_benchmark(source, value_at(benchmarks, i), file, namesakes, records);
}

const Reader pyperf_reader = {"pyperf", "pyperf's and pyperformance's JSON", probe, read_file,
                              .command = "python bench.py -o FILE"};
