#include "experiment/words.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/pieces.h"
#include "experiment/vocabulary.h"
#include "records/dimensions.h"
#include "records/name_words.h"
#include "table/format.h"
#include "table/header.h"

#include <string.h>

enum { LONGEST_VALUE = 80 };

static bool is_plain_id(const char *metric) {
    return *metric && !metric[strspn(metric, G_CSET_a_2_z G_CSET_DIGITS "_")];
}

const char *metric_in_words(const char *metric) {
    if (!is_plain_id(metric))
        return metric;
    if (text_is_one_of(metric, "elapsed|wall"))
        return intern_printf("%s time", metric);
    if (g_str_has_prefix(metric, "t_") && !strstr(metric, "time"))
        return metric_in_words(intern_printf("%s_time", metric + 2));
    if (text_is_one_of(metric, "tput|thrpt"))
        return "throughput";
    g_auto(GStrv) words = g_strsplit(metric, "_", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *written = *word;
        if (text_is_one_of(written, "rss|iops|ttft|tpot|itl|rtt|cpu|gpu|gc|vram|io"))
            *word = g_ascii_strup(written, -1);
        else
            *word = g_strdup(text_equal(written, "lat") ? "latency" : written);
    }
    return intern_take(g_strjoinv(" ", words));
}

const char *metric_title(const char *metric) {
    static const char *const titles[][2] = {
        {"time", "Time"},
        {"throughput", "Throughput"},
        {"value", "Value"},
        {"cpu_time", "CPU time"},
        {"user_time", "User"},
        {"system_time", "System"},
        {"memory", "Memory"},
        {"bytes_per_second", "Data rate"},
        {"items_per_second", "Item rate"},
        {"B/op", "Allocated"},
        {"gc.alloc.rate.norm", "Allocated"},
        {"allocs/op", "Allocations"},
        {"allocs_per_iter", "Allocations"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        if (text_equal(metric, titles[i][0]))
            return titles[i][1];
    if (!metric)
        return "Value";
    const char *words = metric_in_words(metric);
    bool is_percentile = *words == 'p' && g_ascii_isdigit(words[1]);
    if (!is_percentile && is_plain_id(metric))
        words = intern_printf("%c%s", g_ascii_toupper(*words), words + 1);
    return text_shorten(words, 24);
}

const char *metric_noun(const ExperimentMetric *metric) {
    const char *words = metric_in_words(metric->name);
    UnitKind kind = unit_parse(metric->unit).kind;
    if (text_is_one_of(words, "instructions|cycles"))
        return intern_printf("the count of %s", words);
    if ((kind != UNIT_TIME && kind != UNIT_RATE) || !is_plain_id(metric->name))
        return words;
    if (text_is_one_of(words, "result|value|score"))
        return kind == UNIT_TIME ? "time" : "throughput";
    /* A name such as "encode" says only what was timed. */
    Header header = header_parse(words);
    if (header.is_measure || header.statistic == HEADER_PERCENTILE ||
        header_has_word(header.words, "speed|rate|per|performance|perf|itl|pause|cost"))
        return words;
    return intern_printf("%s %s", words, kind == UNIT_TIME ? "time" : "throughput");
}

const char *metric_as_subject(const ExperimentMetric *metric) {
    return text_capitalised(metric_noun(metric));
}

bool metric_is_speed(const char *metric, const char *unit) {
    UnitKind kind = unit_parse(unit).kind;
    const char *words = words_of(metric);
    bool is_part = header_has_word(
        words, "p|ttft|tpot|itl|jitter|max|min|user|system|overhead|rate|memory|dram|cache");
    return !is_part &&
           (kind == UNIT_TIME || kind == UNIT_RATE || text_equal(metric, "throughput") ||
            header_has_word(words, "time|runtime|elapsed|wall"));
}

const ExperimentMetric *experiment_rate(const Experiment *experiment) {
    ARRAY_FOREACH (const ExperimentMetric, metric, experiment->metrics)
        if (metric->better == BETTER_HIGHER && metric_is_speed(metric->name, metric->unit))
            return metric;
    return NULL;
}

bool metric_is_of_whole(const char *metric) {
    return header_has_only_words(
        words_of(metric),
        "time|times|total|wall|clock|elapsed|runtime|run|exec|execution|duration|real|"
        "t|running|tput|thrpt|taken|mean|avg|average|median|latency|throughput|bandwidth|"
        "speed|op|per|s|sec");
}

static const char *noun_of(const Factor *factor) {
    const char *key = factor_key(factor);
    if (factor->role == FACTOR_RESOURCE)
        return key_resource(key);
    if (factor->origin == ORIGIN_COLUMN && dimension_is_unnamed(key))
        return "argument";
    if (factor_is_swept(factor) && text_equal(key, VARIANT_DIMENSION))
        return "column";
    if (factor->origin == ORIGIN_NAME && g_str_has_prefix(key, NAME_PART_KEY))
        return "name";
    if (factor->origin == ORIGIN_PATH && g_str_has_prefix(key, FILE_PART_KEY))
        return factor->is_numeric ? "number in the file name" : "file name";
    const char *label = header_parse(key).label;
    bool is_capitalised = g_ascii_isupper(label[0]) && g_ascii_islower(label[1]);
    if (header_parse(key).unit.symbol || strlen(key) <= 2)
        return text_shorten(key, LONGEST_VALUE);
    return is_capitalised ? intern_take(g_ascii_strdown(label, -1)) : label;
}

const char *factor_title(const Factor *factor) {
    const char *noun = factor->noun;
    return strpbrk(noun, "_(") ? noun : text_capitalised(noun);
}

static const char *unit_of(const Factor *factor) {
    const char *first = typed_first_text(factor->column);
    Header header = header_parse(factor_key(factor));
    return g_str_has_suffix(first, "B") || text_equal(header.unit.symbol, "B") ? "B" : NULL;
}

void factor_find_words(Factor *factor) {
    factor->noun = noun_of(factor);
    factor->unit = unit_of(factor);
}

const char *factor_value(const Factor *factor, size_t row) {
    const char *text = intern(typed_text(factor->column, row));
    double number = typed_number(factor->column, row);
    if (factor->part && factor->part->kind == PATH_DATE && has_value(number))
        return date_long_text((gint64)number);
    if (!text || !factor_is_swept(factor) || !has_value(number_parse(text)))
        return text;
    if (factor->unit)
        return format_round(number, "B");
    return number >= 10000 && number == floor(number) ? format_integer(number)
                                                      : number_text(number);
}

const char *factor_setting(const Factor *factor, size_t row) {
    const char *value = factor_value(factor, row), *noun = factor->noun;

    if (!value || factor->role == FACTOR_DATE || (!factor->is_numeric && !value_is_flag(value)) ||
        (factor_is_swept(factor) && factor->unit) || text_is_one_of(noun, "name|file|folder"))
        return value;
    if (factor->role != FACTOR_RESOURCE)
        return intern_printf("%s = %s", noun, value);
    size_t plural = g_str_has_suffix(noun, "sses") ? 2 : 1;
    size_t length = strlen(noun) - (typed_number(factor->column, row) == 1 ? plural : 0);
    return intern_printf("%s %.*s", value, (int)length, noun);
}

const char *factors_label(const GPtrArray *factors, size_t row) {
    g_autoptr(GString) label = g_string_new(NULL);
    FACTOR_FOREACH (factor, factors) {
        const char *setting = factor_setting(factor, row);
        if (setting)
            g_string_append_printf(label, "%s%s", label->len ? ", " : "", setting);
    }
    return label->len ? intern(label->str) : NULL;
}

/* Names and texts read better than numbers, so they come first. */
static int reading_order(const Factor *factor) {
    if (factor->origin == ORIGIN_NAME && !text_equal(factor_key(factor), "suite"))
        return 0;
    return factor->is_numeric ? 2 : 1;
}

GPtrArray *factors_that_differ(const GPtrArray *factors, const unsigned *rows, size_t count) {
    GPtrArray *differing = g_ptr_array_new();
    g_autoptr(RowGroups) groups = row_groups_new(count);
    for (int turn = 0; turn <= 2; turn++) {
        FACTOR_FOREACH (factor, factors) {
            if (reading_order(factor) != turn)
                continue;
            if (factor_split_among(factor, rows, groups))
                g_ptr_array_add(differing, factor);
        }
    }
    return differing;
}

const char *observation_label(const Experiment *experiment, size_t row) {
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor->role != FACTOR_UNUSED && factor->role != FACTOR_REPEAT)
            g_ptr_array_add(used, factor);
    g_autoptr(GPtrArray) differing = factors_that_differ(used, NULL, experiment->length);
    return factors_label(differing, row);
}
