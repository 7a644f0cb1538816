#include "records/job.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"

static void job_free(gpointer data) {
    Job *job = data;
    value_free(job->options);
    dataset_free(job->results);
    g_free(job);
}

GPtrArray *jobs_new(void) {
    return g_ptr_array_new_with_free_func(job_free);
}

Job *jobs_add(GPtrArray *jobs, const RunInfo *info, Value *options, Dataset *results) {
    Job *job = g_new0(Job, 1);
    *job = (Job){.info = *info, .options = options, .results = results};
    g_ptr_array_add(jobs, job);
    return job;
}

static int compare_names(gconstpointer a, gconstpointer b) {
    return text_compare_natural((*(Job *const *)a)->name, (*(Job *const *)b)->name);
}

/* How many jobs have the nth job's labels, and with `and_id` its run id too. */
static unsigned count_alike(const GPtrArray *jobs, const char **labels, unsigned n, bool and_id) {
    const char *id = ((const Job *)jobs->pdata[n])->info.run_id;
    unsigned count = 0;
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        count += labels[i] == labels[n] && (!and_id || job->info.run_id == id);
    }
    return count;
}

/* The nth job's labels, with its run id or else its `file` where they do not tell it apart. */
static const char *default_name(const GPtrArray *jobs, const char **labels, unsigned n,
                                const char *file) {
    if (labels[n] && count_alike(jobs, labels, n, false) == 1)
        return labels[n];
    const char *id = ((const Job *)jobs->pdata[n])->info.run_id;
    const char *detail = id && count_alike(jobs, labels, n, true) == 1 ? id : file;
    return labels[n] ? intern_printf("%s, %s", labels[n], detail) : detail;
}

void jobs_name(GPtrArray *jobs) {
    g_autofree const char **files = g_new(const char *, jobs->len + 1);
    g_autofree const char **labels = g_new(const char *, jobs->len + 1);
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        files[i] = job->path ? job->path : "artifacts";
        labels[i] = labels_text(&job->info);
    }
    paths_to_labels(files, jobs->len);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        const char *name = job->name ? job->name : default_name(jobs, labels, i, files[i]);
        job->name = name;
        for (int copy = 2; !g_hash_table_add(taken, (gpointer)job->name); copy++)
            job->name = intern_printf("%s (%d)", name, copy);
    }
    g_ptr_array_sort(jobs, compare_names);
}

void jobs_merge(const GPtrArray *jobs, Dataset *all) {
    for (unsigned j = 0; j < jobs->len; j++) {
        const Job *job = jobs->pdata[j];
        for (unsigned i = 0; i < job->results->tables->len; i++) {
            const Table *from = job->results->tables->pdata[i];
            Table *to = dataset_table(all, from->schema);
            if (!to->jobs)
                to->jobs = g_ptr_array_new();
            g_ptr_array_set_size(to->jobs, (gint)table_length(to));
            g_array_append_vals(to->rows, from->rows->data, from->rows->len);
            while (to->jobs->len < table_length(to))
                g_ptr_array_add(to->jobs, (gpointer)job->name);
        }
    }
}
