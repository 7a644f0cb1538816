#include "analyses/roofline/roofline.h"

#include "base/intern.h"
#include "base/number.h"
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
    if (!present(point->seconds))
        point->seconds = point->cycles / (clock_ghz * 1e9);
    if (!present(point->cycles))
        point->cycles = point->seconds * clock_ghz * 1e9;
    if (!present(point->gflop_s))
        point->gflop_s = bounded(ratio(point->flops, point->seconds) / 1e9);
    if (!present(point->intensity))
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
    const char *name = point->variant;
    if (point->precision)
        name = intern_printf("%s, %s", name, point->precision);
    if (present(point->threads))
        name = intern_printf("%s, %s", name, format_count(point->threads, "thread", "threads"));
    return roofline_describe(point, name);
}

/* Its performance; without a flop count, its time. */
static void track(Dataset *results, const RooflinePoint *point) {
    bool has_rate = present(point->performance), by_cycle = is_by_cycle(point);
    const char *id = has_rate ? (by_cycle ? "flops_per_cycle" : "gflop_s")
                              : (by_cycle ? "cycles_per_iter" : "seconds");
    Metric *metric = metrics_track(
        results, tracked_name(point), id, point,
        schema_column(&roofline_points_schema, has_rate ? "performance" : "time_per_iter"));
    metric->unit = has_rate ? point->unit : by_cycle ? "cycles" : "s";
    metric->source = point->source;
    if (point->repeats > 1)
        metric->samples = has_rate ? repeat_rates(point) : point->times;
}

void roofline_compute(const Computation *computation) {
    roofline_add_points(computation);
    g_autoptr(Rows) points = rows_in(computation->results, &roofline_points_schema);
    roofline_count_flops(computation, points);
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
