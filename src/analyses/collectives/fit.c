/* The fit of time = latency + size / bandwidth, kept only where the measurements bear it out. */
#include "analyses/collectives/steps.h"
#include "base/number.h"
#include "base/text.h"
#include "stats/cost_model.h"

#define LARGEST_MISFIT 0.35
#define LEAST_OF_MEASURED 0.7 /* a bandwidth limit far below a measured bandwidth is none */
#define MOST_OF_MEASURED 2.0  /* beyond this, the sizes stop too far short of the limit */

static CostModel fit_curve(const Rows *curve, bool has_times) {
    g_autoptr(GArray) sizes = array_new(double);
    g_autoptr(GArray) times = array_new(double);
    ROWS_FOREACH (const CollectiveCurve, at, curve) {
        double time = at->time_us;
        if (!has_times && at->busbw_gb_s >= 10 * at->busbw_step)
            time = ratio(at->size_bytes / 1000, at->busbw_gb_s);
        if (time > 0) {
            array_push(sizes, &at->size_bytes);
            array_push(times, &time);
        }
    }
    return stats_fit_cost_model(doubles(sizes), doubles(times), sizes->len);
}

/* Bus bandwidth over size / time. */
static double bus_factor(const CollectiveSeries *series, const Rows *curve) {
    const CollectiveCurve *peak = rows_largest(curve, "busbw_gb_s");
    double factor = collective_bus_factor(series->collective, series->ranks);
    bool has_own_formula = !has_value(factor) || text_equal(series->kind, "imb");
    if (peak && has_own_formula)
        return ratio(peak->busbw_gb_s * peak->time_us * 1000, peak->size_bytes);
    return setup_of(series).size_is_per_rank ? factor * series->ranks : factor;
}

/* The highest measured bandwidth, as a share of the fit's limit. */
static double measured_over_fitted(const Rows *curve, CostModel fit, bool has_times) {
    double highest = NAN; /* bytes per microsecond */
    ROWS_FOREACH (const CollectiveCurve, at, curve)
        highest =
            fmax(highest, has_times ? ratio(at->size_bytes, at->time_us) : 1000 * at->busbw_gb_s);
    return highest * fit.slope;
}

void fit_series(CollectiveSeries *series, const Rows *curve) {
    /* Without times, size / busbw stands in for them: it is the time divided by the bus factor. */
    bool has_times = rows_smallest(curve, "time_us") != NULL;
    double factor = bus_factor(series, curve), to_time = has_times ? 1 : factor;
    CostModel fit = fit_curve(curve, has_times);
    double measured = measured_over_fitted(curve, fit, has_times);
    series->fit_error_pct = 100 * fit.relative_error;
    if (fit.relative_error > LARGEST_MISFIT || measured * LEAST_OF_MEASURED > 1)
        return;
    if (fit.fixed > 2 * fit.fixed_se) {
        series->fit_latency_us = fit.fixed * to_time;
        series->fit_latency_se_us = fit.fixed_se * to_time;
    }
    if (fit.slope > 2 * fit.slope_se && measured * MOST_OF_MEASURED >= 1) {
        series->fit_algbw_gb_s = ratio(1e-3, fit.slope * to_time);
        series->fit_algbw_se_gb_s = series->fit_algbw_gb_s * fit.slope_se / fit.slope;
        if (factor != 0) /* one rank uses no bus */
            series->fit_busbw_gb_s = ratio(1e-3 * (has_times ? factor : 1), fit.slope);
    }
}
