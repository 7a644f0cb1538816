/* From printed rows to series: the best row at each size, and a summary of the curve. */
#include "analyses/collectives/steps.h"
#include "base/number.h"
#include "base/text.h"
#include "stats/summary.h"

enum { LARGEST_SMALL_MESSAGE = 64 * 1024 };

static void measured_free(void *data) {
    MeasuredSeries *series = data;
    g_ptr_array_unref(series->sizes);
    table_free(series->curve);
    g_free(series);
}

static bool placement_counts(const Settings *settings, const CollectivePoint *point) {
    const char *wanted = setting_text(settings, "collectives.placement");
    return !point->placement || text_equal(wanted, "best") || text_equal(wanted, point->placement);
}

bool point_counts(const Settings *settings, const CollectivePoint *point) {
    return placement_counts(settings, point) && point_is_possible(point);
}

static void set_spread(CollectiveCurve *at, const CollectivePoint *best) {
    const Samples *samples = best->busbw_samples;
    if (samples) {
        Summary summary = stats_summarise(samples->values, samples->count);
        at->busbw_low_gb_s = summary.min;
        at->busbw_high_gb_s = summary.max;
    } else if (best->busbw_sd_gb_s > 0) {
        at->busbw_low_gb_s = fmax(0, best->busbw_gb_s - best->busbw_sd_gb_s);
        at->busbw_high_gb_s = best->busbw_gb_s + best->busbw_sd_gb_s;
    }
}

static void add_size(const Settings *settings, Table *curve, const Rows *points) {
    CollectiveCurve *at = table_append(curve);
    const CollectivePoint *best = NULL;
    ROWS_FOREACH (const CollectivePoint, point, points) {
        at->size_bytes = point->size_bytes;
        if (!point_counts(settings, point))
            continue;
        if (point->time_us > 0)
            at->time_us = fmin(at->time_us, point->time_us);
        if (!best || !has_value(best->busbw_gb_s) || point->busbw_gb_s > best->busbw_gb_s)
            best = point;
    }
    at->wrong = rows_sum(points, "wrong");
    if (!best)
        return;
    if (text_equal(best->kind, "sweep"))
        at->time_us = best->time_us > 0 ? best->time_us : NAN;
    at->busbw_gb_s = best->busbw_gb_s;
    at->busbw_step = best->busbw_step;
    at->lanes = best->lanes;
    at->link_cap_gb_s = best->link_cap_gb_s;
    at->lane_cap_gb_s = best->lane_cap_gb_s;
    at->link_util_pct = best->link_util_pct;
    set_spread(at, best);
}

static void summarise(const Settings *settings, CollectiveSeries *summary, const Rows *curve) {
    const CollectiveCurve *first = rows_at(curve, 0), *peak = rows_largest(curve, "busbw_gb_s");
    summary->sizes = (double)rows_length(curve);
    if (first->size_bytes <= LARGEST_SMALL_MESSAGE && has_value(first->time_us)) {
        summary->latency_us = first->time_us;
        summary->latency_size_bytes = first->size_bytes;
    }
    fit_series(summary, curve);
    if (!peak || peak->busbw_gb_s == 0)
        return;
    summary->peak_busbw_gb_s = peak->busbw_gb_s;
    summary->peak_size_bytes = peak->size_bytes;
    ROWS_FOREACH (const CollectiveCurve, at, curve)
        if (at->busbw_gb_s >= peak->busbw_gb_s / 2 && first->busbw_gb_s < peak->busbw_gb_s / 2)
            summary->half_peak_size_bytes = fmin(summary->half_peak_size_bytes, at->size_bytes);
    double link = setting_number(settings, "collectives.link_gb_s");
    summary->link_gb_s = has_value(link) ? link : peak->link_cap_gb_s;
    summary->link_share_pct = 100 * ratio(peak->busbw_gb_s, summary->link_gb_s);
}

static void describe(CollectiveSeries *summary, const CollectivePoint *point) {
    row_clear(&collective_series_schema, summary);
    summary->source = point->source;
    summary->run = point->run;
    summary->collective = point->collective;
    summary->ranks = point->ranks;
    summary->dtype = collective_dtype(point->dtype) ? collective_dtype(point->dtype) : point->dtype;
    summary->redop = text_is_one_of(point->redop, "sum|none") ? NULL : point->redop;
    summary->mode = point->mode;
    summary->variant = point->variant;
    summary->device = point->device;
    summary->kind = point->kind;
    summary->setup = setup_title(setup_of(summary));
}

static MeasuredSeries *measure(const Computation *computation, Rows *points, const char *path) {
    const CollectivePoint *first = rows_at(points, 0);
    MeasuredSeries *series = g_new0(MeasuredSeries, 1);
    describe(&series->summary, first);
    g_autoptr(GPtrArray) launches = rows_group(points, "source run");
    series->summary.launches = launches->len;
    series->path = path;
    series->folder = first->folder;
    series->sizes = rows_group(rows_sort(points, "size_bytes"), "size_bytes");
    /* A size too small for one element a rank is printed as 0, and moves nothing. */
    if (series->sizes->len > 1 && ((const CollectivePoint *)rows_at(points, 0))->size_bytes == 0)
        g_ptr_array_remove_index(series->sizes, 0);
    series->curve = table_new(&collective_curves_schema);
    for (unsigned i = 0; i < series->sizes->len; i++)
        add_size(computation->settings, series->curve, series->sizes->pdata[i]);
    g_autoptr(Rows) curve = rows_of(series->curve);
    summarise(computation->settings, &series->summary, curve);
    warn_of_impossible(computation->diagnostics, &series->summary, points);
    find_bandwidth_drop(computation->diagnostics, &series->summary, curve);
    if (!rows_largest(curve, "busbw_gb_s") && !placement_counts(computation->settings, first))
        diag_warn(computation->diagnostics, "collective-placement",
                  (Place){first->source, (long)first->line},
                  "this run is %s only, so collectives.placement leaves nothing of it",
                  first->placement);
    return series;
}

GPtrArray *measure_series(const Computation *computation, const Rows *points) {
    GPtrArray *measured = g_ptr_array_new_with_free_func(measured_free);
    g_autoptr(GArray) split = split_into_series(points);
    ARRAY_FOREACH (const SeriesPoints, own, split) {
        MeasuredSeries *series = measure(computation, own->points, own->path);
        series->summary.series = measured->len + 1;
        g_ptr_array_add(measured, series);
    }
    return measured;
}
