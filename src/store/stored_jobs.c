#include "store/stored_jobs.h"

#include "base/date.h"
#include "base/text.h"

#include <string.h>

/* The higher, the better `name` describes the run; 0 if it does not. */
static int likeness(const RunInfo *run, const char *name) {
    if (!name || text_equal(run->run_id, name))
        return 3;
    if (run_is_named(run, name))
        return 2;
    gint64 date;
    if (!strpbrk(name, "-@") || !date_parse(name, &date))
        return 0;
    if (text_equal(date_day_text(date), name))
        return text_equal(date_day_text(run->date), name);
    return run->date <= date;
}

static const StoredFile *find_run(const StoredJobQuery *query) {
    const StoredFile *found = NULL;
    int best = 1;
    ARRAY_FOREACH (const StoredFile, file, query->files) {
        const RunInfo *run = &file->run.info;
        if (labels_text(run) == query->labels && run->run_id != query->excluded &&
            likeness(run, query->name) >= best) {
            best = likeness(run, query->name);
            found = file;
        }
    }
    return found;
}

/* A series that an earlier file of the run has given is in `seen`. */
static void add_file(const StoredJobQuery *query, const StoredFile *file, GHashTable *seen,
                     Dataset *results, Diagnostics *diagnostics) {
    char *rows, *rest = NULL;
    g_autoptr(Source) source = store_open(query->folder, file, query->settings, diagnostics, &rows);
    if (!source)
        return;
    for (char *row = strtok_r(rows, "\n", &rest); row; row = strtok_r(NULL, "\n", &rest)) {
        Metric metric;
        if (run_file_parse_row(row, &metric) &&
            g_hash_table_add(seen, (gpointer)series_key(&metric)))
            dataset_append_copy(results, &metrics_schema, &metric);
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
    jobs_add(jobs, &found->run.info, settings_tree(query->settings), g_steal_pointer(&results));
    return true;
}
