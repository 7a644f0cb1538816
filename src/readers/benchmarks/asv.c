/* A result file of airspeed velocity, version 1 or 2: one commit on one machine.
 * A failed result is null, and a skipped one NaN. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"

#include <string.h>

enum { MOST_COMBINATIONS = 10000 };

static bool probe(Source *source) {
    return json_probe(source, "commit_hash") && json_probe(source, "results") &&
           json_probe(source, "params") && json_probe(source, "requirements");
}

/* A benchmark's entry, by the column names of version 2. Borrowed. */
static const Value *member_of(const Value *entry, const Value *columns, const char *key) {
    if (value_is_map(entry))
        return value_get(entry, key);
    if (!columns)
        return text_equal(key, "result") ? entry : NULL;
    for (size_t i = 0; i < value_length(columns); i++)
        if (text_equal(value_text(value_at(columns, i)), key))
            return value_at(entry, i);
    return NULL;
}

/* Results list the product of the parameters, the last varying fastest. Values are Python's reprs.
 */
static char *name_of(const char *benchmark, const Value *params, size_t index) {
    GString *name = g_string_new(NULL);
    for (size_t i = value_length(params); i-- > 0;) {
        size_t count = MAX(1, value_length(value_at(params, i)));
        const char *repr = value_text(value_at(value_at(params, i), index % count));
        size_t length = repr ? strlen(repr) : 0;
        if (length > 2 && *repr == '\'')
            g_string_prepend_len(name, repr + 1, (gssize)length - 2);
        else if (repr)
            g_string_prepend(name, repr);
        g_string_prepend_c(name, '/');
        index /= count;
    }
    return g_string_free(g_string_prepend(name, benchmark), FALSE);
}

/* The function's prefix says what it measures. */
static void convert(Measurement *measurement, const char *benchmark) {
    const char *dot = strrchr(benchmark, '.'), *function = dot ? dot + 1 : benchmark;
    if (text_glob("mem_*", function) || text_glob("peakmem_*", function) ||
        text_glob("Mem*", function) || text_glob("PeakMem*", function))
        measurement_convert_as(measurement, "memory", "B");
    else
        measurement_convert(measurement, text_glob("[Tt]ime*", function) ? "s" : NULL);
}

/* A benchmark that failed with all its parameters has one null in place of a list. */
static size_t count_results(const Value *results, const Value *params) {
    if (value_is_list(results))
        return value_length(results);
    size_t count = 1;
    for (size_t i = 0; !results && i < value_length(params); i++)
        count = MIN(count * MAX(1, value_length(value_at(params, i))), MOST_COMBINATIONS);
    return count;
}

static void add_benchmark(Source *source, const char *benchmark, const Value *entry,
                          const Value *columns, Dataset *records) {
    const Value *results = member_of(entry, columns, "result");
    const Value *params =
        !results || value_is_list(results) ? member_of(entry, columns, "params") : NULL;
    g_autoptr(Namesakes) namesakes = namesakes_new(); /* two parameters can have one repr */
    size_t count = count_results(results, params);
    for (size_t i = 0; i < count; i++) {
        const Value *result = value_is_list(results) ? value_at(results, i) : results;
        g_autofree char *name = name_of(benchmark, params, i);
        Measurement measurement = measurement_new((Place){source->path, 0}, "asv", NULL, name);
        namesakes_rename(namesakes, &measurement, NULL);
        measurement.median = value_number(result);
        if (result && !has_value(measurement.median)) {
            note_skipped(source, 0, measurement.name);
            continue;
        }
        measurement.failure = result ? NULL : "asv has no result for it";
        measurement.low = value_number(value_at(member_of(entry, columns, "stats_q_25"), i));
        measurement.high = value_number(value_at(member_of(entry, columns, "stats_q_75"), i));
        measurement.count = value_number(value_at(member_of(entry, columns, "stats_repeat"), i));
        measurement.samples = samples_of_list(source, &measurement,
                                              value_at(member_of(entry, columns, "samples"), i));
        convert(&measurement, benchmark);
        measurement_add(source, records, &measurement);
    }
}

static void read_file(Source *source, Dataset *records) {
    g_autoptr(Value) document = json_read_document(source);
    Value *results = value_get(document, "results");
    if (!value_is_map(results))
        return;
    Environment machine = environment_read(
        document, &(EnvironmentPaths){.cpu = "params.cpu", .cores = "params.num_cpu"});
    const char *python = value_get_text(document, "params.python");
    if (python && !strpbrk(python, "/\\")) /* it may be the interpreter's path */
        machine.compiler = intern_printf("Python %s", python);
    environment_record(source, records, machine);
    json_object_object_foreach (results, benchmark, entry)
        add_benchmark(source, benchmark, entry, value_get(document, "result_columns"), records);
}

const Reader asv_reader = {"asv", "A result file of airspeed velocity", probe, read_file,
                           .command = "asv run, which writes .asv/results/MACHINE/COMMIT-ENV.json"};
