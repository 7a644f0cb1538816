#include "readers/benchmarks/measurement.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/dates.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/parameters.h"
#include "records/name_words.h"
#include "table/format.h"
#include "table/rows.h"

#include <string.h>

bool is_prose_or_code(const Source *source) {
    return source_has_extension(source, "md|rst|html|tex|yaml|yml|c|cc|cpp|h|go|py|rs|sh|ts");
}

bool may_hold_console_output(const Source *source) {
    return source_has_extension(source, "md") || !is_prose_or_code(source);
}

const char *text_after(const char *text, const char *label) {
    const char *at = text ? strstr(text, label) : NULL;
    return at ? at + strlen(label) : NULL;
}

double number_after(const char *text, const char *label) {
    const char *at = text_after(text, label);
    g_autofree char *digits = at ? g_strndup(at, strspn(at, "0123456789.e+-")) : NULL;
    return number_parse(digits);
}

const char *head_line_with(const Source *source, const char *text) {
    const char *head = source_head(source), *start = strstr(head, text);
    while (start && start > head && start[-1] != '\n')
        start--;
    return start ? intern_n(start, strcspn(start, "\n")) : NULL;
}

/* An accent can be written in two ways, which must not make two benchmarks. */
static const char *composed(const char *name) {
    return !name || g_str_is_ascii(name) ? name
                                         : intern_take(g_utf8_normalize(name, -1, G_NORMALIZE_NFC));
}

Measurement measurement_new(Place place, const char *harness, const char *suite, const char *name) {
    Measurement measurement;
    row_clear(&measurements_schema, &measurement);
    measurement.source = place.path;
    measurement.line = (double)place.line;
    measurement.harness = harness;
    measurement.suite = mask_paths(suite);
    measurement.name = composed(mask_paths(name));
    return measurement;
}

static const char *problem_of(const Measurement *measurement) {
    double least = fmin(measurement->sample, fmin(measurement->median, measurement->mean));
    double most = fmax(measurement->sample, fmax(measurement->median, measurement->mean));
    for (size_t i = 0; measurement->samples && i < measurement->samples->count; i++) {
        least = fmin(least, measurement->samples->values[i]);
        most = fmax(most, measurement->samples->values[i]);
    }
    if (!has_value(least))
        return "is not a number";
    if (fmax(most, -least) >= NUMBER_LIMIT)
        return "is too large";
    bool is_amount = text_is_one_of(measurement->metric, "time|cpu_time|throughput");
    return is_amount && least < 0 ? "is negative" : NULL;
}

static void add_with_dimensions(Dataset *records, const Measurement *measurement) {
    Measurement *added = dataset_append_copy(records, &measurements_schema, measurement);
    if (!added->family)
        parameters_find(added, text_is_one_of(added->harness, "Google Benchmark|criterion"));
}

void measurement_add(Source *source, Dataset *records, const Measurement *measurement) {
    long line = (long)measurement->line;
    const char *problem = measurement->failure ? NULL : problem_of(measurement);
    if (!measurement->name || !*measurement->name)
        source_skip_row(source, line, "bad-row", "this benchmark has no name");
    else if (problem)
        source_skip_row(source, line, "bad-row", "the %s of %s %s", measurement->metric,
                        text_shorten(name_in_words(measurement->name), 80), problem);
    else
        add_with_dimensions(records, measurement);
}

void measurements_expect_some(Source *source, const Dataset *records) {
    if (!dataset_row_count(records) && !source->failed && !source->partial)
        source_skip_file(source, "it is in a harness's format, but holds no result",
                         "'benchfolio inspect' with no PATH gives the command for each format");
}

static void gather_numbers(const Value *item, GArray *numbers) {
    if (!value_is_list(item))
        array_push(numbers, &(double){value_number(item)});
    for (size_t i = 0; i < value_length(item); i++)
        gather_numbers(value_at(item, i), numbers);
}

const Samples *samples_of_list(Source *source, const Measurement *owner, const Value *list) {
    if (!value_is_list(list))
        return NULL;
    g_autoptr(GArray) numbers = array_new(double);
    gather_numbers(list, numbers);
    const Samples *samples = samples_new(doubles(numbers), numbers->len);
    size_t unusable = numbers->len - (samples ? samples->count : 0);
    if (unusable && owner->name)
        source_skip_row(source, (long)owner->line, "bad-sample", "%s of %s: not a number",
                        format_count((double)unusable, "sample", "samples"),
                        text_shorten(owner->name, 80));
    return samples;
}

void measurements_date(Dataset *records, const char *written) {
    g_autoptr(Rows) measurements = rows_in(records, &measurements_schema);
    double date = written ? date_read(written, DAY_FIRST) : NAN;
    ROWS_FOREACH (Measurement, measurement, measurements)
        measurement->date = date;
}
