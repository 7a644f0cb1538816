#include "readers/benchmarks/measures.h"

#include "base/number.h"
#include "base/text.h"

static double number_at(const Value *result, const char *path, const MeasurePaths *measure) {
    double number = json_find_number(result, path);
    return measure->zero_is_missing && number <= 0 ? NAN : number;
}

Measurement measure_read(Source *source, const Measurement *named, const Value *result,
                         const MeasurePaths *measure) {
    Measurement read = *named;
    read.sample = number_at(result, measure->sample, measure);
    read.median = number_at(result, measure->median, measure);
    read.mean = number_at(result, measure->mean, measure);
    read.sd = number_at(result, measure->sd, measure);
    read.count = number_at(result, measure->count, measure);
    read.low = number_at(result, measure->low, measure);
    read.high = number_at(result, measure->high, measure);
    read.samples = samples_of_list(source, named, json_find(result, measure->samples));
    if (measure->zero_is_missing && read.samples && read.samples->values[0] <= 0)
        read.samples = NULL;
    measurement_convert(&read, measure->unit);
    if (measure->metric)
        read.metric = measure->metric;
    if (measure->better)
        read.better = text_equal(measure->better, NEITHER) ? NULL : measure->better;
    return read;
}

void measure_add(Source *source, Dataset *records, const Measurement *named, const Value *result,
                 const MeasurePaths *measure) {
    Measurement read = measure_read(source, named, result, measure);
    measurement_add(source, records, &read);
}

void measures_add(Source *source, Dataset *records, const Measurement *named, const Value *result,
                  const MeasurePaths *measures) {
    for (const MeasurePaths *measure = measures; measure->metric; measure++) {
        Measurement read = measure_read(source, named, result, measure);
        if (read.samples || has_value(read.sample) || has_value(read.median) ||
            has_value(read.mean))
            measurement_add(source, records, &read);
    }
}

void measure_add_number(Source *source, Dataset *records, const Measurement *named,
                        const char *metric, double value, const char *unit) {
    Measurement measurement = *named;
    measurement.sample = value;
    measurement_convert_as(&measurement, metric, unit);
    if (has_value(value) || measurement.failure)
        measurement_add(source, records, &measurement);
}
