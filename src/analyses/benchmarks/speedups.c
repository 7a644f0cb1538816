/* Speed-ups of variants over their reference. */
#include "analyses/benchmarks/variants.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/vocabulary.h"
#include "stats/ranks.h"
#include "stats/ratio.h"

enum { FEWEST_FOR_TEST = 4 };

/* ---- Which variants belong together ---- */

static const char *root_of(GHashTable *parents, const char *variant) {
    for (const char *parent; (parent = g_hash_table_lookup(parents, variant));)
        variant = parent;
    return variant;
}

/* Two files or jobs must share half the results of the smaller; other variants, any one. */
static GHashTable *link_variants(const Rows *values) {
    GHashTable *parents = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const VariantValue, value, values)
        count_up(sizes, value->variant);
    g_autoptr(GPtrArray) cases = rows_group(values, "case metric unit");
    for (unsigned i = 0; i < cases->len; i++) {
        const VariantValue *first = rows_at(cases->pdata[i], 0);
        ROWS_FOREACH (const VariantValue, other, (const Rows *)cases->pdata[i]) {
            const char *root = root_of(parents, first->variant);
            const char *other_root = root_of(parents, other->variant);
            if (root == other_root)
                continue;
            unsigned count = count_up(shared, TEXT_KEY(first->variant, other->variant));
            unsigned smaller =
                MIN(count_of(sizes, first->variant), count_of(sizes, other->variant));
            if (2 * count >= smaller || !text_equal(first->dimension, BY_FILE))
                g_hash_table_insert(parents, (gpointer)other_root, (gpointer)root);
        }
    }
    return parents;
}

/* ---- One comparison ---- */

static const char *choose_reference(const Computation *computation, const Rows *values,
                                    const GPtrArray *variants) {
    const char *glob = setting_text(computation->settings, "benchmarks.reference");
    ROWS_FOREACH (const VariantValue, value, values) {
        bool is_file = text_equal(value->dimension, BY_FILE);
        if (glob &&
            (text_glob(glob, value->variant) || (is_file && path_glob(glob, value->source))))
            return value->variant;
    }
    for (unsigned i = 0; i < variants->len; i++)
        if (value_names_reference(variants->pdata[i]))
            return variants->pdata[i];
    return variants->pdata[0];
}

static bool has_enough_samples(const VariantValue *value) {
    return value->samples && value->samples->count >= FEWEST_FOR_TEST;
}

static Measured measured_of(const VariantValue *value) {
    return (Measured){.value = value->value,
                      .low = value->low,
                      .high = value->high,
                      .repeats = value->samples ? value->samples->values : NULL,
                      .count = value->samples ? value->samples->count : 0};
}

static CaseSpeedup speedup_of(const VariantValue *reference, const VariantValue *candidate) {
    CaseSpeedup row = {.dimension = reference->dimension,
                       .reference = reference->variant,
                       .candidate = candidate->variant,
                       .case_name = reference->case_name,
                       .metric = reference->metric,
                       .reference_value = reference->value,
                       .value = candidate->value,
                       .p = NAN,
                       .unit = reference->unit,
                       .scope = reference->scope};
    Ratio speedup = stats_speedup(measured_of(reference), measured_of(candidate),
                                  better_parse(reference->better) == BETTER_HIGHER);
    row.speedup = speedup.ratio;
    row.ci_low = speedup.ci_low;
    row.ci_high = speedup.ci_high;
    return row;
}

/* The rank test for one row of the speed-ups. */
typedef struct {
    const Samples *reference, *candidate;
    size_t row;
    double p;
} RankTest;

static void run_test(void *tests, size_t index) {
    RankTest *test = &g_array_index((GArray *)tests, RankTest, index);
    test->p = stats_mann_whitney_p(test->reference->values, test->reference->count,
                                   test->candidate->values, test->candidate->count);
}

static void run_tests(GArray *tests, Table *speedups, int threads) {
    enum { WORTH_THREADS = 100000 };
    size_t samples = 0;
    ARRAY_FOREACH (const RankTest, test, tests)
        samples += test->candidate->count;
    parallel_for(tests->len, samples >= WORTH_THREADS ? threads : 1, run_test, tests);
    ARRAY_FOREACH (const RankTest, test, tests)
        ((CaseSpeedup *)table_row(speedups, test->row))->p = test->p;
}

static void mark_best(const Rows *values) {
    const VariantValue *first = rows_at(values, 0);
    const VariantValue *best = better_parse(first->better) == BETTER_HIGHER
                                   ? rows_largest(values, "value")
                                   : rows_smallest(values, "value");
    ROWS_FOREACH (VariantValue, value, values)
        value->best = best && value->value == best->value && rows_length(values) > 1;
}

static void add_case(Table *speedups, GArray *tests, const Rows *values, const char *reference) {
    mark_best(values);
    g_autoptr(Rows) references = rows_keep_text(rows_copy(values), "variant", reference);
    const VariantValue *base = rows_at(references, 0);
    if (!base || !has_value(base->value))
        return;
    ROWS_FOREACH (const VariantValue, value, values) {
        if (value->variant == reference || !has_value(value->value))
            continue;
        CaseSpeedup row = speedup_of(base, value);
        if (has_enough_samples(base) && has_enough_samples(value))
            array_push(tests, &(RankTest){base->samples, value->samples, table_length(speedups)});
        table_append_copy(speedups, &row);
    }
}

static void add_mean(Dataset *results, const Rows *cases) {
    const CaseSpeedup *first = rows_at(cases, 0);
    g_autoptr(GArray) speedups = rows_numbers(cases, "speedup");
    if (!speedups->len)
        return;
    Summary summary = stats_summarise(doubles(speedups), speedups->len);
    MeanSpeedup mean = {.dimension = first->dimension,
                        .reference = first->reference,
                        .candidate = first->candidate,
                        .metric = first->metric,
                        .cases = speedups->len,
                        .geomean = stats_geometric_mean(doubles(speedups), speedups->len),
                        .best = summary.max,
                        .worst = summary.min,
                        .scope = first->scope};
    ARRAY_FOREACH (const double, speedup, speedups)
        mean.worse_cases += *speedup < 1;
    dataset_append_copy(results, &benchmark_speedups_schema, &mean);
}

/* Where a variant has a case twice, as in two files, there is no telling which is meant. */
static bool is_ambiguous(const Computation *computation, const Rows *values, bool was_asked) {
    g_autoptr(GPtrArray) cells = rows_group(values, "variant case metric unit");
    const Rows *largest = groups_largest(cells);
    const VariantValue *twin = rows_at(largest, 1);
    if (twin && was_asked)
        diag_warn(computation->diagnostics, "ambiguous-comparison", (Place){twin->source, 0},
                  "%s has several results for %s, so it is not compared",
                  text_shorten(twin->variant, 60),
                  twin->case_name ? text_shorten(twin->case_name, 80) : twin->metric)
            ->hint =
            "give the files a dimension that tells them apart, with 'path' in inputs.tables";
    return twin != NULL;
}

/* `number` counts the comparisons that the scope has so far. */
static bool add_comparison(const Computation *computation, const Rows *values, const char *scope,
                           unsigned number) {
    g_autoptr(GPtrArray) variants = rows_distinct(values, "variant");
    bool was_asked = setting_text(computation->settings, "benchmarks.compare") != NULL;
    if (variants->len < 2 || is_ambiguous(computation, values, was_asked))
        return false;
    const char *reference = choose_reference(computation, values, variants);
    if (!scope)
        scope = reference;
    else if (number)
        scope = intern_printf("%s (%u)", scope, number + 1);
    ROWS_FOREACH (VariantValue, value, values) {
        value->scope = scope;
        value->is_reference = value->variant == reference;
    }
    g_autoptr(Table) speedups = table_new(&benchmark_comparison_schema);
    g_autoptr(GPtrArray) cases = rows_group(values, "metric unit case");
    g_autoptr(GArray) tests = array_new(RankTest);
    for (unsigned i = 0; i < cases->len; i++)
        add_case(speedups, tests, cases->pdata[i], reference);
    run_tests(tests, speedups, computation->threads);
    if (!table_length(speedups))
        return false;
    ROWS_FOREACH (const VariantValue, value, values)
        dataset_append_copy(computation->results, &benchmark_variants_schema, value);
    g_autoptr(Rows) rows = rows_of(speedups);
    g_autoptr(GPtrArray) candidates = rows_group(rows, "metric candidate");
    for (unsigned i = 0; i < candidates->len; i++) {
        ROWS_FOREACH (const CaseSpeedup, row, (const Rows *)candidates->pdata[i])
            dataset_append_copy(computation->results, &benchmark_comparison_schema, row);
        add_mean(computation->results, candidates->pdata[i]);
    }
    return true;
}

bool speedups_add(const Computation *computation, const Table *values, const char *scope) {
    g_autoptr(Rows) rows = rows_of(values);
    g_autoptr(GHashTable) parents = link_variants(rows);
    ROWS_FOREACH (VariantValue, value, rows)
        value->scope = root_of(parents, value->variant);
    g_autoptr(GPtrArray) comparisons = rows_group(rows, "scope");
    unsigned count = 0;
    for (unsigned i = 0; i < comparisons->len; i++)
        count += add_comparison(computation, comparisons->pdata[i], scope, count);
    return count > 0;
}
