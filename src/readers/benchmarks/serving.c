/* The results of vLLM's and SGLang's serving benchmarks, an object for each run.
 * Only chosen members of SGLang's server_info are kept, since it may hold a key. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/attempts.h"
#include "input/captions.h"
#include "input/json.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/reader.h"
#include "records/dimensions.h"

#include <string.h>

#define NAME_KEYS "request_rate|max_concurrency|random_input_len|random_output_len"
#define NUMBER_SETTINGS                                                                            \
    "num_prompts|burstiness|best_of|ramp_up_start_rps|ramp_up_end_rps|sharegpt_output_len|"        \
    "random_range_ratio"
#define SERVER_SETTINGS                                                                            \
    "version|tp_size|dp_size|pp_size|ep_size|dtype|quantization|kv_cache_dtype|attention_backend|" \
    "speculative_algorithm|disable_radix_cache|disable_cuda_graph|enable_torch_compile|"           \
    "enable_dp_attention|chunked_prefill_size|max_running_requests|schedule_policy"

/* Texts that say when a run was, or number the repeats. */
#define REPEAT_KEYS                                                                                \
    "date|time|timestamp|run|run_id|run_number|rep|repeat|repetition|trial|iteration|seed"

/* A time of 0 was not measured, as is that between the tokens of an answer with one token. Some
 * versions have a colon in the key of the goodput. */
static const MeasurePaths measures[] = {
    {"throughput", "tok/s", "output_throughput"},
    {"requests", "req/s", "request_throughput"},
    {"ttft", "ms", .median = "median_ttft_ms", .mean = "mean_ttft_ms", .sd = "std_ttft_ms",
     .zero_is_missing = true},
    {"tpot", "ms", .median = "median_tpot_ms", .mean = "mean_tpot_ms", .sd = "std_tpot_ms",
     .zero_is_missing = true},
    {"itl", "ms", .median = "median_itl_ms", .mean = "mean_itl_ms", .sd = "std_itl_ms",
     .zero_is_missing = true},
    {"latency", "ms", "median_e2el_ms|median_e2e_latency_ms", .zero_is_missing = true},
    {"p99_ttft", "ms", "p99_ttft_ms", .zero_is_missing = true},
    {"p99_tpot", "ms", "p99_tpot_ms", .zero_is_missing = true},
    {"goodput", "req/s", "request_goodput|request_goodput:"},
    {"completed", NULL, "completed", .better = HIGHER},
    {"failed", NULL, "failed", .better = LOWER},
    {0},
};

/* A member that the JSON lacks: why the run failed. */
#define SERVING_FAILURE "(failure)"

typedef struct {
    Source *source;
    Dataset *records;
    double form;                            /* missing, or FORM_CONSOLE */
    GArray *input_lengths, *output_lengths; /* see length_label */
} ServingRuns;

static bool probe(Source *source) {
    return json_probe(source, "output_throughput") && json_probe(source, "completed") &&
           (json_probe(source, "request_throughput") || json_probe(source, "median_ttft_ms"));
}

/* A scalar as text, with 10.0 as "10"; NULL for SGLang's bare Infinity. */
static const char *label_of(const Value *value) {
    if (!json_object_is_type(value, json_type_double))
        return value_text(value);
    return has_value(value_number(value)) ? number_text(value_number(value)) : NULL;
}

/* vLLM records no lengths, only tokens, which vary a little between repeats. So a length within a
 * tenth of an `earlier` one is that one. */
static const char *length_label(GArray *earlier, double tokens, double requests) {
    double length = round(ratio(tokens, requests));
    if (!has_value(length))
        return NULL;
    ARRAY_FOREACH (const double, known, earlier)
        if (fabs(length - *known) <= 0.1 * *known)
            return number_text(*known);
    array_push(earlier, &length);
    return number_text(length);
}

/* A mean length that is exactly a round number was set. A tokenizer may add or drop one token. */
static double length_if_set(double tokens, double requests) {
    double length = ratio(tokens, requests);
    for (int off = -1; off <= 1 && length >= 16; off++)
        if (fmod(length + off, 32) == 0 || fmod(length + off, 50) == 0)
            return length + off;
    return NAN;
}

/* What tells runs in different files apart, yet is no part of a name. Without a rate or a limit,
 * all the prompts are sent at once, so their number is the load. */
static const char *further_dimensions(const Value *run) {
    const char *dimensions = NULL;
    if (!has_value(value_get_number(run, "request_rate")) &&
        !has_value(value_get_number(run, "max_concurrency")))
        dimensions =
            dimensions_add_number(dimensions, "num_prompts", value_get_number(run, "num_prompts"));
    if (value_get_text(run, "random_input_len"))
        return dimensions;
    double completed = value_get_number(run, "completed");
    dimensions = dimensions_add_number(
        dimensions, "input_len",
        length_if_set(value_get_number(run, "total_input_tokens"), completed));
    return dimensions_add_number(
        dimensions, "output_len",
        length_if_set(value_get_number(run, "total_output_tokens"), completed));
}

/* Every result is a number, so a member that is text was set, as by --metadata. */
static const char *settings_of(const ServingRuns *runs, const Value *run) {
    const char *settings = NULL;
    json_object_iter member;
    json_object_object_foreachC (run, member) {
        bool is_text = json_object_is_type(member.val, json_type_string);
        if ((is_text || text_is_one_of(member.key, NUMBER_SETTINGS)) &&
            !text_is_one_of_any_case(member.key, NAME_KEYS "|" REPEAT_KEYS "|" SERVING_FAILURE))
            settings = dimensions_add(settings, intern(member.key), label_of(member.val));
    }
    const Value *server = value_get(run, "server_info");
    if (value_is_map(server)) {
        json_object_object_foreachC (server, member)
            if (text_is_one_of(member.key, SERVER_SETTINGS))
                settings = dimensions_add(settings, intern(member.key), label_of(member.val));
    }
    double completed = value_get_number(run, "completed");
    settings = dimensions_add(
        settings, "input_len",
        length_label(runs->input_lengths, value_get_number(run, "total_input_tokens"), completed));
    return dimensions_add(settings, "output_len",
                          length_label(runs->output_lengths,
                                       value_get_number(run, "total_output_tokens"), completed));
}

/* Older versions of vLLM do not count failures. SGLang lists them only with --output-details. */
static Attempts attempts_of(const Value *run) {
    double completed = value_get_number(run, "completed");
    double failed = value_get_number(run, "failed");
    if (!has_value(failed))
        failed = value_get_number(run, "num_prompts") - completed;
    if (!has_value(failed))
        failed = fmax(0, (double)value_length(value_get(run, "errors")) - completed);
    return (Attempts){.failed = failed, .attempted = completed + failed};
}

static Measurement name_run(const ServingRuns *runs, Place place, const Value *run) {
    const char *model = json_find_text(
        run, "model_id|server_info.served_model_name|server_info.model_path|backend");
    Measurement named = measurement_new(place, "vLLM or SGLang", NULL, model ? model : "serving");
    parameters_find(&named, false);
    g_auto(GStrv) keys = g_strsplit(NAME_KEYS, "|", -1);
    for (char **key = keys; *key; key++)
        parameters_append(&named, intern(*key), mask_paths(label_of(value_get(run, *key))));
    named.settings = settings_of(runs, run);
    named.dimensions = dimensions_join(named.dimensions, further_dimensions(run));
    named.form = runs->form;
    named.failure = value_get_text(run, SERVING_FAILURE);
    if (!named.failure)
        named.failure = attempts_failure(runs->source, place.line, attempts_of(run));
    return named;
}

static void add_run(const ServingRuns *runs, Place place, const Value *run) {
    Measurement named = name_run(runs, place, run);
    measures_add(runs->source, runs->records, &named, run, measures);
}

static ServingRuns begin_runs(Source *source, Dataset *records, double form) {
    source->keep_rows = true;
    return (ServingRuns){source, records, form, array_new(double), array_new(double)};
}

static void end_runs(const ServingRuns *runs) {
    measurements_tell_apart(runs->records);
    measurements_expect_some(runs->source, runs->records);
    g_array_unref(runs->input_lengths);
    g_array_unref(runs->output_lengths);
}

static void read_runs(Source *source, Dataset *records) {
    ServingRuns runs = begin_runs(source, records, NAN);
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items))
        if (value_is_map(json_items_value(items)))
            add_run(&runs, json_items_place(items), json_items_value(items));
    end_runs(&runs);
}

const Reader serving_reader = {"serving", "The serving benchmarks of vLLM and SGLang", probe,
                               read_runs,
                               .command = "vllm bench serve --save-result, or python -m "
                                          "sglang.bench_serving --output-file FILE"};

/* ---- The printed block, which is turned into the object of the JSON ---- */

#define HEADING "= Serving Benchmark Result ="
#define FAILED_START "ValueError: Initial test run failed - Please"
#define FAILED_WARM_UP "ValueError: Warmup failed - Please"
#define TIME_LABEL "(?<statistic>Mean|Median|P99) (?<time>TTFT|TPOT|ITL|E2EL|E2E Latency) \\(ms\\):"
#define ARGUMENT "[( ](?<key>model|backend|dataset_name|num_prompts)=(?!None)'?(?<value>[^',)]+)"

static const struct {
    const char *label, *key;
} labels[] = {{"Traffic request rate:", "request_rate"},
              {"Request rate configured (RPS):", "request_rate"},
              {"Maximum request concurrency:", "max_concurrency"},
              {"Max request concurrency:", "max_concurrency"},
              {"Max reqeuest concurrency:", "max_concurrency"}, /* as SGLang once spelt it */
              {"Burstiness factor:", "burstiness"},
              {"Successful requests:", "completed"},
              {"Failed requests:", "failed"},
              {"Total input tokens:", "total_input_tokens"},
              {"Total generated tokens:", "total_output_tokens"},
              {"Request throughput (req/s):", "request_throughput"},
              {"Request goodput (req/s):", "request_goodput"},
              {"Output token throughput (tok/s):", "output_throughput"}};

typedef struct {
    Source *source;
    ServingRuns runs;
    GRegex *time_label, *argument;
    Value *run;
    long block_line; /* of the heading of the block that is being read; else 0 */
    char *caption;   /* the last line of other text since the block before */
} Reading;

static bool probe_text(Source *source) {
    bool has_block = source_head_has(source, HEADING) && source_head_has(source, "input tokens:");
    return (has_block || source_head_has(source, FAILED_START) ||
            source_head_has(source, FAILED_WARM_UP)) &&
           may_hold_console_output(source);
}

static void end_run(Reading *reading) {
    if (!value_get(reading->run, "request_throughput"))
        value_set_number(reading->run, "output_throughput", 0);
    add_run(&reading->runs, (Place){reading->source->path, reading->block_line}, reading->run);
    value_free(reading->run);
    reading->run = json_object_new_object();
    reading->block_line = 0;
    g_clear_pointer(&reading->caption, g_free);
}

static void end_block(Reading *reading) {
    if (!reading->block_line)
        return;
    if (!value_get(reading->run, "request_throughput"))
        value_set_text(reading->run, SERVING_FAILURE, "its results are cut short");
    end_run(reading);
}

/* Blocks that were pasted into one file may differ in nothing but the line above each. */
static void start_block(Reading *reading) {
    end_block(reading);
    reading->block_line = reading->source->line;
    if (!json_object_object_length(reading->run))
        value_set_text(reading->run, "title", caption_of_line(reading->caption));
}

/* The key of the JSON for a line's label, after which `*value` then points; or NULL. */
static const char *key_in(const Reading *reading, const char *line, const char **value) {
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if ((*value = strstr(line, labels[i].label))) {
            *value += strlen(labels[i].label);
            return labels[i].key;
        }
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (!reading->block_line || !g_regex_match(reading->time_label, line, 0, &match))
        return NULL;
    *value = strrchr(line, ':') + 1;
    g_autofree char *key =
        g_strdup_printf("%s_%s_ms", match_group(match, "statistic"), match_group(match, "time"));
    return intern_take(g_strdelimit(g_ascii_strdown(key, -1), " ", '_'));
}

/* vLLM prints its rate before the block, and its JSON has "inf" where SGLang's has no rate. */
static void take_value(Reading *reading, const char *key, const char *value) {
    value += strspn(value, " \t");
    const char *word = intern_n(value, strcspn(value, " \t"));
    if (reading->source->line_is_open && !value[strlen(word)])
        source_skip_row(reading->source, reading->source->line, "cut-short",
                        "the file ends within this row");
    else if (text_equal(word, "inf") && !reading->block_line)
        value_set_text(reading->run, key, word);
    else if (has_value(number_parse(word)))
        value_set_number(reading->run, key, number_parse(word));
}

static void take_arguments(Reading *reading, const char *line) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(reading->argument, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *key = match_group(match, "key");
        value_set_text(reading->run, text_equal(key, "model") ? "model_id" : key,
                       match_group(match, "value"));
    }
}

static void read_line(Reading *reading, const char *line) {
    const char *value, *key = key_in(reading, line, &value);
    if (key) {
        take_value(reading, key, value);
    } else if (strstr(line, HEADING)) {
        start_block(reading);
    } else if (strstr(line, "Namespace(")) {
        end_block(reading);
        take_arguments(reading, line);
    } else if (strstr(line, FAILED_START) || strstr(line, FAILED_WARM_UP)) {
        value_set_text(reading->run, SERVING_FAILURE, "its first request failed");
        reading->block_line = reading->source->line;
        end_run(reading);
    } else if (reading->block_line && g_str_has_prefix(line, "Backend: ")) {
        value_set_text(reading->run, "backend", strrchr(line, ' ') + 1);
    } else if (strstr(line, "==========") || g_str_has_prefix(line, "```")) {
        end_block(reading);
    } else if (!reading->block_line && line[strspn(line, "#-=* ")] && !strchr(line, '|')) {
        g_free(reading->caption);
        reading->caption = g_strdup(line);
    }
}

static void read_text(Source *source, Dataset *records) {
    g_autoptr(GRegex) time_label = g_regex_new(TIME_LABEL, 0, 0, NULL);
    g_autoptr(GRegex) argument = g_regex_new(ARGUMENT, 0, 0, NULL);
    Reading reading = {source, begin_runs(source, records, FORM_CONSOLE), time_label, argument,
                       json_object_new_object()};
    for (char *line; (line = source_next_line(source));)
        read_line(&reading, source->line_is_open ? line : g_strstrip(line));
    end_block(&reading);
    end_runs(&reading.runs);
    value_free(reading.run);
    g_free(reading.caption);
}

const Reader serving_text_reader = {
    "serving-text",
    "The results that the serving benchmarks of vLLM and SGLang print",
    probe_text,
    read_text,
    .anywhere = true,
    .command = "vllm bench serve > FILE 2>&1, or python -m sglang.bench_serving > FILE 2>&1"};
