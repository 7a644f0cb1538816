/* fio's JSON, of one run or of several. Jobs of one name in one group ran together, also on several
 * servers, so their rates add up. A stonewall starts a new group. */
#include "readers/benchmarks/fio.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/reader.h"
#include "records/dimensions.h"

#include <string.h>

static const char *const directions[] = {"read", "write", "trim", "mixed"};

/* Warnings may precede the JSON. */
static const char *document_start(const Source *source) {
    const char *head = source_head(source), *key = strstr(head, "\"fio version\"");
    if (key && source_first_char(source) == '{')
        return head;
    const char *brace = key ? g_strrstr_len(head, key - head, "{") : NULL;
    return brace && brace + 1 + strspn(brace + 1, " \t\n") == key ? brace : NULL;
}

static bool probe(Source *source) {
    return !is_prose_or_code(source) && document_start(source);
}

/* Of one direction, over the jobs of one name. Latencies are in seconds. */
typedef struct {
    double iops, bytes_per_second;
    double latency_times_iops;
    double p99; /* the worst job's, since percentiles do not add up */
} Totals;

/* Under gtod_reduce or disable_clat, the latencies are 0. */
static double measured(const Value *latency, const char *key) {
    double value = value_get_number(latency, key);
    return value > 0 ? value : NAN;
}

static void add_direction(Totals *totals, const Value *direction) {
    double iops = value_get_number(direction, "iops");
    if (!(iops > 0))
        return;
    /* Version 2 has microseconds, and only KiB/s. */
    const Value *latency = json_find(direction, "clat_ns|clat");
    const Value *percentiles =
        json_find(direction, "clat_ns.percentile|clat.percentile|lat_ns.percentile");
    double per_second = value_get(direction, "clat_ns") ? 1e9 : 1e6;
    double bytes = value_get_number(direction, "bw_bytes");
    totals->iops += iops;
    totals->bytes_per_second += has_value(bytes) ? bytes : 1024 * value_get_number(direction, "bw");
    totals->latency_times_iops += iops * measured(latency, "mean") / per_second;
    totals->p99 = fmax(totals->p99, measured(percentiles, "99.000000") / per_second);
}

static const char *with_options(const char *settings, Value *options) {
    if (!value_is_map(options))
        return settings;
    json_object_object_foreach (options, key, value)
        settings = dimensions_add(dimensions_without(settings, key), key, value_text(value));
    return settings;
}

/* The options on which all the jobs agree. */
static const char *shared_options(const FioReport *report, const GPtrArray *jobs) {
    const char *global = with_options(NULL, value_get(report->document, "global options"));
    const char *shared = with_options(global, value_get(jobs->pdata[0], "job options"));
    for (unsigned i = 1; i < jobs->len; i++) {
        g_autoptr(GArray) own =
            dimensions_split(with_options(global, value_get(jobs->pdata[i], "job options")));
        g_autoptr(GArray) pairs = dimensions_split(shared);
        ARRAY_FOREACH (const Dimension, pair, pairs)
            if (!text_equal(pair->value, dimension_among(own, pair->key)))
                shared = dimensions_without(shared, pair->key);
    }
    return shared;
}

/* These options are dimensions even where the name can do without them. */
static void state_load(Measurement *named) {
    static const char *const keys[] = {"rw", "bs", "iodepth", "numjobs"};
    g_autoptr(GArray) stated = dimensions_split(named->dimensions);
    g_autoptr(GArray) options = dimensions_split(named->settings);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!dimension_among(stated, keys[i]))
            named->dimensions =
                dimensions_add(named->dimensions, keys[i], dimension_among(options, keys[i]));
}

/* `number` counts the run's sets of jobs that have this name. The second is no repeat of the first,
 * since the JSON does not say which [global] sections each was under. */
static void add_jobs(Source *source, const FioReport *report, const GPtrArray *jobs,
                     unsigned number, Dataset *records) {
    Measurement job =
        measurement_new(report->place, "fio", NULL, value_get_text(jobs->pdata[0], "jobname"));
    parameters_find(&job, false);
    job.settings = shared_options(report, jobs);
    job.identity = dimensions_add_number(NULL, "set", number);
    job.failure = report->failure;
    if (report->is_from_text)
        job.form = FORM_CONSOLE;
    for (unsigned i = 0; i < jobs->len; i++)
        if (value_get_number(jobs->pdata[i], "error") > 0)
            job.failure =
                intern_printf("it ended with error %s", value_get_text(jobs->pdata[i], "error"));
    size_t before = dataset_row_count(records);
    for (size_t d = 0; d < G_N_ELEMENTS(directions); d++) {
        Totals totals = {.p99 = NAN};
        for (unsigned i = 0; i < jobs->len; i++)
            add_direction(&totals, value_get(jobs->pdata[i], directions[d]));
        if (totals.iops == 0)
            continue;
        Measurement named = job;
        parameters_append(&named, "io", directions[d]);
        state_load(&named);
        measure_add_number(source, records, &named, "throughput", totals.bytes_per_second, "B/s");
        measure_add_number(source, records, &named, "iops", totals.iops, "op/s");
        measure_add_number(source, records, &named, "latency",
                           totals.latency_times_iops / totals.iops, "s");
        measure_add_number(source, records, &named, "p99", totals.p99, "s");
    }
    if (dataset_row_count(records) > before)
        return;
    if (job.failure)
        measure_add_number(source, records, &job, "throughput", NAN, "B/s");
    else
        diag_note(source->diagnostics, "no-io", report->place, "the job %s did no I/O",
                  job.name ? text_shorten(job.name, 80) : "without a name");
}

/* The job's values under these keys, as one interned text. */
static const char *key_of(const Value *job, const char *const *keys) {
    GString *key = g_string_new(NULL);
    for (; *keys; keys++)
        g_string_append_printf(key, "%s\n",
                               value_get(job, *keys) ? value_json(value_get(job, *keys)) : "");
    return intern_take_string(key);
}

/* An array of arrays of the jobs that agree in `keys`, in order of first appearance. */
static GPtrArray *group_jobs(const GPtrArray *jobs, const char *const *keys) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < jobs->len; i++) {
        gpointer key = (gpointer)key_of(jobs->pdata[i], keys);
        if (!g_hash_table_contains(by_key, key)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_key, key, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_key, key), jobs->pdata[i]);
    }
    return groups;
}

static bool is_total(const Value *job) {
    return text_equal(value_get_text(job, "jobname"), "All clients");
}

/* Under --client, one list has every report of every server, those of --status-interval too. If a
 * report has several entries, their total follows the first one, which shows how many each job has
 * in the last. */
static void add_final_entries(GPtrArray *jobs, const Value *entries) {
    static const char *const keys[] = {"hostname", "port", "jobname", "groupid", NULL};
    g_autoptr(GHashTable) in_first_report = g_hash_table_new(NULL, NULL);
    size_t total = 0;
    while (total < value_length(entries) && !is_total(value_at(entries, total)))
        total++;
    for (size_t i = 0; i < total && total < value_length(entries); i++)
        count_up(in_first_report, (gpointer)key_of(value_at(entries, i), keys));
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (size_t i = value_length(entries); i-- > 0;) {
        Value *entry = value_at(entries, i);
        gpointer key = (gpointer)key_of(entry, keys);
        if (!is_total(entry) && count_up(taken, key) <= MAX(1, count_of(in_first_report, key)))
            g_ptr_array_insert(jobs, 0, entry);
    }
}

void fio_add_run(Source *source, const FioReport *report, Dataset *records) {
    static const char *const keys[] = {"jobname", "groupid", "job options.wait_for", NULL};
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    const Value *local = value_get(report->document, "jobs");
    for (size_t i = 0; i < value_length(local); i++)
        g_ptr_array_add(jobs, value_at(local, i));
    add_final_entries(jobs, value_get(report->document, "client_stats"));
    g_autoptr(GPtrArray) sets = group_jobs(jobs, keys);
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < sets->len; i++) {
        const GPtrArray *set = sets->pdata[i];
        unsigned number = count_up(uses, (gpointer)value_get_text(set->pdata[0], "jobname"));
        add_jobs(source, report, set, number, records);
    }
}

/* At least this many milliseconds have passed since the run started; `elapsed` is rounded up. */
static double age_ms(const Value *document) {
    const Value *jobs = value_get(document, "jobs");
    double age = 0;
    for (size_t i = 0; i < value_length(jobs); i++) {
        const Value *job = value_at(jobs, i);
        age = fmax(age, 1000 * (value_get_number(job, "elapsed") - 1));
        for (size_t d = 0; d < G_N_ELEMENTS(directions); d++)
            age = fmax(age, value_get_number(value_get(job, directions[d]), "runtime"));
    }
    return age;
}

/* --status-interval prints the totals so far, again and again. Another run starts after the last
 * report was printed. */
static bool starts_new_run(const Value *document, const Value *before) {
    if (!value_get(document, "jobs"))
        return true;
    double gap_ms = 1000 * (value_get_number(document, "timestamp") -
                            value_get_number(before, "timestamp") + 1);
    if (value_get(document, "timestamp_ms"))
        gap_ms =
            value_get_number(document, "timestamp_ms") - value_get_number(before, "timestamp_ms");
    return gap_ms > age_ms(document);
}

/* In the first seconds of a run, fio gives the largest integer for want of an estimate. */
static bool has_time_left(const Value *document) {
    const Value *jobs = value_get(document, "jobs");
    for (size_t i = 0; i < value_length(jobs); i++) {
        double eta = value_get_number(value_at(jobs, i), "eta");
        if (eta > 0 && eta < G_MAXINT32)
            return true;
    }
    return false;
}

static void read_file(Source *source, Dataset *records) {
    source->keep_rows = true;
    if (source_first_char(source) == '[') /* a build tool's prefix, and no array */
        source_start_at(source, document_start(source));
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    g_autoptr(GString) messages = g_string_new(NULL);
    FioReport last = {0};
    while (json_items_next_among_text(items, messages) && json_items_value(items)) {
        Value *document = json_items_value(items);
        if (!value_get(document, "fio version"))
            continue;
        bool continues = last.document && !starts_new_run(document, last.document);
        if (last.document && !continues)
            fio_add_run(source, &last, records);
        value_free(last.document);
        last = (FioReport){json_object_get(document), json_items_place(items)};
        if (strstr(messages->str, "terminating on signal"))
            last.failure = "fio was ended by a signal";
        else if (continues && has_time_left(document))
            last.failure = "its last report was printed while it was still running";
    }
    if (strstr(messages->str, "\"fio version\""))
        source_skip_row(source, source->line, "bad-row",
                        "a report does not start a line of its own");
    if (!source->failed) /* else it may be a report that the damaged one replaces */
        fio_add_run(source, &last, records);
    value_free(last.document);
    measurements_tell_apart(records);
}

const Reader fio_reader = {"fio", "fio's JSON", probe, read_file,
                           .command = "fio --output-format=json --output=FILE JOB"};
