#include "analyses/collectives/steps.h"

static void copy_points(const Computation *computation) {
    g_autoptr(Rows) records = rows_in(computation->records, &collective_points_schema);
    Table *points = dataset_table(computation->results, &collective_points_schema);
    const char *swept = setting_text(computation->settings, "collectives.sweep_collective");
    rows_sort(records, "source");
    ROWS_FOREACH (const CollectivePoint, record, records) {
        CollectivePoint *point = table_append_copy(points, record);
        point->collective = point->collective ? point->collective : swept;
    }
}

static bool has_failed_run(const MeasuredSeries *series, GHashTable *failures) {
    for (unsigned i = 0; i < series->sizes->len; i++)
        if (run_has_failure(failures, rows_at(series->sizes->pdata[i], 0), NULL))
            return true;
    return false;
}

static void store_series(Dataset *results, MeasuredSeries *series) {
    dataset_append_copy(results, &collective_series_schema, &series->summary);
    TABLE_FOREACH (CollectiveCurve, at, series->curve) {
        at->series = series->summary.series;
        at->label = series->summary.label;
        dataset_append_copy(results, &collective_curves_schema, at);
    }
}

void collectives_compute(const Computation *computation) {
    compare_links(computation);
    copy_points(computation);
    g_autoptr(Rows) points = rows_in(computation->results, &collective_points_schema);
    g_autoptr(GPtrArray) measured = measure_series(computation, points);
    g_autoptr(GHashTable) failures = report_failures(computation);
    if (!measured->len)
        return;
    POINTERS_FOREACH (MeasuredSeries, series, measured)
        series->summary.failed = has_failed_run(series, failures);
    g_autoptr(GPtrArray) experiments = infer_experiments(computation, measured);
    g_autoptr(GArray) pairs = pair_with_references(computation, measured);
    label_series(measured);
    for (unsigned i = 0; i < measured->len; i++) {
        store_series(computation->results, measured->pdata[i]);
        track_series(computation, measured->pdata[i], failures);
    }
    ARRAY_FOREACH (const SeriesPair, pair, pairs)
        compare_pair(computation, *pair);
    group_series(computation, measured, pairs);
    add_scaling(computation->results, measured);
    for (unsigned i = 0; i < experiments->len; i++)
        add_conclusions(
            &(FindingSink){experiments->pdata[i], "collectives", computation->results, i + 1},
            pairs->len > 0);
}
