#include "readers/collectives/log_table.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/collectives/debug_text.h"
#include "readers/collectives/test_run.h"

#include <string.h>

enum { LEADING_LABELS = 3, PLAIN_GROUP = 4 };

static LogField field_named(const char *word) {
    static const char *const names[] = {
        [FIELD_REDOP] = "redop|op",      [FIELD_ROOT] = "root",
        [FIELD_TIME] = "time",           [FIELD_CPU_TIME] = "cputime",
        [FIELD_ALGBW] = "algbw",         [FIELD_BUSBW] = "busbw",
        [FIELD_WRONG] = "#wrong|wrong",  [FIELD_ERROR] = "error|res|delta",
        [FIELD_MIN] = "i_min",           [FIELD_MAX] = "i_max",
        [FIELD_P99] = "i_p99",           [FIELD_CV] = "i_cv%",
        [FIELD_TIMESTAMP] = "timestamp", [FIELD_ALGORITHM] = "algo",
        [FIELD_PROTOCOL] = "proto",      [FIELD_CHANNELS] = "nchannels|#channels",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i] && word_is(word, names[i]))
            return (LogField)i;
    return FIELD_OTHER;
}

static Fields fields_named(Words words, size_t count) {
    Fields fields = {.count = MIN(MIN(count, words.count), MOST_COLUMNS)};
    for (size_t i = 0; i < fields.count; i++)
        fields.at[i] = field_named(words.at[i]);
    return fields;
}

bool layout_from_header(Words line, LogColumns *layout) {
    size_t type = words_find(line, "type");
    Words labels = words_from(line, type + 1);
    size_t label_count = words_find(labels, "time|cputime");
    Words groups = words_from(labels, label_count);
    if (type < 2 || !word_is(word_at(line, type - 1), "count|N") ||
        words_find(groups, "busbw") >= MIN(groups.count, MOST_COLUMNS))
        return false;
    size_t width = 1 + words_find(words_from(groups, 1), "time|cputime|timestamp|algo");
    size_t count = word_is(word_at(groups, width), "time|cputime") ? 2 : 1;
    *layout = (LogColumns){.labels = fields_named(labels, label_count),
                           .group = fields_named(groups, width),
                           .trailer = fields_named(words_from(groups, count * width), MOST_COLUMNS),
                           .groups = count,
                           .unit_us = words_find(groups, "res|delta") < groups.count ? 1000 : 1};
    return true;
}

/* How printf spells the bandwidth of a time of zero. */
static bool is_not_finite(const char *word) {
    return word_is(word + (*word == '-'), "nan|inf");
}

/* Some versions mark an error beyond the tolerance with an asterisk. */
static double field_number(const char *word) {
    if (!g_str_has_suffix(word, "*"))
        return number_parse(word);
    g_autofree char *bare = g_strndup(word, strlen(word) - 1);
    return number_parse(bare);
}

static bool is_value(const char *word) {
    return has_value(field_number(word)) || is_not_finite(word) ||
           word_is(word, "N/A|" UNREADABLE_FIELD);
}

static size_t count_values(Words words) {
    size_t count = 0;
    while (count < words.count && is_value(words.at[count]))
        count++;
    return count;
}

/* A time stamp is a date and a clock. Rows do not always have it where the header does. */
static Words without_timestamp(Words words) {
    return word_is_date(word_at(words, 0)) ? words_from(words, 2) : words;
}

LogColumns layout_from_row(Words row) {
    LogColumns layout = {.group = {{FIELD_TIME, FIELD_ALGBW, FIELD_BUSBW, FIELD_CHECK, FIELD_MIN,
                                    FIELD_MAX, FIELD_P99, FIELD_CV},
                                   PLAIN_GROUP},
                         .trailer = {{FIELD_ALGORITHM, FIELD_PROTOCOL, FIELD_CHANNELS}, 0},
                         .unit_us = 1};
    Words rest = words_from(row, LEADING_LABELS);
    if (!word_is_number(word_at(rest, 0))) {
        layout.labels.at[layout.labels.count++] = FIELD_REDOP;
        rest = words_from(rest, 1);
    }
    size_t values = count_values(rest);
    if (values % PLAIN_GROUP == 1 || text_equal(word_at(rest, 0), "-1"))
        layout.labels.at[layout.labels.count++] = FIELD_ROOT;
    if (values / PLAIN_GROUP == 2 * MOST_GROUPS)
        layout.group.count *= 2;
    Words trailer = without_timestamp(words_from(rest, values));
    if (trailer.count >= 3 && text_is_digits(trailer.at[2]) &&
        !without_timestamp(words_from(trailer, 3)).count)
        layout.trailer.count = 3;
    return layout;
}

Words find_log_row(Words line, bool any_type) {
    for (size_t i = 0; i + LEADING_LABELS <= line.count; i++) {
        const char *type = line.at[i + 2];
        if (!text_is_digits(line.at[i + 1]) || !text_is_digits(word_untagged(line.at[i])))
            continue;
        bool has_values = count_values(words_from(line, i + LEADING_LABELS + 1)) >= PLAIN_GROUP - 1;
        if (collective_dtype(type) || (any_type && g_ascii_isalpha(*type) && has_values)) {
            line.at[i] = word_untagged(line.at[i]);
            return words_from(line, i);
        }
    }
    return (Words){0};
}

Words find_row_continuation(Words line) {
    size_t first = 0;
    while (first < line.count && !word_is_number(word_untagged(line.at[first])))
        first++;
    if (count_values(words_from(line, first + 1)) < PLAIN_GROUP - 1)
        return (Words){0};
    line.at[first] = word_untagged(line.at[first]);
    return words_from(line, first);
}

static void set_check(CollectivePoint *point, LogField field, const char *word) {
    /* A count has an exponent only from a million up; an error always has one. */
    bool is_error = field == FIELD_ERROR ||
                    (field == FIELD_CHECK && strchr(word, 'e') && field_number(word) < 1e6);
    *(is_error ? &point->max_error : &point->wrong) = field_number(word);
}

static void set_field(CollectivePoint *point, LogField field, const char *word, double unit_us) {
    double *const times[FIELD_CHANNELS + 1] = {[FIELD_TIME] = &point->time_us,
                                               [FIELD_CPU_TIME] = &point->cpu_time_us,
                                               [FIELD_MIN] = &point->min_time_us,
                                               [FIELD_MAX] = &point->max_time_us,
                                               [FIELD_P99] = &point->p99_time_us};
    double *const numbers[FIELD_CHANNELS + 1] = {[FIELD_ROOT] = &point->root,
                                                 [FIELD_ALGBW] = &point->algbw_gb_s,
                                                 [FIELD_BUSBW] = &point->busbw_gb_s,
                                                 [FIELD_CV] = &point->time_cv_pct,
                                                 [FIELD_CHANNELS] = &point->channels};
    double *const steps[FIELD_CHANNELS + 1] = {[FIELD_TIME] = &point->time_step,
                                               [FIELD_ALGBW] = &point->algbw_step,
                                               [FIELD_BUSBW] = &point->busbw_step};
    const char **const texts[FIELD_CHANNELS + 1] = {[FIELD_REDOP] = &point->redop,
                                                    [FIELD_ALGORITHM] = &point->algorithm,
                                                    [FIELD_PROTOCOL] = &point->protocol};
    if (times[field])
        *times[field] = in_microseconds(number_parse(word), unit_us);
    if (numbers[field])
        *numbers[field] = number_parse(word);
    if (steps[field])
        *steps[field] = printed_step(word) * (times[field] ? unit_us : 1);
    if (texts[field] && !is_value(word))
        *texts[field] = intern(word);
    if (field == FIELD_WRONG || field == FIELD_ERROR || field == FIELD_CHECK)
        set_check(point, field, word);
}

/* Sets the labels of `point` unless it is NULL, and returns the words after them. */
static Words take_labels(const LogColumns *layout, Words row, CollectivePoint *point) {
    Words rest = words_from(row, LEADING_LABELS);
    for (size_t i = 0; i < layout->labels.count; i++) {
        LogField field = layout->labels.at[i];
        if (field == FIELD_REDOP && word_is_number(word_at(rest, 0)))
            continue; /* left blank */
        if (point)
            set_field(point, field, word_at(rest, 0), 1);
        rest = words_from(rest, 1);
    }
    return rest;
}

bool row_has_room(const LogColumns *layout, Words row) {
    LogColumns known = layout->groups ? *layout : layout_from_row(row);
    size_t groups = known.groups ? known.groups : MOST_GROUPS;
    return take_labels(&known, row, NULL).count < groups * known.group.count;
}

static bool take_group(const LogColumns *layout, Words group, CollectivePoint *point) {
    for (size_t i = 0; i < layout->group.count; i++) {
        LogField field = layout->group.at[i];
        const char *word = word_at(group, i);
        bool is_bandwidth = field == FIELD_ALGBW || field == FIELD_BUSBW;
        bool ok = is_bandwidth ? word_is_number(word) || is_not_finite(word) : is_value(word);
        if (!*word || (field != FIELD_OTHER && !ok))
            return false;
        set_field(point, field, word, layout->unit_us);
    }
    return point_is_sound(point);
}

size_t parse_log_row(const LogColumns *layout, Words row, CollectivePoint points[MOST_GROUPS]) {
    points[0].size_bytes = number_parse(word_at(row, 0));
    points[0].dtype = intern(word_at(row, 2));
    Words rest = take_labels(layout, row, &points[0]);
    if (points[0].root < -1 || points[0].root - floor(points[0].root) > 0)
        return 0;
    points[1] = points[0];
    size_t count = 0, most = layout->groups ? layout->groups : MOST_GROUPS;
    for (; count < most && word_is_number(word_at(rest, 0)); count++) {
        if (!take_group(layout, rest, &points[count]))
            return 0;
        rest = words_from(rest, layout->group.count);
    }
    bool has_stray_numbers = !layout->trailer.count &&
                             (word_is_number(word_at(rest, 0)) || word_is_number(word_at(rest, 1)));
    for (size_t i = 0; i < layout->trailer.count && rest.count; i++) {
        rest = without_timestamp(rest);
        if (layout->trailer.at[i] == FIELD_TIMESTAMP || !rest.count)
            continue;
        for (size_t k = 0; k < count; k++)
            set_field(&points[k], layout->trailer.at[i], rest.at[0], 1);
        rest = words_from(rest, 1);
    }
    return has_stray_numbers ? 0 : count;
}
