#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "records/metrics.h"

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

static const char *run_key(const char *source, double run, const char *cause) {
    return intern_printf("%s\n%.0f\n%s", source, run, cause);
}

static void report_failure(const Computation *computation, const CollectiveFailure *failure) {
    dataset_append_copy(computation->results, &collective_failures_schema, failure);
    bool is_known = !text_equal(failure->collective, UNKNOWN_COLLECTIVE);
    const char *title = setup_title((Setup){is_known ? failure->collective : NULL, failure->ranks});
    diag_warn(computation->diagnostics, intern_printf("collective-%s", failure->cause),
              (Place){failure->source, (long)failure->line}, "the run of %s%s %s", title,
              has_value(failure->ranks) ? "," : "", failure->detail);
    if (!text_equal(failure->cause, "aborted"))
        return; /* the other failures mark the results of their run */
    Metric *metric = dataset_append(computation->results, &metrics_schema);
    metric->name = title;
    metric->metric = "run";
    metric->better = better_name(BETTER_HIGHER);
    metric->failed = 1;
    metric->source = failure->source;
}

static void mark_failures(const Computation *computation, const GPtrArray *measured) {
    g_autoptr(Rows) failures = rows_in(computation->records, &collective_failures_schema);
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    rows_sort(failures, "source");
    ROWS_FOREACH (const CollectiveFailure, failure, failures) {
        g_hash_table_add(keys, (gpointer)run_key(failure->source, failure->run, failure->cause));
        report_failure(computation, failure);
    }
    for (unsigned i = 0; i < measured->len; i++) {
        Measured *series = measured->pdata[i];
        const char *source = series->summary.source;
        double run = series->summary.run;
        series->gave_wrong_values =
            g_hash_table_contains(keys, run_key(source, run, "wrong-values"));
        series->is_below_threshold =
            g_hash_table_contains(keys, run_key(source, run, "below-threshold"));
        series->summary.failed = series->gave_wrong_values || series->is_below_threshold ||
                                 g_hash_table_contains(keys, run_key(source, run, "aborted"));
    }
}

/* A series is named after its file, and after its run where the file measures one thing twice. */
static void label_series(const GPtrArray *measured) {
    g_autoptr(Rows) all = rows_new(&collective_series_schema);
    g_autofree const char **labels = g_new(const char *, measured->len);
    for (unsigned i = 0; i < measured->len; i++) {
        Measured *series = measured->pdata[i];
        labels[i] = series->summary.source;
        rows_add(all, &series->summary);
    }
    paths_to_labels(labels, measured->len);
    for (unsigned i = 0; i < measured->len; i++)
        ((Measured *)measured->pdata[i])->summary.label = labels[i];
    g_autoptr(GPtrArray) twins = rows_group(all, "source setup");
    for (unsigned i = 0; i < twins->len; i++)
        ROWS_FOREACH (CollectiveSeries, series, (Rows *)twins->pdata[i])
            if (rows_length(twins->pdata[i]) > 1)
                series->label = intern_printf("%s, run %.0f", series->label, series->run);
}

static void store_series(Dataset *results, Measured *series) {
    dataset_append_copy(results, &collective_series_schema, &series->summary);
    TABLE_FOREACH (CollectiveCurve, at, series->curve) {
        at->series = series->summary.series;
        at->label = series->summary.label;
        dataset_append_copy(results, &collective_curves_schema, at);
    }
}

void collectives_compute(const Computation *computation) {
    copy_points(computation);
    g_autoptr(Rows) points = rows_in(computation->results, &collective_points_schema);
    g_autoptr(GPtrArray) measured = measure_series(computation, points);
    mark_failures(computation, measured);
    if (!measured->len)
        return;
    label_series(measured);
    for (unsigned i = 0; i < measured->len; i++) {
        store_series(computation->results, measured->pdata[i]);
        track_series(computation, measured->pdata[i]);
    }
    g_autoptr(GArray) pairs = pair_with_references(computation, measured);
    ARRAY_FOREACH (const Pair, pair, pairs)
        compare_pair(computation, *pair);
    group_series(computation, measured, pairs);
    add_scaling(computation->results);
}
