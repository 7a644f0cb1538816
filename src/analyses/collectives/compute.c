#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/path.h"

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

/* Series of one file that measure the same are named by their variants, else by their runs. */
static void label_repeats(const Rows *repeats) {
    g_autoptr(GPtrArray) variants = rows_group(repeats, "variant");
    for (unsigned i = 0; i < variants->len; i++) {
        ROWS_FOREACH (CollectiveSeries, series, (Rows *)variants->pdata[i]) {
            if (variants->len > 1 && series->variant)
                series->label = intern_printf("%s, %s", series->label, series->variant);
            if (rows_length(variants->pdata[i]) > 1)
                series->label = intern_printf("%s, run %.0f", series->label, series->run);
        }
    }
}

/* A series is named after its file. */
static void label_series(const GPtrArray *measured) {
    g_autoptr(Rows) all = rows_new(&collective_series_schema);
    g_autofree const char **labels = g_new(const char *, measured->len);
    for (unsigned i = 0; i < measured->len; i++) {
        MeasuredSeries *series = measured->pdata[i];
        labels[i] = series->path;
        rows_add(all, &series->summary);
    }
    paths_to_labels(labels, measured->len);
    for (unsigned i = 0; i < measured->len; i++)
        ((MeasuredSeries *)measured->pdata[i])->summary.label = labels[i];
    g_autoptr(GPtrArray) repeats = rows_group(all, "source setup");
    for (unsigned i = 0; i < repeats->len; i++)
        label_repeats(repeats->pdata[i]);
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
    label_series(measured);
    for (unsigned i = 0; i < measured->len; i++) {
        MeasuredSeries *series = measured->pdata[i];
        series->summary.failed = has_failed_run(series, failures);
        store_series(computation->results, series);
        track_series(computation, series, failures);
    }
    g_autoptr(GArray) pairs = pair_with_references(computation, measured);
    ARRAY_FOREACH (const Pair, pair, pairs)
        compare_pair(computation, *pair);
    group_series(computation, measured, pairs);
    add_scaling(computation->results);
}
