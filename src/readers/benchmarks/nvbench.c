/* nvbench's JSON: a result for each state of a benchmark. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/reader.h"

/* Where a tool has sorted the keys, the version lies behind the results. */
static bool probe(Source *source) {
    return (json_probe(source, "nvbench") && json_probe(source, "devices")) ||
           (json_probe(source, "summaries") && source_head_has(source, "\"nv/cold/"));
}

static double summary_value(const Value *state, const char *tag) {
    const Value *summaries = value_get(state, "summaries");
    for (size_t i = 0; i < value_length(summaries); i++) {
        const Value *summary = value_at(summaries, i);
        if (text_equal(value_get_text(summary, "tag"), tag))
            return json_find_number(summary, "data.0.value");
    }
    return NAN;
}

/* `timer` is the start of the tags, such as "nv/cold/time/gpu". */
static Measurement time_of(const Measurement *named, const Value *state, const char *timer) {
    Measurement time = *named;
    time.mean = summary_value(state, intern_printf("%s/mean", timer));
    time.median = summary_value(state, intern_printf("%s/median", timer));
    time.sd = time.mean * summary_value(state, intern_printf("%s/stdev/relative", timer));
    time.low = summary_value(state, intern_printf("%s/q1", timer));
    time.high = summary_value(state, intern_printf("%s/q3", timer));
    measurement_convert(&time, "s");
    return time;
}

/* nvbench lists a state that threw, as after a CUDA error, among those that were skipped. */
static void add_skipped(Source *source, Measurement time, const Value *state, Dataset *records) {
    const char *reason = value_get_text(state, "skip_reason");
    if (!reason || !g_str_has_prefix(reason, "Unexpected error")) {
        note_skipped(source, (long)time.line, time.name);
        return;
    }
    time.failure = mask_command(reason);
    measurement_convert(&time, "s");
    measurement_add(source, records, &time);
}

static void add_state(Source *source, Place place, const char *benchmark, const Value *state,
                      Namesakes *namesakes, Dataset *records) {
    const char *axes = value_get_text(state, "name");
    g_autofree char *name =
        g_strjoin("/", benchmark ? benchmark : "", axes && *axes ? axes : NULL, NULL);
    Measurement named = measurement_new(place, "nvbench", NULL, g_strdelimit(name, " ", '/'));
    namesakes_rename(namesakes, &named, NULL);
    if (value_flag(value_get(state, "is_skipped")) == 1) {
        add_skipped(source, named, state, records);
        return;
    }
    Measurement cold = time_of(&named, state, "nv/cold/time/gpu");
    cold.count = summary_value(state, "nv/cold/sample_size");
    if (!has_value(cold.mean))
        cold = time_of(&named, state, "nv/cpu_only/time/cpu");
    Measurement batch = time_of(&named, state, "nv/batch/time/gpu");
    batch.metric = "batch_time";
    Measurement rate = named;
    rate.mean = summary_value(state, "nv/cold/bw/global/bytes_per_second");
    measurement_convert_as(&rate, "bytes_per_second", "B/s");
    if (has_value(cold.mean) || !has_value(batch.mean))
        measurement_add(source, records, &cold);
    if (has_value(batch.mean))
        measurement_add(source, records, &batch);
    if (has_value(rate.mean))
        measurement_add(source, records, &rate);
}

static void read_file(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, "benchmarks");
    g_autoptr(Namesakes) namesakes = namesakes_new();
    while (json_items_next_parsed(items)) {
        const Value *benchmark = json_items_value(items), *states = value_get(benchmark, "states");
        for (size_t i = 0; i < value_length(states); i++)
            add_state(source, json_items_place(items), value_get_text(benchmark, "name"),
                      value_at(states, i), namesakes, records);
    }
    const Value *devices = value_get(json_items_members(items), "devices");
    Environment machine = NO_ENVIRONMENT;
    for (size_t i = 0; i < value_length(devices); i++) {
        Environment one =
            environment_read(value_at(devices, i), &(EnvironmentPaths){.gpu = "name"});
        environment_combine(&machine, &one);
    }
    environment_record(source, records, machine);
}

const Reader nvbench_reader = {"nvbench", "nvbench's JSON", probe, read_file,
                               .command = "./bench --json FILE"};
