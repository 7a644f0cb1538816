#include "analyses/benchmarks/benchmarks.h"

#include "base/number.h"
#include "records/benchmarks.h"
#include "stats/summary.h"

static void describe_samples(Benchmark *benchmark, const Samples *samples) {
    Summary summary = stats_summarise(samples->values, samples->count);
    benchmark->samples = samples;
    benchmark->mean = summary.mean;
    benchmark->cv_pct = 100 * ratio(summary.sd, fabs(summary.mean));
    double tail = samples->count < FEWEST_FOR_QUARTILES ? 0 : 0.25;
    benchmark->low = stats_quantile(samples->values, samples->count, tail);
    benchmark->high = stats_quantile(samples->values, samples->count, 1 - tail);
    Interval interval = stats_median_interval(samples->values, samples->count);
    benchmark->ci_low = interval.start;
    benchmark->ci_high = interval.end;
}

static void describe_summary(Benchmark *benchmark, const Measurement *summary) {
    if (summary->count >= 1 && summary->count == floor(summary->count))
        benchmark->n = summary->count;
    double sd = summary->sd >= 0 && benchmark->n != 1 ? summary->sd : NAN;
    benchmark->cv_pct = 100 * ratio(sd, fabs(summary->mean));
    bool has_range = summary->low <= summary->high;
    benchmark->low = has_range ? summary->low : benchmark->value - sd;
    benchmark->high = has_range ? summary->high : benchmark->value + sd;
    if (summary->ci_low <= summary->ci_high) {
        benchmark->ci_low = summary->ci_low;
        benchmark->ci_high = summary->ci_high;
    }
}

static double centre_of(const Measurement *summary) {
    return has_value(summary->median) ? summary->median : summary->mean;
}

/* NULL if there are none. */
static const Samples *pool_samples(const Rows *measurements) {
    const Measurement *first = rows_at(measurements, 0);
    if (rows_length(measurements) == 1 && !has_value(first->sample))
        return first->samples;
    g_autoptr(GArray) samples = array_new(double);
    ROWS_FOREACH (const Measurement, measurement, measurements) {
        if (has_value(measurement->sample))
            array_push(samples, &measurement->sample);
        if (measurement->samples)
            g_array_append_vals(samples, measurement->samples->values,
                                (guint)measurement->samples->count);
    }
    return samples_new(doubles(samples), samples->len);
}

static void set_numbers(Benchmark *benchmark, const Rows *measurements) {
    const Samples *samples = pool_samples(measurements);
    g_autoptr(GArray) centres = array_new(double);
    const Measurement *summary = NULL;
    ROWS_FOREACH (const Measurement, measurement, measurements) {
        if (has_value(centre_of(measurement))) {
            array_push(centres, &(double){centre_of(measurement)});
            summary = measurement;
        }
    }
    if (centres->len > 1) {
        summary = NULL;
        if (!samples)
            samples = samples_new(doubles(centres), centres->len);
    }
    if (summary && (has_value(summary->median) || !samples))
        benchmark->value = centre_of(summary);
    else if (samples)
        benchmark->value = stats_median(samples->values, samples->count);
    benchmark->n = samples ? (double)samples->count : NAN;
    if (samples && samples->count > 1)
        describe_samples(benchmark, samples);
    else if (summary && !samples)
        describe_summary(benchmark, summary);
}

Benchmark benchmark_merge(const Rows *measurements) {
    const Measurement *first = rows_at(measurements, 0);
    Benchmark benchmark;
    row_clear(&benchmarks_schema, &benchmark);
    benchmark.source = first->source;
    benchmark.harness = first->harness;
    benchmark.suite = first->suite;
    benchmark.suite_counts = first->suite_counts == 1;
    benchmark.is_own_table = first->is_own_table == 1;
    benchmark.form = has_value(first->form) ? first->form : 0;
    benchmark.mean = first->mean;
    benchmark.name = first->name;
    benchmark.family = first->family ? first->family : first->name;
    benchmark.dimensions = first->dimensions;
    benchmark.date = first->date;
    benchmark.metric = first->metric;
    benchmark.unit = first->unit;
    benchmark.main = 0;
    ROWS_FOREACH (const Measurement, measurement, measurements) {
        benchmark.better = benchmark.better ? benchmark.better : measurement->better;
        benchmark.failure = benchmark.failure ? benchmark.failure : measurement->failure;
        benchmark.errors = benchmark.errors ? benchmark.errors : measurement->errors;
    }
    if (!benchmark.failure)
        set_numbers(&benchmark, measurements);
    return benchmark;
}

static void forget_numbers(Benchmark *benchmark) {
    benchmark->n = benchmark->value = benchmark->ci_low = benchmark->ci_high = NAN;
    benchmark->low = benchmark->high = benchmark->cv_pct = benchmark->mean = NAN;
    benchmark->samples = NULL;
}

void benchmark_fail(Benchmark *benchmark, const char *failure) {
    benchmark->failure = failure;
    forget_numbers(benchmark);
}

void benchmarks_pool(const Rows *repeats) {
    Benchmark *pooled = rows_at(repeats, 0);
    if (rows_length(repeats) == 1)
        return;
    g_autoptr(GArray) values = rows_numbers(repeats, "value");
    ROWS_FOREACH (const Benchmark, repeat, repeats) {
        pooled->failure = pooled->failure ? pooled->failure : repeat->failure;
        pooled->errors = pooled->errors ? pooled->errors : repeat->errors;
    }
    forget_numbers(pooled);
    if (pooled->failure || !values->len)
        return;
    pooled->n = values->len;
    pooled->value = stats_median(doubles(values), values->len);
    if (values->len > 1)
        describe_samples(pooled, samples_new(doubles(values), values->len));
}
