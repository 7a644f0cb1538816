#include "readers/benchmarks/units.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/units.h"

#include <string.h>

void measurement_convert(Measurement *measurement, const char *written) {
    Unit unit = unit_parse(written);
    measurement->better = better_name(unit_better(unit));
    if (unit.kind == UNIT_TIME) {
        measurement->metric = "time";
        measurement->unit = unit.base;
    } else if (unit.kind == UNIT_RATE && strchr(written, '/')) {
        measurement->metric = "throughput";
        measurement->unit = unit.base;
    } else {
        measurement->metric = "value";
        measurement->unit =
            unit.symbol && !text_equal(unit.symbol, "B") ? intern(written) : unit.symbol;
    }
    double *numbers[] = {&measurement->sample, &measurement->median, &measurement->mean,
                         &measurement->sd,     &measurement->low,    &measurement->high,
                         &measurement->ci_low, &measurement->ci_high};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        *numbers[i] = *numbers[i] * unit.times / unit.over;
    const Samples *samples = measurement->samples;
    if (!samples || unit.times == unit.over)
        return;
    g_autofree double *values = g_new(double, samples->count);
    for (size_t i = 0; i < samples->count; i++)
        values[i] = samples->values[i] * unit.times / unit.over;
    measurement->samples = samples_new(values, samples->count);
}

void measurement_convert_as(Measurement *measurement, const char *metric, const char *written) {
    measurement_convert(measurement, written);
    measurement->metric = metric;
}
