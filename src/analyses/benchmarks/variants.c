/* Chooses the dimension whose values are set side by side, and sorts benchmarks into cases. */
#include "analyses/benchmarks/variants.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "records/benchmarks.h"
#include "records/dimensions.h"

#include <string.h>

enum { FEWEST_POINTS = 3 };

/* In order of preference. */
static const char *const variant_keys[] = {
    "system|variant|impl|implementation|compiler|toolchain|command",
    ("algorithm|algo|method|approach|scheme|library|lib|framework|engine|backend|solver|allocator|"
     "runtime|language|lang|strategy|policy|database|db|codec|tool"),
    "version|build|config|configuration|branch|commit|mode|precision|dtype",
};

/* ---- Cases ---- */

/* Takes "key=" or "key:" off the end of `text`. */
static void drop_key(GString *text, const char *key) {
    size_t length = strlen(key) + 1;
    if (text->len >= length && strchr("=:", text->str[text->len - 1]) &&
        g_str_has_prefix(text->str + text->len - length, key))
        g_string_truncate(text, text->len - length);
}

#define SEPARATORS "/, "

const char *benchmark_case(const Benchmark *benchmark, const char *omitted,
                           const char *also_omitted) {
    g_autoptr(GArray) dimensions = dimensions_split(benchmark->dimensions);
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned index = 0;
    for (const char *at = benchmark->family; *at; at++) {
        if (*at != *PARAMETER_MARK || index == dimensions->len) {
            g_string_append_c(text, *at);
            continue;
        }
        Dimension pair = g_array_index(dimensions, Dimension, index++);
        bool is_omitted = text_equal(pair.key, omitted) || text_equal(pair.key, also_omitted);
        if (is_omitted || g_ascii_isalpha(*pair.value))
            drop_key(text, pair.key);
        while (is_omitted && text->len && strchr(SEPARATORS "-", text->str[text->len - 1]))
            g_string_truncate(text, text->len - 1);
        if (!is_omitted)
            g_string_append(text, pair.value);
    }
    g_string_replace(text, "[]", "", 0);
    const char *label = text->str + strspn(text->str, SEPARATORS);
    return *label ? intern(label) : NULL;
}

static VariantValue *add_value(Table *values, const Benchmark *benchmark, const char *dimension,
                               const char *variant) {
    VariantValue *value = table_append(values);
    value->dimension = intern(dimension);
    value->variant = variant;
    value->metric = benchmark->metric;
    value->unit = benchmark->unit;
    value->better = benchmark->better;
    value->value = benchmark->value;
    value->low = benchmark->low;
    value->high = benchmark->high;
    value->failure = benchmark->failure;
    value->source = benchmark->source;
    value->samples = benchmark->samples;
    return value;
}

static const char *with_prefix(const char *prefix, const char *label) {
    if (!prefix)
        return label;
    return label ? intern_printf("%s: %s", prefix, label) : prefix;
}

/* ---- By a dimension ---- */

/* A dimension's distinct values among some benchmarks. */
typedef struct {
    const char *key;
    GHashTable *values;
    bool is_numeric;
    size_t benchmarks;
} KeyValues;

static void key_values_clear(gpointer key) {
    g_hash_table_unref(((KeyValues *)key)->values);
}

static GArray *list_keys(const Rows *benchmarks) {
    GArray *keys = array_new(KeyValues);
    g_array_set_clear_func(keys, key_values_clear);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks) {
        g_autoptr(GArray) pairs = dimensions_split(benchmark->dimensions);
        ARRAY_FOREACH (const Dimension, pair, pairs) {
            if (!count_of(numbers, pair->key)) {
                array_push(keys, &(KeyValues){pair->key, g_hash_table_new(NULL, NULL), true});
                g_hash_table_insert(numbers, (gpointer)pair->key, GUINT_TO_POINTER(keys->len));
            }
            KeyValues *key = &g_array_index(keys, KeyValues, count_of(numbers, pair->key) - 1);
            g_hash_table_add(key->values, (gpointer)pair->value);
            key->is_numeric &= has_value(dimension_number(pair->value));
            key->benchmarks++;
        }
    }
    return keys;
}

/* The numeric dimension with the most values, if all the benchmarks have it. */
static const char *swept_key(const Rows *benchmarks, const char *compared) {
    g_autoptr(GArray) keys = list_keys(benchmarks);
    const char *swept = NULL;
    unsigned most = FEWEST_POINTS - 1;
    ARRAY_FOREACH (const KeyValues, key, keys) {
        if (key->is_numeric && key->benchmarks == rows_length(benchmarks) &&
            g_hash_table_size(key->values) > most && !text_equal(key->key, compared)) {
            most = g_hash_table_size(key->values);
            swept = key->key;
        }
    }
    return swept;
}

/* Unasked, an unnamed argument that is a number is a size and no variant. */
static Rows *having_dimension(const Settings *settings, const Rows *benchmarks, const char *key) {
    const char *reference = setting_text(settings, "benchmarks.reference");
    bool takes_numbers = !dimension_is_unnamed(key) ||
                         setting_text(settings, "benchmarks.compare") ||
                         (reference && has_value(dimension_number(reference)));
    Rows *having = rows_new(&benchmarks_schema);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks) {
        const char *value = dimensions_get(benchmark->dimensions, key);
        if (value && (takes_numbers || !has_value(dimension_number(value))))
            rows_add(having, benchmark);
    }
    return having;
}

static bool compare_by_dimension(const Computation *computation, const Rows *all, const char *key,
                                 const char *scope) {
    g_autoptr(Rows) benchmarks = having_dimension(computation->settings, all, key);
    g_autoptr(Table) values = table_new(&benchmark_variants_schema);
    const char *swept = swept_key(benchmarks, key);
    bool has_suites = rows_vary(benchmarks, "suite");
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks) {
        VariantValue *value =
            add_value(values, benchmark, key, dimensions_get(benchmark->dimensions, key));
        const char *suite = has_suites ? benchmark->suite : NULL;
        value->case_name = with_prefix(suite, benchmark_case(benchmark, key, NULL));
        if (swept) {
            value->parameter = dimension_is_unnamed(swept) ? NULL : swept;
            value->panel = with_prefix(suite, benchmark_case(benchmark, key, swept));
            value->x = dimension_number(dimensions_get(benchmark->dimensions, swept));
        }
    }
    return speedups_add(computation, values, scope);
}

/* Each benchmark of the file is a variant, in a single case. */
static bool compare_by_name(const Computation *computation, const Rows *benchmarks,
                            const char *dimension, const char *scope) {
    g_autoptr(Table) values = table_new(&benchmark_variants_schema);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        add_value(values, benchmark, dimension, benchmark->result);
    return speedups_add(computation, values, scope);
}

/* How plainly a dimension holds variants; 0 for not at all. */
static int rank_key(const KeyValues *key, const char *reference, bool takes_unnamed) {
    bool has_reference = false, has_telling_value = false;
    GHashTableIter values;
    g_hash_table_iter_init(&values, key->values);
    for (gpointer value; g_hash_table_iter_next(&values, &value, NULL);) {
        has_reference |= reference && text_glob(reference, value);
        has_telling_value |=
            is_named_like_reference(value) || text_is_one_of_any_case(value, "ours|mine|proposed");
    }
    int lists = G_N_ELEMENTS(variant_keys);
    if (has_reference)
        return lists + 3;
    for (int i = 0; i < lists; i++)
        if (text_is_one_of_any_case(key->key, variant_keys[i]))
            return lists + 2 - i;
    if (has_telling_value)
        return 2;
    return takes_unnamed && !key->is_numeric && dimension_is_unnamed(key->key);
}

/* The dimension that plainly holds variants, and takes several values; or NULL. */
static const char *obvious_key(const Computation *computation, const Rows *benchmarks) {
    const Benchmark *first = rows_at(benchmarks, 0);
    const char *reference = setting_text(computation->settings, "benchmarks.reference");
    g_autoptr(GArray) keys = list_keys(benchmarks);
    const char *chosen = NULL;
    int best = 0;
    ARRAY_FOREACH (const KeyValues, key, keys) {
        int rank =
            rank_key(key, reference, text_is_one_of(first->harness, "Google Benchmark|criterion"));
        if (rank > best && g_hash_table_size(key->values) > 1) {
            best = rank;
            chosen = key->key;
        }
    }
    return chosen;
}

/* hyperfine's commands without parameters, unless they differ only in a number. */
static bool are_plain_commands(const Rows *benchmarks) {
    const Benchmark *first = rows_at(benchmarks, 0);
    g_autoptr(Rows) swept = rows_keep_present(rows_copy(benchmarks), "curve");
    return text_equal(first->harness, "hyperfine") && !rows_length(swept) &&
           !dimensions_get(first->dimensions, "command");
}

static bool compare_within_file(const Computation *computation, const Rows *benchmarks,
                                const char *wanted, const char *label) {
    if (text_equal(wanted, BY_NAME))
        return compare_by_name(computation, benchmarks, BY_NAME, label);
    if ((!wanted || text_equal(wanted, "command")) && are_plain_commands(benchmarks))
        return compare_by_name(computation, benchmarks, "command", label);
    const char *key = wanted ? wanted : obvious_key(computation, benchmarks);
    return key && compare_by_dimension(computation, benchmarks, key, label);
}

/* ---- By file or job ---- */

static void take_curve(VariantValue *value, const Benchmark *benchmark, const char *suite) {
    if (!benchmark->curve)
        return;
    value->parameter = benchmark->parameter;
    value->panel =
        with_prefix(suite, curve_without_parameter(benchmark->curve, benchmark->parameter));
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

/* `parts` holds the Rows of each file or job, and `labels` their names. */
static bool compare_parts(const Computation *computation, const GPtrArray *parts,
                          const GPtrArray *labels, const char *dimension) {
    g_autoptr(Table) values = table_new(&benchmark_variants_schema);
    if (parts->len < 2)
        return false;
    g_autoptr(GHashTable) need_suite = names_that_need(parts, "suite");
    g_autoptr(GHashTable) need_file = names_that_need(parts, "source");
    for (unsigned i = 0; i < parts->len; i++) {
        const Rows *benchmarks = parts->pdata[i];
        ROWS_FOREACH (const Benchmark, benchmark, benchmarks) {
            const char *prefix =
                g_hash_table_contains(need_suite, benchmark->name) ? benchmark->suite : NULL;
            if (g_hash_table_contains(need_file, benchmark->name) && benchmark->source)
                prefix = with_prefix(path_part(benchmark->source, 0), prefix);
            VariantValue *value = add_value(values, benchmark, dimension, labels->pdata[i]);
            value->case_name = with_prefix(prefix, benchmark->name);
            take_curve(value, benchmark, prefix);
        }
    }
    return speedups_add(computation, values, NULL);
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
    compare_parts(computation, jobs, names, BY_JOB);
}

/* ---- The choice ---- */

/* Tables that each hold variants, but of other measures, are separate experiments. */
static bool are_separate_experiments(const Computation *computation, const GPtrArray *files) {
    g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const Benchmark *first = rows_at(files->pdata[i], 0);
        if (!first->is_own_table || !obvious_key(computation, files->pdata[i]))
            continue;
        g_autoptr(GPtrArray) metrics = rows_distinct(files->pdata[i], "metric");
        g_hash_table_add(shapes, (gpointer)text_list(metrics, metrics->len));
    }
    return g_hash_table_size(shapes) > 1;
}

static void warn_of_unused_settings(const Computation *computation, bool has_compared) {
    const Settings *settings = computation->settings;
    const char *wanted = setting_text(settings, "benchmarks.compare");
    if (wanted && !has_compared)
        diag_warn(computation->diagnostics, "nothing-to-compare",
                  setting_place(settings, "benchmarks.compare"),
                  "benchmarks.compare is '%s', but no two benchmarks differ in that alone", wanted)
            ->hint = "the column 'dimensions' of data/benchmarks.csv shows what can be compared";
}

void variants_compare(const Computation *computation, const Rows *benchmarks) {
    const char *wanted = setting_text(computation->settings, "benchmarks.compare");
    g_autoptr(Rows) directed = rows_keep_present(rows_copy(benchmarks), "better");
    if (text_equal(wanted, "none") || !rows_length(directed))
        return;
    g_autoptr(GPtrArray) files = rows_group(directed, "source");
    g_autoptr(GPtrArray) labels = rows_distinct(directed, "source");
    paths_to_labels((const char **)labels->pdata, labels->len);
    bool has_compared = false;
    if (wanted ? text_equal(wanted, BY_FILE) : !are_separate_experiments(computation, files))
        has_compared = compare_parts(computation, files, labels, BY_FILE);
    /* Files that each hold one variant, such as those of a folder for each compiler. */
    g_autoptr(Rows) uncompared = rows_new(&benchmarks_schema);
    for (unsigned i = 0; i < files->len && !text_equal(wanted, BY_FILE); i++) {
        if (compare_within_file(computation, files->pdata[i], wanted, labels->pdata[i]))
            has_compared = true;
        else
            rows_extend(uncompared, files->pdata[i]);
    }
    if (rows_vary(uncompared, "source")) {
        const char *key = wanted ? wanted : obvious_key(computation, uncompared);
        has_compared |= key && compare_by_dimension(computation, uncompared, key, NULL);
    }
    warn_of_unused_settings(computation, has_compared);
}
