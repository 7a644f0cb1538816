#include "readers/benchmarks/measurement.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/benchmarks/mask.h"
#include "table/format.h"

#include <string.h>

bool is_prose_or_code(const Source *source) {
    return source_has_extension(source, "md|rst|html|tex|yaml|yml|c|cc|cpp|h|go|py|rs|sh|ts");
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

typedef struct {
    const char *metric, *unit, *better;
    double times, over; /* apart, since dividing by 1e9 is exact where times 1e-9 is not */
} Meaning;

static double seconds_in(const char *unit) {
    g_autofree char *lower = g_ascii_strdown(unit, -1);
    return text_equal(lower, "nanos") ? 1e-9 : unit_seconds(lower);
}

static double bytes_in(const char *unit) {
    static const struct {
        const char *spellings;
        double bytes;
    } units[] = {{"B|byte|bytes", 1}, {"kB|KB", 1e3},  {"MB", 1e6},
                 {"GB", 1e9},         {"TB", 1e12},    {"KiB", 0x1p10},
                 {"MiB", 0x1p20},     {"GiB", 0x1p30}, {"TiB", 0x1p40}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (text_is_one_of(unit, units[i].spellings))
            return units[i].bytes;
    return NAN;
}

static bool counts_operations(const char *word) {
    return text_is_one_of(word, "op|ops|iter|iters|it|iteration|iterations|operations");
}

static Meaning meaning_of_rate(const char *counted, double seconds) {
    double bytes = bytes_in(counted);
    const char *unit = present(bytes)                                  ? "B"
                       : counts_operations(counted)                    ? "op"
                       : text_is_one_of(counted, "tok|t|token|tokens") ? "tok"
                                                                       : counted;
    double times = present(bytes) ? bytes : 1;
    return (Meaning){"throughput", intern_printf("%s/s", unit), HIGHER,
                     seconds < 1 ? times * round(1 / seconds) : times, MAX(seconds, 1)};
}

static Meaning meaning_of(const char *written) {
    if (!written || !*written)
        return (Meaning){"value", NULL, NULL, 1, 1};
    const char *slash = strrchr(written, '/');
    g_autofree char *above =
        g_strndup(written, slash ? (size_t)(slash - written) : strlen(written));
    g_autofree char *below = g_strdup(slash ? slash + 1 : "op");
    double seconds = seconds_in(g_strstrip(above)), period = seconds_in(g_strstrip(below));
    if (present(seconds) && !present(period))
        return (Meaning){"time", "s", LOWER, MAX(seconds, 1), seconds < 1 ? round(1 / seconds) : 1};
    if (present(period) && !present(seconds))
        return meaning_of_rate(above, period);
    if (bytes_in(above) == 1 && counts_operations(below))
        return (Meaning){"value", "B", slash ? LOWER : NULL, 1, 1};
    return (Meaning){"value", intern(written), NULL, 1, 1};
}

void measurement_convert(Measurement *measurement, const char *written) {
    Meaning meaning = meaning_of(written);
    measurement->metric = meaning.metric;
    measurement->unit = meaning.unit;
    measurement->better = meaning.better;
    double *numbers[] = {&measurement->sample, &measurement->median, &measurement->mean,
                         &measurement->sd,     &measurement->low,    &measurement->high,
                         &measurement->ci_low, &measurement->ci_high};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        *numbers[i] = *numbers[i] * meaning.times / meaning.over;
    const Samples *samples = measurement->samples;
    if (!samples || meaning.times == meaning.over)
        return;
    g_autofree double *values = g_new(double, samples->count);
    for (size_t i = 0; i < samples->count; i++)
        values[i] = samples->values[i] * meaning.times / meaning.over;
    measurement->samples = samples_new(values, samples->count);
}

void measurement_convert_as(Measurement *measurement, const char *metric, const char *written) {
    measurement_convert(measurement, written);
    measurement->metric = metric;
}

static const char *problem_of(const Measurement *measurement) {
    double least = fmin(measurement->sample, fmin(measurement->median, measurement->mean));
    double most = fmax(measurement->sample, fmax(measurement->median, measurement->mean));
    for (size_t i = 0; measurement->samples && i < measurement->samples->count; i++) {
        least = fmin(least, measurement->samples->values[i]);
        most = fmax(most, measurement->samples->values[i]);
    }
    if (!present(least))
        return "is not a number";
    if (fmax(most, -least) >= NUMBER_LIMIT)
        return "is too large";
    bool is_amount = text_is_one_of(measurement->metric, "time|cpu_time|throughput");
    return is_amount && least < 0 ? "is negative" : NULL;
}

void measurement_add(Source *source, Dataset *records, const Measurement *measurement) {
    long line = (long)measurement->line;
    const char *problem = measurement->failure ? NULL : problem_of(measurement);
    if (!measurement->name || !*measurement->name)
        source_skip_row(source, line, "bad-row", "this benchmark has no name");
    else if (problem)
        source_skip_row(source, line, "bad-row", "the %s of %s %s", measurement->metric,
                        text_shorten(measurement->name, 80), problem);
    else
        dataset_append_copy(records, &measurements_schema, measurement);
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

struct Namesakes {
    GHashTable *counts;  /* by key */
    GHashTable *numbers; /* by key and identity */
};

Namesakes *namesakes_new(void) {
    Namesakes *namesakes = g_new(Namesakes, 1);
    namesakes->counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    namesakes->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return namesakes;
}

void namesakes_free(Namesakes *namesakes) {
    g_hash_table_unref(namesakes->counts);
    g_hash_table_unref(namesakes->numbers);
    g_free(namesakes);
}

unsigned namesakes_number(Namesakes *namesakes, const char *key, const char *identity) {
    g_autofree char *both = identity ? g_strconcat(key, "\n", identity, NULL) : NULL;
    unsigned number = both ? count_of(namesakes->numbers, both) : 0;
    if (number)
        return number;
    number = count_up(namesakes->counts, g_strdup(key));
    if (both)
        g_hash_table_insert(namesakes->numbers, g_steal_pointer(&both), GUINT_TO_POINTER(number));
    return number;
}

void namesakes_rename(Namesakes *namesakes, Measurement *measurement, const char *identity) {
    if (!measurement->name)
        return;
    g_autofree char *key = g_strjoin("\n", measurement->suite ? measurement->suite : "",
                                     measurement->name, measurement->metric, NULL);
    unsigned number = namesakes_number(namesakes, key, identity);
    if (number == 1)
        return;
    measurement->name = intern_printf("%s #%u", measurement->name, number);
    if (measurement->spelled)
        measurement->spelled = intern_printf("%s #%u", measurement->spelled, number);
}
