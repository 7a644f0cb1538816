/* The results that are followed from run to run: one for each series and size. */
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/dimensions.h"
#include "records/metrics.h"

/* A step from 0.01 to 0.02 GB/s is only rounding, so a coarse bandwidth is taken from the time. */
static double precise_bandwidth(const CollectivePoint *point) {
    if (point->busbw_gb_s >= 50 * point->busbw_step && point->busbw_gb_s > 0)
        return point->busbw_gb_s;
    if (text_equal(point->kind, "imb"))
        return point->busbw_gb_s > 0 ? point->busbw_gb_s : NAN;
    double factor = collective_bus_factor(point->collective, point->ranks);
    if (factor > 0 && point->time_us > 0)
        return ratio(factor * point->size_bytes / 1000, point->time_us);
    return point->busbw_gb_s > 0 && !has_value(point->time_us) ? point->busbw_gb_s : NAN;
}

/* The better placement of each printed row, in bandwidth or in time. */
static GArray *row_values(const Settings *settings, const Rows *points, bool in_bandwidth) {
    GArray *values = array_new(double);
    const CollectivePoint *above = NULL;
    ROWS_FOREACH (const CollectivePoint, point, points) {
        double value = in_bandwidth ? precise_bandwidth(point) : point->time_us;
        if (!point_counts(settings, point) || !(value > 0))
            continue;
        if (above && text_equal(above->placement, OUT_OF_PLACE) &&
            text_equal(point->placement, IN_PLACE)) {
            double *last = &doubles(values)[values->len - 1];
            *last = in_bandwidth ? fmax(*last, value) : fmin(*last, value);
        } else {
            array_push(values, &value);
        }
        above = point;
    }
    return values;
}

static Metric *track_column(Dataset *results, const char *name, const CollectiveCurve *at,
                            bool by_time) {
    return metrics_track(
        results, name, by_time ? "time" : "busbw", at,
        schema_column(&collective_curves_schema, by_time ? "time_us" : "busbw_gb_s"));
}

static Metric *track_log_size(const Computation *computation, const char *name,
                              const CollectiveCurve *at, const Rows *points) {
    g_autoptr(GArray) bandwidths = row_values(computation->settings, points, true);
    g_autoptr(GArray) times = row_values(computation->settings, points, false);
    Metric *metric = track_column(computation->results, name, at, bandwidths->len == 0);
    const GArray *values = bandwidths->len ? bandwidths : times;
    if (bandwidths->len)
        metric->value = stats_summarise(doubles(bandwidths), bandwidths->len).max;
    metric->samples = values->len > 1 ? samples_new(doubles(values), values->len) : NULL;
    return metric;
}

static Metric *track_sweep_size(Dataset *results, const char *name, const CollectiveCurve *at,
                                const Rows *points) {
    const CollectivePoint *best = rows_largest(points, "busbw_gb_s");
    bool by_time = at->busbw_gb_s == 0 && has_value(at->time_us);
    Metric *metric = track_column(results, name, at, by_time);
    metric->samples = by_time || !point_is_possible(best) ? NULL : best->busbw_samples;
    if (!by_time && !metric->samples) {
        metric->low = at->busbw_low_gb_s;
        metric->high = at->busbw_high_gb_s;
    }
    return metric;
}

static bool size_has_failed(const CollectiveCurve *at, const CollectivePoint *point,
                            GHashTable *failures, bool rows_locate_errors) {
    return at->wrong > 0 || run_has_failure(failures, point, "below-threshold") ||
           (!rows_locate_errors && run_has_failure(failures, point, "wrong-values"));
}

void track_series(const Computation *computation, const MeasuredSeries *series,
                  GHashTable *failures) {
    const CollectiveSeries *summary = &series->summary;
    g_autoptr(Rows) curve = rows_of(series->curve);
    /* Wrong values that no row counts put every size of their run in doubt. */
    bool rows_locate_errors = summary->launches == 1 && rows_sum(curve, "wrong") > 0;
    const char *dimensions =
        dimensions_add(setup_dimensions(setup_of(summary)), "variant", summary->variant);
    for (unsigned i = 0; i < series->sizes->len; i++) {
        const CollectiveCurve *at = rows_at(curve, i);
        const Rows *points = series->sizes->pdata[i];
        const CollectivePoint *first = rows_at(points, 0);
        const char *name = intern_printf("%s, %s", summary->setup, exact_size(at->size_bytes));
        Metric *metric = text_equal(summary->kind, "sweep")
                             ? track_sweep_size(computation->results, name, at, points)
                             : track_log_size(computation, name, at, points);
        metric->source = first->source;
        metric->dimensions = dimensions_add_number(dimensions, "size", at->size_bytes);
        metric->failed = size_has_failed(at, first, failures, rows_locate_errors);
        if (metric->failed == 1) {
            metric->value = metric->low = metric->high = NAN;
            metric->samples = NULL;
        }
    }
}
