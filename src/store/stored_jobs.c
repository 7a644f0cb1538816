#include "store/stored_jobs.h"

#include "base/date.h"
#include "base/text.h"
#include "costs/costs.h"

#include <string.h>

bool run_name_as_time(const char *name, gint64 *time) {
    enum { DAY = 24 * 60 * 60 };
    if (!strpbrk(name, "-@") || !date_parse(name, time))
        return false;
    if (text_equal(date_day_text(*time), name))
        *time += DAY - 1;
    return true;
}

/* How a name fits a run; the later, the better. */
typedef enum { FIT_NONE, FIT_DATE, FIT_COMMIT, FIT_ID } Fit;

static Fit fit_of(const RunInfo *run, const char *name) {
    if (!name || text_equal(run->run_id, name))
        return FIT_ID;
    if (run_is_named(run, name))
        return FIT_COMMIT;
    gint64 date;
    if (!run_name_as_time(name, &date))
        return FIT_NONE;
    return run->date <= date ? FIT_DATE : FIT_NONE;
}

/* The latest of the runs that fit best. */
static const StoredFile *find_run(const StoredJobQuery *query) {
    const StoredFile *found = NULL;
    Fit best = FIT_DATE;
    ARRAY_FOREACH (const StoredFile, file, query->files) {
        const RunInfo *run = &file->run.info;
        if (labels_text(run) != query->labels || run->run_id == query->excluded)
            continue;
        Fit fit = fit_of(run, query->name);
        if (fit >= best) {
            best = fit;
            found = file;
        }
    }
    return found;
}

/* Skips the series in `seen`, which an earlier file of the run had. */
static void add_file(const StoredJobQuery *query, const StoredFile *file, GHashTable *seen,
                     Dataset *results, Diagnostics *diagnostics) {
    g_autoptr(Table) metrics = table_new(&metrics_schema);
    g_autoptr(Table) totals = table_new(&metrics_schema);
    store_read_metrics(query->folder, file, query->settings, diagnostics, metrics);
    if (!table_length(metrics))
        return;
    store_read_costs(query->folder, file, query->settings, totals);
    TABLE_FOREACH (Metric, metric, metrics) {
        if (!g_hash_table_add(seen, (gpointer)series_key(metric)))
            continue;
        TABLE_FOREACH (const Metric, total, totals)
            if (total->series == metric->series && total->value == metric->value)
                metric->costs = total->costs;
        dataset_append_copy(results, &metrics_schema, metric);
    }
    if (environment_is_known(&file->run.environment))
        dataset_append_copy(results, &environment_schema, &file->run.environment);
}

bool stored_job_add(const StoredJobQuery *query, GPtrArray *jobs, Diagnostics *diagnostics) {
    const StoredFile *found = find_run(query);
    if (!found)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Dataset) results = dataset_new();
    ARRAY_FOREACH (const StoredFile, file, query->files)
        if (file->run.info.run_id == found->run.info.run_id &&
            labels_text(&file->run.info) == query->labels)
            add_file(query, file, seen, results, diagnostics);
    if (!g_hash_table_size(seen))
        return false;
    costs_to_tables(results);
    jobs_add(jobs, &found->run.info, settings_tree(query->settings), g_steal_pointer(&results));
    return true;
}
