#include "store/measured_run.h"

#include "base/intern.h"
#include "base/text.h"
#include "records/job.h"
#include "store/store.h"

static void measured_run_clear(gpointer data) {
    table_free(((MeasuredRun *)data)->metrics);
    g_ptr_array_unref(((MeasuredRun *)data)->originals);
    g_ptr_array_unref(((MeasuredRun *)data)->owners);
}

GArray *measured_runs_new(void) {
    GArray *runs = array_new(MeasuredRun);
    g_array_set_clear_func(runs, measured_run_clear);
    return runs;
}

MeasuredRun *measured_runs_add(GArray *runs, const RunInfo *info, double order) {
    return array_push(
        runs, &(MeasuredRun){.run = {.info = *info, .order = order, .environment = NO_ENVIRONMENT},
                             .metrics = table_new(&metrics_schema),
                             .originals = g_ptr_array_new(),
                             .owners = g_ptr_array_new()});
}

static const char *key_of(const Job *job, const Metric *metric) {
    return TEXT_KEY(metric->series, labels_text(&job->info));
}

/* The series that more than one job of a run has, by key_of. */
static GHashTable *find_shared_series(const GPtrArray *jobs) {
    GHashTable *shared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; jobs->len > 1 && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        g_autoptr(Rows) metrics = rows_in(job->results, &metrics_schema);
        ROWS_FOREACH (const Metric, metric, metrics)
            if (!g_hash_table_add(seen, (gpointer)key_of(job, metric)))
                g_hash_table_add(shared, (gpointer)key_of(job, metric));
    }
    return shared;
}

/* A shared series takes each job's name, so that one job is never compared with another. */
static void add_metrics(MeasuredRun *run, const Job *job, GHashTable *shared) {
    g_autoptr(Rows) metrics = rows_in(job->results, &metrics_schema);
    g_ptr_array_extend(run->originals, metrics->items, NULL, NULL);
    ROWS_FOREACH (const Metric, metric, metrics) {
        g_ptr_array_add(run->owners, job->results);
        Metric *copy = table_append_copy(run->metrics, metric);
        if (g_hash_table_size(shared) && g_hash_table_contains(shared, key_of(job, metric))) {
            copy->series = intern_printf("%s@%s", metric->series, job->name);
            copy->source = intern(SHARED_BY_JOBS);
        }
    }
}

MeasuredRun *measured_runs_find(const GArray *runs, const char *labels) {
    ARRAY_FOREACH (MeasuredRun, run, runs)
        if (labels_text(&run->run.info) == labels)
            return run;
    return NULL;
}

GArray *measured_runs_of(const GPtrArray *jobs) {
    GArray *runs = measured_runs_new();
    g_autoptr(GHashTable) shared = find_shared_series(jobs);
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        MeasuredRun *measured = measured_runs_find(runs, labels_text(&job->info));
        if (!measured)
            measured = measured_runs_add(runs, &job->info, 0);
        add_metrics(measured, job, shared);
        environment_combine_files(&measured->run.environment, job->results);
    }
    ARRAY_FOREACH (MeasuredRun, measured, runs) {
        g_autoptr(Rows) metrics = rows_of(measured->metrics);
        if (!measured->run.info.run_id)
            measured->run.info.run_id = default_run_id(&measured->run.info, metrics);
    }
    return runs;
}
