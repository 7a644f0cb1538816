/* Lists an experiment's variants side by side, with a name for each case. */
#include "analyses/benchmarks/variants.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/contest.h"
#include "experiment/words.h"
#include "experiment/work_in_names.h"

#include <string.h>

enum { FEWEST_POINTS = 3 };

VariantValue *variant_value_add(Table *values, const Benchmark *benchmark, const char *dimension,
                                const char *variant) {
    VariantValue *value = table_append(values);
    value->dimension = intern(dimension);
    value->variant = variant;
    value->metric = benchmark->metric;
    value->unit = benchmark->unit;
    value->better = benchmark->better;
    value->value = benchmark_sound_value(benchmark);
    value->low = benchmark->low;
    value->high = benchmark->high;
    value->failure = benchmark->failure ? benchmark->failure : benchmark->errors;
    value->source = benchmark->source;
    value->samples = benchmark->samples;
    return value;
}

const char *label_with_prefix(const char *prefix, const char *label) {
    if (!prefix)
        return label;
    return label ? intern_printf("%s: %s", prefix, label) : prefix;
}

/* One variant's value in one case. */
typedef struct {
    unsigned row, case_row;
    const char *variant;
} Placing;

/* How the cases of one comparison are named. */
typedef struct {
    const Contest *contest;
    GPtrArray *omitted;      /* keys that the benchmark's name leaves out */
    GPtrArray *from_paths;   /* Factor: they go before the name */
    GPtrArray *from_columns; /* Factor: they stand for a name that holds the variant */
} CaseNaming;

/* The numeric factor with the most values, if every entry has it. */
static const Factor *swept_factor(const Contest *contest, const GArray *rows) {
    const Factor *swept = NULL;
    unsigned most = FEWEST_POINTS - 1;
    FACTOR_FOREACH (factor, contest->case_factors) {
        g_autoptr(TypedColumn) own = typed_column_select(factor->column, indexes(rows), rows->len);
        bool has_all = factor_is_swept(factor);
        for (size_t row = 0; row < own->length && has_all; row++)
            has_all = has_value(typed_number(own, row));
        g_autoptr(GArray) distinct = has_all ? typed_distinct_rows(own) : NULL;
        if (distinct && distinct->len > most) {
            most = distinct->len;
            swept = factor;
        }
    }
    return swept;
}

static CaseNaming naming_of(const Contest *contest, const GArray *rows, const Factor *left_out) {
    CaseNaming naming = {contest, g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    FACTOR_FOREACH (factor, contest->experiment->factors)
        if (factor == left_out || factor == contest->factor ||
            (factor_is_setting(factor) && !g_ptr_array_find(contest->case_factors, factor, NULL)))
            g_ptr_array_add(naming.omitted, (gpointer)factor_key(factor));
    g_autoptr(GPtrArray) kept = g_ptr_array_copy(contest->case_factors, NULL, NULL);
    g_ptr_array_remove(kept, (gpointer)left_out);
    g_autoptr(GPtrArray) differing = factors_that_differ(kept, indexes(rows), rows->len);
    FACTOR_FOREACH (factor, differing) {
        bool goes_before =
            factor->origin == ORIGIN_PATH || text_equal(factor_key(factor), "suite") ||
            (factor->origin == ORIGIN_NAME && text_equal(factor_key(factor), MODEL_KEY));
        g_ptr_array_add(goes_before ? naming.from_paths : naming.from_columns, factor);
    }
    return naming;
}

static void naming_clear(CaseNaming *naming) {
    g_ptr_array_unref(naming->omitted);
    g_ptr_array_unref(naming->from_paths);
    g_ptr_array_unref(naming->from_columns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CaseNaming, naming_clear)

static const char *case_name(const CaseNaming *naming, size_t row) {
    const Benchmark *benchmark = experiment_benchmark(naming->contest->experiment, row);
    FactorOrigin origin = naming->contest->factor->origin;
    const char *name = benchmark->name;
    if (origin == ORIGIN_NAME)
        name = factors_label(naming->from_columns, row);
    else if (origin == ORIGIN_COLUMN || naming->omitted->len > 1)
        name = benchmark_case(benchmark, naming->omitted);
    return label_with_prefix(factors_label(naming->from_paths, row), name);
}

static bool add_comparison(const Computation *computation, const Contest *contest,
                           const GArray *entries, const char *dimension, const char *scope) {
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const Placing, entry, entries)
        array_push(rows, &entry->case_row);
    const Factor *swept = swept_factor(contest, rows);
    g_auto(CaseNaming) cases = naming_of(contest, rows, NULL);
    g_auto(CaseNaming) panels = naming_of(contest, rows, swept);
    g_autoptr(GPtrArray) differing =
        factors_that_differ(contest->case_factors, indexes(rows), rows->len);
    g_autoptr(Table) values = table_new(&benchmark_variants_schema);
    ARRAY_FOREACH (const Placing, entry, entries) {
        VariantValue *value =
            variant_value_add(values, experiment_benchmark(contest->experiment, entry->row),
                              dimension, entry->variant);
        value->case_name = case_name(&cases, entry->case_row);
        if (value->case_name && strchr(value->case_name, '='))
            value->case_label = factors_label(differing, entry->case_row);
        if (!swept)
            continue;
        value->parameter = dimension_is_unnamed(factor_key(swept)) ? NULL : factor_key(swept);
        value->panel = case_name(&panels, entry->case_row);
        value->x = typed_number(swept->column, entry->case_row);
    }
    return speedups_add(computation, values, scope);
}

/* The file that holds all of a case's variants; or NULL. */
static const char *only_file(const Experiment *experiment, const GArray *entrants) {
    const char *source =
        experiment_row(experiment, g_array_index(entrants, Entrant, 0).row)->source;
    ARRAY_FOREACH (const Entrant, entrant, entrants)
        if (experiment_row(experiment, entrant->row)->source != source)
            return NULL;
    return source;
}

static bool each_variant_is_a_file(const Contest *contest) {
    g_autofree unsigned *firsts = row_groups_firsts(contest->variants);
    const Experiment *experiment = contest->experiment;
    for (size_t row = 0; row < experiment->length; row++)
        if (experiment_row(experiment, row)->source !=
            experiment_row(experiment, firsts[contest->variants->of_row[row]])->source)
            return false;
    return contest->factor->origin == ORIGIN_PATH && !experiment->paths->is_given &&
           !experiment_factor(experiment, FACTOR_REPEAT);
}

/* The files in which some case has several variants. */
static GHashTable *files_with_rivals(const Contest *contest, const GPtrArray *cases) {
    GHashTable *files = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < cases->len; i++)
        if (((const GArray *)cases->pdata[i])->len > 1)
            g_hash_table_add(files, (gpointer)only_file(contest->experiment, cases->pdata[i]));
    return files;
}

/* Variants within a file make a comparison for each file; the others make one together. */
static bool compare_by(const Computation *computation, const Contest *contest, GHashTable *labels) {
    const Experiment *experiment = contest->experiment;
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    ARRAY_FOREACH (const ExperimentMetric, metric, experiment->metrics)
        /* A k6 run's lesser timings have metrics of their own here, and join no mean. */
        if (text_equal(metric->name, experiment_benchmark(experiment, metric->rows[0])->metric))
            g_ptr_array_extend_and_steal(cases, contest_cases(contest, metric));
    bool is_by_file = each_variant_is_a_file(contest);
    g_autoptr(GHashTable) own_scopes = files_with_rivals(contest, cases);
    g_autoptr(GPtrArray) scopes = g_ptr_array_new();
    g_autoptr(GHashTable) entries_by_scope =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < cases->len; i++) {
        const char *file = only_file(experiment, cases->pdata[i]);
        gpointer scope =
            g_hash_table_contains(own_scopes, file) ? g_hash_table_lookup(labels, file) : NULL;
        if (!g_hash_table_contains(entries_by_scope, scope)) {
            g_ptr_array_add(scopes, scope);
            g_hash_table_insert(entries_by_scope, scope, array_new(Placing));
        }
        ARRAY_FOREACH (const Entrant, entrant, (const GArray *)cases->pdata[i]) {
            const char *source = experiment_row(experiment, entrant->row)->source;
            Placing entry = {entrant->row, entrant->case_row,
                             is_by_file ? g_hash_table_lookup(labels, source)
                                        : contest->names->pdata[entrant->variant]};
            array_push(g_hash_table_lookup(entries_by_scope, scope), &entry);
        }
    }
    bool has_compared = false;
    for (unsigned i = 0; i < scopes->len; i++)
        has_compared |= add_comparison(
            computation, contest, g_hash_table_lookup(entries_by_scope, scopes->pdata[i]),
            is_by_file ? BY_FILE : factor_key(contest->factor), scopes->pdata[i]);
    return has_compared;
}

/* From the path of each file that has a direction, to its shortest name. */
static GHashTable *file_labels(const Rows *benchmarks) {
    g_autoptr(Rows) directed = rows_keep_present(rows_copy(benchmarks), "better");
    g_autoptr(GPtrArray) paths = rows_distinct(directed, "source");
    return paths_labelled(paths);
}

static void warn_of_unused_settings(const Computation *computation, bool has_compared) {
    const Settings *settings = computation->settings;
    const char *wanted = setting_text(settings, "benchmarks.compare");
    if (wanted && !has_compared && !text_equal(wanted, "none"))
        diag_warn(computation->diagnostics, "nothing-to-compare",
                  setting_place(settings, "benchmarks.compare"),
                  "benchmarks.compare is '%s', but no two benchmarks differ in that alone", wanted)
            ->hint = "the column 'dimensions' of data/benchmarks.csv shows what can be compared";
}

void variants_compare(const Computation *computation, const Rows *benchmarks,
                      const GPtrArray *experiments) {
    g_autoptr(GHashTable) labels = file_labels(benchmarks);
    bool has_compared = false;
    for (unsigned i = 0; i < experiments->len; i++) {
        const Experiment *experiment = experiments->pdata[i];
        FACTOR_FOREACH (factor, experiment->variants) {
            g_autoptr(Contest) contest = contest_new(experiment, factor);
            has_compared |= compare_by(computation, contest, labels);
        }
    }
    if (g_hash_table_size(labels))
        warn_of_unused_settings(computation, has_compared);
}
