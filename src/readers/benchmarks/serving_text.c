/* The block "Serving Benchmark Result" that vLLM and SGLang print. It is turned into the object of
 * their JSON, so that both forms give the same results. */
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/captions.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/serving.h"
#include "readers/reader.h"

#include <string.h>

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
    ServingRuns *runs;
    GRegex *time_label, *argument;
    Value *run;
    long block_line; /* of the heading of the block that is being read; else 0 */
    char *caption;   /* the last line of other text since the block before */
} Reading;

static bool probe(Source *source) {
    bool has_block = source_head_has(source, HEADING) && source_head_has(source, "input tokens:");
    return (has_block || source_head_has(source, FAILED_START) ||
            source_head_has(source, FAILED_WARM_UP)) &&
           may_hold_console_output(source);
}

static void end_run(Reading *reading) {
    if (!value_get(reading->run, "request_throughput"))
        value_set_number(reading->run, "output_throughput", 0);
    serving_runs_add(reading->runs, (Place){reading->source->path, reading->block_line},
                     reading->run);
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

static void read_file(Source *source, Dataset *records) {
    g_autoptr(GRegex) time_label = g_regex_new(TIME_LABEL, 0, 0, NULL);
    g_autoptr(GRegex) argument = g_regex_new(ARGUMENT, 0, 0, NULL);
    Reading reading = {source, serving_runs_begin(source, records, FORM_CONSOLE), time_label,
                       argument, json_object_new_object()};
    for (char *line; (line = source_next_line(source));)
        read_line(&reading, source->line_is_open ? line : g_strstrip(line));
    end_block(&reading);
    serving_runs_end(reading.runs);
    value_free(reading.run);
    g_free(reading.caption);
}

const Reader serving_text_reader = {
    "serving-text",
    "The results that the serving benchmarks of vLLM and SGLang print",
    probe,
    read_file,
    .anywhere = true,
    .command = "vllm bench serve > FILE 2>&1, or python -m sglang.bench_serving > FILE 2>&1"};
