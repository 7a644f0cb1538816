#include "analyses/benchmarks/pasts.h"

#include "base/array.h"
#include "base/text.h"
#include "doc/change_words.h"

static gpointer key_of_metric(const Metric *metric) {
    return (gpointer)TEXT_KEY(metric->source, metric->name, metric->metric, metric->unit);
}

static gpointer key_of_benchmark(const Benchmark *row) {
    return (gpointer)TEXT_KEY(row->source, row->result, row->metric, row->unit);
}

GHashTable *benchmark_pasts(const Presentation *presentation) {
    GHashTable *pasts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!(presentation->judged && presentation->judged->len) && !presentation->counterparts)
        return pasts;
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL);
    if (presentation->counterparts) {
        g_autoptr(Rows) baseline = rows_in(presentation->baseline, &benchmarks_schema);
        ROWS_FOREACH (Benchmark, row, baseline)
            if (has_value(row->value))
                g_hash_table_insert(earlier, key_of_benchmark(row), row);
    }
    g_autoptr(GHashTable) changes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) standing_out = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; presentation->judged && i < presentation->judged->len; i++) {
        JudgedResult *result = &g_array_index(presentation->judged, JudgedResult, i);
        g_hash_table_insert(changes, key_of_metric(result->metric), (gpointer)result->change);
        gpointer name = (gpointer)TEXT_KEY(result->metric->source, result->metric->name);
        if (change_stands_out(result->change) && !g_hash_table_contains(standing_out, name))
            g_hash_table_insert(standing_out, name, result);
    }
    g_autoptr(Rows) current = rows_in(presentation->results, &benchmarks_schema);
    ROWS_FOREACH (Benchmark, row, current) {
        const Metric *match = counterpart_result(presentation->counterparts, row->source,
                                                 row->result, row->metric, row->unit);
        BenchmarkPast past = {
            match ? g_hash_table_lookup(earlier, key_of_metric(match)) : NULL,
            g_hash_table_lookup(changes, key_of_benchmark(row)),
            g_hash_table_lookup(standing_out, TEXT_KEY(row->source, row->result))};
        g_hash_table_insert(pasts, row, g_memdup2(&past, sizeof past));
    }
    return pasts;
}

BenchmarkPast past_of(GHashTable *pasts, const Benchmark *benchmark) {
    const BenchmarkPast *past = g_hash_table_lookup(pasts, benchmark);
    return past ? *past : (BenchmarkPast){0};
}

bool pasts_have_baseline(GHashTable *pasts, const Rows *benchmarks) {
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        if (past_of(pasts, benchmark).before)
            return true;
    return false;
}

/* The judged results lie in one array, the weightiest first. */
static int compare_weights(gconstpointer a, gconstpointer b, gpointer pasts) {
    const JudgedResult *first = past_of(pasts, *(const Benchmark *const *)a).standing_out;
    const JudgedResult *second = past_of(pasts, *(const Benchmark *const *)b).standing_out;
    return first && second ? (first > second) - (first < second) : !first - !second;
}

size_t pasts_put_changed_first(GHashTable *pasts, Rows *benchmarks) {
    size_t changed = 0;
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        changed += past_of(pasts, benchmark).standing_out != NULL;
    if (changed)
        g_ptr_array_sort_with_data(benchmarks->items, compare_weights, pasts);
    return changed;
}
