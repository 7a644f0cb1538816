/* fio's JSON. Jobs of one name ran together, so their rates add up. */
#include "base/intern.h"
#include "base/number.h"
#include "input/json.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

#include <string.h>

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

static void add_direction(Totals *totals, const Value *direction) {
    double iops = value_get_number(direction, "iops");
    if (!(iops > 0))
        return;
    /* Version 2 has microseconds, and only KiB/s. */
    const Value *latency = value_get(direction, "clat_ns");
    double per_second = latency ? 1e9 : 1e6, bytes = value_get_number(direction, "bw_bytes");
    if (!latency)
        latency = value_get(direction, "clat");
    const Value *percentiles = value_get(latency, "percentile");
    if (!percentiles)
        percentiles = value_get(direction, "lat_ns.percentile");
    totals->iops += iops;
    totals->bytes_per_second += has_value(bytes) ? bytes : 1024 * value_get_number(direction, "bw");
    totals->latency_times_iops += iops * value_get_number(latency, "mean") / per_second;
    totals->p99 = fmax(totals->p99, value_get_number(percentiles, "99.000000") / per_second);
}

static void add_metric(Source *source, Dataset *records, Measurement measurement,
                       const char *metric, double value, const char *unit) {
    measurement.sample = value;
    measurement_convert_as(&measurement, metric, unit);
    if (has_value(value) || measurement.failure)
        measurement_add(source, records, &measurement);
}

static void add_jobs(Source *source, const char *name, const GPtrArray *jobs, Dataset *records) {
    static const char *const directions[] = {"read", "write", "trim", "mixed"};
    Measurement job = measurement_new((Place){source->path, 0}, "fio", NULL, name);
    parameters_find(&job, false);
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
        add_metric(source, records, named, "throughput", totals.bytes_per_second, "B/s");
        add_metric(source, records, named, "iops", totals.iops, "op/s");
        add_metric(source, records, named, "latency", totals.latency_times_iops / totals.iops, "s");
        add_metric(source, records, named, "p99", totals.p99, "s");
    }
    if (job.failure && dataset_row_count(records) == before)
        add_metric(source, records, job, "throughput", NAN, "B/s");
}

static void read_file(Source *source, Dataset *records) {
    source_start_at(source, document_start(source));
    g_autoptr(Value) document = json_read_document(source);
    const Value *jobs = value_get(document, "jobs");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < value_length(jobs); i++) {
        gpointer name = (gpointer)value_get_text(value_at(jobs, i), "jobname");
        if (!g_hash_table_contains(by_name, name)) {
            g_hash_table_insert(by_name, name, g_ptr_array_new());
            g_ptr_array_add(names, name);
        }
        g_ptr_array_add(g_hash_table_lookup(by_name, name), value_at(jobs, i));
    }
    for (unsigned i = 0; i < names->len; i++)
        add_jobs(source, names->pdata[i], g_hash_table_lookup(by_name, names->pdata[i]), records);
}

const Reader fio_reader = {"fio", "fio's JSON", probe, read_file,
                           .command = "fio --output-format=json --output=FILE JOB"};
