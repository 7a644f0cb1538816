#include "readers/benchmarks/units.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/units.h"

#include <string.h>

void measurement_convert(Measurement *measurement, const char *written) {
    Unit unit = unit_parse(written);
    measurement->better = better_name(unit.better);
    if (unit.kind == UNIT_TIME) {
        measurement->metric = "time";
        measurement->unit = unit.stored;
    } else if (unit.kind == UNIT_RATE && strchr(written, '/')) {
        measurement->metric = unit.better == BETTER_HIGHER ? "throughput" : "rate";
        measurement->unit = unit.stored;
    } else {
        measurement->metric = "value";
        measurement->unit =
            unit.symbol && !text_equal(unit.symbol, "B") ? intern(written) : unit.symbol;
    }
    UnitFactor factor = written && *written ? unit_factor(written, measurement->unit) : SAME_UNIT;
    double *numbers[] = {&measurement->sample, &measurement->median, &measurement->mean,
                         &measurement->sd,     &measurement->low,    &measurement->high,
                         &measurement->ci_low, &measurement->ci_high};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        *numbers[i] = unit_apply(factor, *numbers[i]);
    measurement->samples = samples_scaled(measurement->samples, factor.times, factor.over);
}

void measurement_convert_as(Measurement *measurement, const char *metric, const char *written) {
    measurement_convert(measurement, written);
    measurement->metric = metric;
}

const char *counter_metric(const char *key) {
    return text_is_one_of(key, "time|throughput") ? intern_printf("%s counter", key) : intern(key);
}
