/* JMeter's CSV of samples (.jtl), which has a row for each request. */
#include "base/array.h"
#include "base/text.h"
#include "input/attempts.h"
#include "input/csv.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

static const char *const required[] = {"timeStamp",    "elapsed", "label",
                                       "responseCode", "success", NULL};

/* The requests of one label. */
typedef struct {
    Measurement latency;
    GArray *times_ms; /* of those that succeeded */
    Attempts attempts;
} Sampler;

static void sampler_clear(gpointer sampler) {
    g_array_unref(((Sampler *)sampler)->times_ms);
}

static bool probe(Source *source) {
    return csv_probe(source, required);
}

static Sampler *sampler_of(GArray *samplers, GHashTable *places, const Csv *csv,
                           const char *label) {
    if (!count_of(places, label)) {
        array_push(samplers, &(Sampler){measurement_new(csv_place(csv), "JMeter", NULL, label),
                                        array_new(double)});
        g_hash_table_insert(places, (gpointer)label, GUINT_TO_POINTER(samplers->len));
    }
    return &g_array_index(samplers, Sampler, count_of(places, label) - 1);
}

static void read_requests(Source *source, Dataset *records) {
    g_autoptr(GArray) samplers = array_new(Sampler);
    g_array_set_clear_func(samplers, sampler_clear);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(Csv) csv = csv_open(source, required);
    do {
        int elapsed = csv_column(csv, "elapsed"), label = csv_column(csv, "label");
        int success = csv_column(csv, "success");
        while (csv_next(csv)) {
            double time_ms = csv_amount(csv, elapsed);
            if (!csv_text(csv, label) || isnan(time_ms))
                csv_reject(csv, "it has no label or no time");
            if (!csv_row_ok(csv))
                continue;
            Sampler *sampler = sampler_of(samplers, places, csv, csv_text(csv, label));
            sampler->attempts.attempted++;
            if (text_is_one_of_any_case(csv_cell(csv, success), "true"))
                array_push(sampler->times_ms, &time_ms);
            else
                sampler->attempts.failed++;
        }
    } while (csv_next_table(csv));
    ARRAY_FOREACH (Sampler, sampler, samplers) {
        Measurement *latency = &sampler->latency;
        latency->failure = attempts_failure(source, (long)latency->line, sampler->attempts);
        latency->samples = samples_new(doubles(sampler->times_ms), sampler->times_ms->len);
        measurement_convert_as(latency, "latency", "ms");
        measurement_add(source, records, latency);
    }
}

const Reader jmeter_reader = {"jmeter", "JMeter's samples as CSV", probe, read_requests,
                              .command = "jmeter -n -t PLAN.jmx -l FILE"};
