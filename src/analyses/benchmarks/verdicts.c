#include "analyses/benchmarks/verdicts.h"

#include "base/array.h"
#include "base/text.h"
#include "doc/change_words.h"

struct Verdicts {
    GHashTable *changes;      /* Change, by source, name, metric and unit */
    GHashTable *standing_out; /* JudgedResult, by source and name */
};

Verdicts *verdicts_new(const Presentation *presentation) {
    Verdicts *verdicts = g_new(Verdicts, 1);
    *verdicts = (Verdicts){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    if (!presentation->judged)
        return verdicts;
    ARRAY_FOREACH (JudgedResult, result, presentation->judged) {
        const Metric *metric = result->metric;
        g_hash_table_insert(
            verdicts->changes,
            (gpointer)TEXT_KEY(metric->source, metric->name, metric->metric, metric->unit),
            (gpointer)result->change);
        gpointer key = (gpointer)TEXT_KEY(metric->source, metric->name);
        if (change_stands_out(result->change) &&
            !g_hash_table_contains(verdicts->standing_out, key))
            g_hash_table_insert(verdicts->standing_out, key, result);
    }
    return verdicts;
}

void verdicts_free(Verdicts *verdicts) {
    g_hash_table_unref(verdicts->changes);
    g_hash_table_unref(verdicts->standing_out);
    g_free(verdicts);
}

const Change *verdict_on(const Verdicts *verdicts, const Benchmark *benchmark) {
    if (!benchmark || !g_hash_table_size(verdicts->changes))
        return NULL;
    return g_hash_table_lookup(verdicts->changes, TEXT_KEY(benchmark->source, benchmark->result,
                                                           benchmark->metric, benchmark->unit));
}

static const JudgedResult *standing_out(const Verdicts *verdicts, const Benchmark *benchmark) {
    if (!g_hash_table_size(verdicts->standing_out))
        return NULL;
    return g_hash_table_lookup(verdicts->standing_out,
                               TEXT_KEY(benchmark->source, benchmark->result));
}

const Change *verdict_standing_out(const Verdicts *verdicts, const Benchmark *benchmark) {
    const JudgedResult *result = standing_out(verdicts, benchmark);
    return result ? result->change : NULL;
}

/* The results lie in one array, the weightiest first. */
static int compare_weights(gconstpointer a, gconstpointer b, gpointer verdicts) {
    const JudgedResult *first = standing_out(verdicts, *(const Benchmark *const *)a);
    const JudgedResult *second = standing_out(verdicts, *(const Benchmark *const *)b);
    return (first > second) - (first < second);
}

Rows *verdicts_changed(const Verdicts *verdicts, const Rows *benchmarks) {
    Rows *changed = rows_new(&benchmarks_schema);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        if (standing_out(verdicts, benchmark))
            rows_add(changed, benchmark);
    g_ptr_array_sort_with_data(changed->items, compare_weights, (gpointer)verdicts);
    return changed;
}

size_t verdicts_put_first(const Verdicts *verdicts, Rows *benchmarks) {
    g_autoptr(Rows) ordered = verdicts_changed(verdicts, benchmarks);
    size_t count = rows_length(ordered);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        if (!standing_out(verdicts, benchmark))
            rows_add(ordered, benchmark);
    rows_extend(rows_keep_first(benchmarks, 0), ordered);
    return count;
}
