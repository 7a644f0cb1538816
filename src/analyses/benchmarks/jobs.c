/* Compares the jobs of a merged report. */
#include "analyses/benchmarks/variants.h"

#include "base/path.h"
#include "base/text.h"

static void take_curve(VariantValue *value, const Benchmark *benchmark, const char *suite) {
    if (!benchmark->curve)
        return;
    value->parameter = benchmark->parameter;
    value->panel =
        label_with_prefix(suite, curve_without_parameter(benchmark->curve, benchmark->parameter));
    value->x = benchmark->x;
}

/* The names that one of the parts has with several values in `column`. */
static GHashTable *names_that_need(const GPtrArray *parts, const char *column) {
    GHashTable *names = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < parts->len; i++) {
        g_autoptr(GPtrArray) namesakes = rows_group(parts->pdata[i], "name");
        for (unsigned k = 0; k < namesakes->len; k++) {
            const Benchmark *first = rows_at(namesakes->pdata[k], 0);
            if (rows_vary(namesakes->pdata[k], column))
                g_hash_table_add(names, (gpointer)first->name);
        }
    }
    return names;
}

/* `parts` holds the Rows of each job, and `labels` their names. */
static void compare_parts(const Computation *computation, const GPtrArray *parts,
                          const GPtrArray *labels) {
    g_autoptr(Table) values = table_new(&benchmark_variants_schema);
    if (parts->len < 2)
        return;
    g_autoptr(GHashTable) need_suite = names_that_need(parts, "suite");
    g_autoptr(GHashTable) need_file = names_that_need(parts, "source");
    for (unsigned i = 0; i < parts->len; i++) {
        const Rows *benchmarks = parts->pdata[i];
        ROWS_FOREACH (const Benchmark, benchmark, benchmarks) {
            const char *prefix =
                g_hash_table_contains(need_suite, benchmark->name) ? benchmark->suite : NULL;
            if (g_hash_table_contains(need_file, benchmark->name) && benchmark->source)
                prefix = label_with_prefix(path_part(benchmark->source, 0), prefix);
            VariantValue *value = variant_value_add(values, benchmark, BY_JOB, labels->pdata[i]);
            value->case_name = label_with_prefix(prefix, benchmark->name);
            take_curve(value, benchmark, prefix);
        }
    }
    speedups_add(computation, values, NULL);
}

/* A stored merged report has a comparison of its jobs, which is made anew. */
static void forget_compared_jobs(Dataset *results) {
    const Schema *const schemas[] = {&benchmark_variants_schema, &benchmark_comparison_schema,
                                     &benchmark_speedups_schema};
    for (size_t i = 0; i < G_N_ELEMENTS(schemas); i++) {
        const Table *table = dataset_find(results, schemas[i]);
        const Column *dimension = schema_column(schemas[i], "dimension");
        for (size_t row = table ? table_length(table) : 0; row-- > 0;) {
            if (!text_equal(cell_text(table_row(table, row), dimension), BY_JOB))
                continue;
            g_array_remove_index(table->rows, (guint)row);
            if (table->jobs && row < table->jobs->len)
                g_ptr_array_remove_index(table->jobs, (guint)row);
        }
    }
}

void variants_compare_jobs(const Computation *computation) {
    forget_compared_jobs(computation->results);
    const Table *table = dataset_find(computation->results, &benchmarks_schema);
    if (!table || setting_is(computation->settings, "benchmarks.compare", "none"))
        return;
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < table_length(table); i++) {
        const Benchmark *benchmark = table_row(table, i);
        if (!names->len || table_job(table, i) != names->pdata[names->len - 1]) {
            g_ptr_array_add(names, (gpointer)table_job(table, i));
            g_ptr_array_add(jobs, rows_new(&benchmarks_schema));
        }
        if (benchmark->better && benchmark->name && benchmark->metric)
            rows_add(jobs->pdata[jobs->len - 1], benchmark);
    }
    compare_parts(computation, jobs, names);
}
