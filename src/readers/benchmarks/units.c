#include "readers/benchmarks/units.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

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
    const char *unit = has_value(bytes)                                ? "B"
                       : counts_operations(counted)                    ? "op"
                       : text_is_one_of(counted, "tok|t|token|tokens") ? "tok"
                                                                       : counted;
    double times = has_value(bytes) ? bytes : 1;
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
    if (has_value(seconds) && !has_value(period))
        return (Meaning){"time", "s", LOWER, MAX(seconds, 1), seconds < 1 ? round(1 / seconds) : 1};
    if (has_value(period) && !has_value(seconds))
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
