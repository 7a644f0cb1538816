#include "analyses/benchmarks/benchmarks.h"

#include "base/number.h"
#include "records/benchmarks.h"
#include "stats/summary.h"

/* `first` are the samples of the first measurement, or NULL. They often are all, and then serve. */
static void describe_samples(Benchmark *benchmark, const GArray *samples, const Samples *first) {
    Summary summary = stats_summarise(doubles(samples), samples->len);
    benchmark->samples =
        first && first->count == samples->len ? first : samples_new(doubles(samples), samples->len);
    benchmark->mean = summary.mean;
    benchmark->cv_pct = 100 * ratio(summary.sd, fabs(summary.mean));
    double tail = samples->len < FEWEST_FOR_QUARTILES ? 0 : 0.25;
    benchmark->low = stats_quantile(doubles(samples), samples->len, tail);
    benchmark->high = stats_quantile(doubles(samples), samples->len, 1 - tail);
    Interval interval = stats_median_interval(doubles(samples), samples->len);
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

static void set_numbers(Benchmark *benchmark, const Rows *measurements) {
    g_autoptr(GArray) samples = array_new(double);
    g_autoptr(GArray) centres = array_new(double);
    const Measurement *summary = NULL;
    ROWS_FOREACH (const Measurement, measurement, measurements) {
        if (has_value(measurement->sample))
            array_push(samples, &measurement->sample);
        if (measurement->samples)
            g_array_append_vals(samples, measurement->samples->values,
                                (guint)measurement->samples->count);
        if (has_value(centre_of(measurement))) {
            array_push(centres, &(double){centre_of(measurement)});
            summary = measurement;
        }
    }
    if (centres->len > 1) {
        summary = NULL;
        if (!samples->len)
            g_array_append_vals(samples, centres->data, centres->len);
    }
    benchmark->n = samples->len ? (double)samples->len : NAN;
    benchmark->value = summary && (has_value(summary->median) || !samples->len)
                           ? centre_of(summary)
                           : stats_median(doubles(samples), samples->len);
    if (samples->len > 1)
        describe_samples(benchmark, samples,
                         ((const Measurement *)rows_at(measurements, 0))->samples);
    else if (summary && !samples->len)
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
    benchmark.metric = first->metric;
    benchmark.unit = first->unit;
    benchmark.main = 0;
    ROWS_FOREACH (const Measurement, measurement, measurements) {
        benchmark.better = benchmark.better ? benchmark.better : measurement->better;
        benchmark.failure = benchmark.failure ? benchmark.failure : measurement->failure;
    }
    if (!benchmark.failure)
        set_numbers(&benchmark, measurements);
    return benchmark;
}
