/* Runs that did not end well. */
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/metrics.h"

static const char *run_key(const char *source, double run, const char *cause) {
    return TEXT_KEY(source, number_key(run), cause);
}

static void report_failure(const Computation *computation, const CollectiveFailure *failure) {
    dataset_append_copy(computation->results, &collective_failures_schema, failure);
    bool is_known = !text_equal(failure->collective, UNKNOWN_COLLECTIVE);
    Setup setup = {.collective = is_known ? failure->collective : NULL, .ranks = failure->ranks};
    const char *title = setup_title(setup);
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
    metric->dimensions = setup_dimensions(setup);
}

GHashTable *report_failures(const Computation *computation) {
    g_autoptr(Rows) failures = rows_in(computation->records, &collective_failures_schema);
    GHashTable *keys = g_hash_table_new(NULL, NULL);
    rows_sort(failures, "source");
    ROWS_FOREACH (const CollectiveFailure, failure, failures) {
        g_hash_table_add(keys, (gpointer)run_key(failure->source, failure->run, failure->cause));
        g_hash_table_add(keys, (gpointer)run_key(failure->source, failure->run, NULL));
        report_failure(computation, failure);
    }
    return keys;
}

bool run_has_failure(GHashTable *failures, const CollectivePoint *point, const char *cause) {
    return g_hash_table_contains(failures, run_key(point->source, point->run, cause));
}
