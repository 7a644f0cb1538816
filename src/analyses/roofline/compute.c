#include "analyses/roofline/roofline.h"

#include "base/intern.h"
#include "base/number.h"
#include "records/dimensions.h"
#include "records/kernels.h"
#include "records/metrics.h"
#include "stats/summary.h"
#include "table/format.h"

/* Each repeat's performance, in the point's unit; or NULL. */
static const Samples *repeat_rates(const RooflinePoint *point) {
    g_autoptr(GArray) rates = array_new(double);
    for (size_t i = 0; point->times && i < point->times->count; i++)
        array_push(rates, &(double){point->performance *
                                    (point->time_per_iter / point->times->values[i])});
    return samples_new(doubles(rates), rates->len);
}

/* A quotient of absurd inputs, which must reach no statistic. */
static double bounded(double value) {
    return value < NUMBER_LIMIT ? value : NAN;
}

static void add_rates(RooflinePoint *point, double clock_ghz) {
    if (!has_value(point->seconds))
        point->seconds = point->cycles / (clock_ghz * 1e9);
    if (!has_value(point->cycles))
        point->cycles = point->seconds * clock_ghz * 1e9;
    if (!has_value(point->gflop_s))
        point->gflop_s = bounded(ratio(point->flops, point->seconds) / 1e9);
    if (!has_value(point->intensity))
        point->intensity = ratio(point->flops, point->bytes);
    point->intensity = bounded(point->intensity);
    point->flops_per_cycle = bounded(ratio(point->flops, point->cycles));
    point->performance = is_by_cycle(point) ? point->flops_per_cycle : point->gflop_s;
    const Samples *rates = repeat_rates(point);
    if (rates && rates->count > 1) {
        Summary summary = stats_summarise(rates->values, rates->count);
        point->performance_low = summary.min;
        point->performance_high = summary.max;
    }
}

static const char *tracked_name(const RooflinePoint *point) {
    const char *name = text_join(point->variant, point->precision);
    if (has_value(point->threads))
        name = intern_printf("%s, %s", name, format_count(point->threads, "thread", "threads"));
    return roofline_describe(point, name);
}

static const char *dimensions_of(const RooflinePoint *point) {
    const char *dimensions = dimensions_add(NULL, "variant", point->variant);
    /* A GPU kernel stays the same result when it moves to another pipe. */
    if (point->precision)
        dimensions = dimensions_add(dimensions, "precision", point->precision);
    else if (!has_value(point->launches))
        dimensions = dimensions_add(dimensions, "precision", point->pipe);
    dimensions = dimensions_add_number(dimensions, "threads", point->threads);
    dimensions = dimensions_add(dimensions, "arch", point->arch);
    return dimensions_add_number(dimensions, "n", point->n);
}

static bool is_tracked_by_rate(const RooflinePoint *point) {
    bool is_copy_kernel = has_value(point->launches) && point->flops == 0;
    return has_value(point->performance) && !is_copy_kernel;
}

Metric roofline_tracked_as(const RooflinePoint *point) {
    Metric metric = {.name = tracked_name(point), .source = point->source};
    bool by_cycle = is_by_cycle(point);
    if (is_tracked_by_rate(point)) {
        metric.metric = by_cycle ? "flops_per_cycle" : "gflop_s";
        metric.unit = point->unit;
    } else {
        metric.metric = by_cycle ? "cycles_per_iter" : "seconds";
        metric.unit = by_cycle ? "cycles" : "s";
    }
    return metric;
}

static void track(Dataset *results, const RooflinePoint *point) {
    bool by_rate = is_tracked_by_rate(point);
    Metric names = roofline_tracked_as(point);
    Metric *metric = metrics_track(
        results, names.name, names.metric, point,
        schema_column(&roofline_points_schema, by_rate ? "performance" : "time_per_iter"));
    metric->unit = names.unit;
    if (point->repeats > 1)
        metric->samples = by_rate ? repeat_rates(point) : point->times;
    metric->source = point->source;
    metric->dimensions = dimensions_of(point);
}

void roofline_compute(const Computation *computation) {
    roofline_add_points(computation);
    g_autoptr(Rows) points = rows_in(computation->results, &roofline_points_schema);
    roofline_count_flops(computation, points);
    roofline_add_usage(computation, points);
    if (rows_length(points) || dataset_find(computation->records, &machine_ceilings_schema))
        roofline_add_ceilings(computation);
    ROWS_FOREACH (RooflinePoint, point, points)
        add_rates(point, setting_number(computation->settings, "roofline.clock_ghz"));
    roofline_check_plausibility(computation, points);
    if (!rows_length(points))
        return;
    roofline_place_points(computation, points);
    roofline_add_speedups(computation, points);
    ROWS_FOREACH (const RooflinePoint, point, points)
        track(computation->results, point);
}
