#include "analyses/benchmarks/experiments.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "base/text_sort.h"
#include "experiment/infer.h"
#include "records/benchmarks.h"
#include "records/dimensions.h"

#include <string.h>

/* ---- Like files ---- */

/* The keys of its dimensions, and its first measure. */
static const char *shape_of_table(const Rows *file, bool only_varying) {
    g_autoptr(Rows) mains = rows_keep_number(rows_copy(file), "main", 1);
    g_autoptr(TypedTable) dimensions = dimensions_of_rows(mains);
    g_autoptr(RowGroups) all = row_groups_new(dimensions->length);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    TYPED_FOREACH (column, dimensions)
        if (!dimension_is_unnamed(column->about.id) &&
            (!only_varying || row_groups_vary(all, column)))
            g_ptr_array_add(keys, (gpointer)column->about.id);
    texts_sort(keys);
    const Benchmark *lead = rows_at(mains, 0);
    g_ptr_array_add(keys, lead ? (gpointer)lead->metric : NULL);
    return text_key_of((const char *const *)keys->pdata, keys->len);
}

/* The same for like files. Asked to compare files, all are alike. */
static const char *kind_of_file(const Computation *computation, const Rows *file) {
    const Benchmark *first = rows_at(file, 0);
    if (setting_is(computation->settings, "benchmarks.compare", BY_FILE))
        return intern("");
    if (!first->is_own_table)
        return intern(first->harness ? first->harness : "");
    return shape_of_table(file, false);
}

/* Tables of one name in several folders are alike even if one has more constant columns. */
static gpointer kind_of_namesake(GHashTable *known, const Rows *file, gpointer own_kind) {
    const Benchmark *first = rows_at(file, 0);
    if (!first->is_own_table)
        return own_kind;
    const char *shape = shape_of_table(file, true);
    gpointer key = (gpointer)TEXT_KEY(path_part(first->source, 0), shape);
    if (!g_hash_table_contains(known, key))
        g_hash_table_insert(known, key, own_kind);
    return g_hash_table_lookup(known, key);
}

/* The Rows of each kind of file, the largest first. */
static GPtrArray *group_like_files(const Computation *computation) {
    GPtrArray *kinds = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    g_autoptr(Rows) benchmarks = rows_in(computation->results, &benchmarks_schema);
    g_autoptr(GPtrArray) files = rows_group(benchmarks, "source");
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_kind = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < files->len; i++) {
        gpointer kind = (gpointer)kind_of_file(computation, files->pdata[i]);
        kind = kind_of_namesake(by_name, files->pdata[i], kind);
        if (!g_hash_table_contains(by_kind, kind)) {
            g_ptr_array_add(kinds, rows_new(&benchmarks_schema));
            g_hash_table_insert(by_kind, kind, kinds->pdata[kinds->len - 1]);
        }
        rows_extend(g_hash_table_lookup(by_kind, kind), files->pdata[i]);
    }
    groups_sort_by_size(kinds);
    return kinds;
}

/* ---- Experiments ---- */

/* hyperfine's commands without parameters, unless they differ only in a number. */
static bool are_plain_commands(const Rows *benchmarks) {
    const Benchmark *first = rows_at(benchmarks, 0);
    g_autoptr(Rows) swept = rows_keep_present(rows_copy(benchmarks), "curve");
    g_autoptr(GArray) dimensions = dimensions_split(first->dimensions);
    return text_equal(first->harness, "hyperfine") && !rows_length(swept) &&
           !dimension_among(dimensions, "command");
}

static ExperimentHints hints_for(const Settings *settings, const Rows *benchmarks) {
    const Benchmark *first = rows_at(benchmarks, 0);
    ExperimentHints hints = {.compare = setting_text(settings, "benchmarks.compare"),
                             .reference = setting_text(settings, "benchmarks.reference"),
                             .sweep = setting_text(settings, "benchmarks.sweep"),
                             .metric = setting_text(settings, "benchmarks.metric"),
                             .repeats = setting_list(settings, "benchmarks.repeats"),
                             .arguments_may_be_variants =
                                 text_is_one_of(first->harness, "Google Benchmark|criterion")};
    if ((!hints.compare || text_equal(hints.compare, "command")) && are_plain_commands(benchmarks))
        hints.names_as = "command";
    return hints;
}

/* The name without its parameters: "BM_Sort" for "BM_Sort/size:1024". NULL if it has nothing else.
 */
static const char *bare_name(const Benchmark *benchmark) {
    g_autoptr(GArray) pairs = dimensions_split(benchmark->own_dimensions);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    ARRAY_FOREACH (const Dimension, pair, pairs)
        g_ptr_array_add(keys, (gpointer)pair->key);
    return benchmark_case(benchmark, keys);
}

static Observation observation_of(const Benchmark *benchmark, const char *name,
                                  bool names_are_rivals) {
    bool needs_suite = benchmark->result != benchmark->name && !names_are_rivals;
    return (Observation){.source = benchmark->source,
                         .suite = needs_suite ? benchmark->suite : NULL,
                         .name = name,
                         .dimensions = names_are_rivals ? NULL : benchmark->own_dimensions,
                         .metric = benchmark->metric,
                         .unit = benchmark->unit,
                         .better = better_parse(benchmark->better),
                         .value = benchmark_sound_value(benchmark),
                         .low = benchmark->low,
                         .high = benchmark->high,
                         .samples = benchmark->samples,
                         .date = benchmark->date,
                         .is_main = benchmark->main == 1,
                         .row = benchmark};
}

/* The results of a k6 run are measures of one test, and no cases of it. Its first result, the
 * duration of a request, leads; by its mean, if a coarse clock has made any median 0. */
static void take_as_one_test(Table *observations, ExperimentHints *hints) {
    const Benchmark *leader = NULL;
    TABLE_FOREACH (Observation, observation, observations) {
        const Benchmark *benchmark = observation->row;
        leader = leader && leader->source == benchmark->source ? leader : benchmark;
        observation->name =
            intern(strstr(leader->name, "_req_duration") ? "requests" : leader->name);
        observation->is_main = benchmark == leader;
        if (benchmark->name != leader->name && !text_equal(benchmark->name, "http_reqs"))
            observation->metric = intern_printf("%s %s", benchmark->name, benchmark->metric);
        if (leader->value == 0 && !hints->metric)
            hints->metric = "mean_time";
    }
}

static Experiment *infer(const Computation *computation, const Rows *benchmarks) {
    ExperimentHints hints = hints_for(computation->settings, benchmarks);
    hints.is_tracked = computation->is_tracked;
    bool names_are_rivals = hints.names_as || text_equal(hints.compare, BY_NAME);
    Table *observations = table_new(&observations_schema);
    const Benchmark *previous = NULL;
    const char *name = NULL;
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks) {
        if (!previous || previous->result != benchmark->result)
            name = names_are_rivals ? benchmark->result : bare_name(benchmark);
        previous = benchmark;
        Observation observation = observation_of(benchmark, name, names_are_rivals);
        table_append_copy(observations, &observation);
    }
    if (text_equal(((const Benchmark *)rows_at(benchmarks, 0))->harness, "k6") && !names_are_rivals)
        take_as_one_test(observations, &hints);
    return experiment_new(observations, computation->settings, hints);
}

/* ---- Repeats ---- */

static int compare_repeats(gconstpointer a, gconstpointer b, gpointer repeats) {
    FACTOR_FOREACH (factor, (const GPtrArray *)repeats) {
        int order = text_compare_natural(intern(typed_text(factor->column, *(const unsigned *)a)),
                                         intern(typed_text(factor->column, *(const unsigned *)b)));
        if (order)
            return order;
    }
    return 0;
}

Benchmark *experiment_benchmark(const Experiment *experiment, size_t row) {
    return (Benchmark *)experiment_row(experiment, row)->row;
}

/* The numbers of those repeats that have a value; NULL unless each of them has one. */
static const Samples *rounds_of(const Experiment *experiment, const GArray *rows,
                                const Factor *round) {
    g_autoptr(GArray) numbers = array_new(double);
    ARRAY_FOREACH (const unsigned, row, rows) {
        if (!has_value(experiment_benchmark(experiment, *row)->value))
            continue;
        double number = round ? typed_number(round->column, *row) : NAN;
        if (!has_value(number))
            return NULL;
        array_push(numbers, &number);
    }
    return numbers->len > 1 ? samples_new(doubles(numbers), numbers->len) : NULL;
}

/* `rows` are one result's repeats, in order. The first takes their values as its samples. */
static void pool_result(const Experiment *experiment, const GArray *rows, const Factor *round,
                        const GPtrArray *own_keys) {
    g_autoptr(Rows) alike = rows_new(&benchmarks_schema);
    ARRAY_FOREACH (const unsigned, row, rows) {
        rows_add(alike, experiment_benchmark(experiment, *row));
        experiment_benchmark(experiment, *row)->is_pooled = rows_length(alike) > 1;
    }
    Benchmark *pooled = rows_at(alike, 0);
    pooled->rounds = rounds_of(experiment, rows, round);
    benchmarks_pool(alike);
    benchmark_drop_dimensions(pooled, own_keys);
    Observation *observation =
        table_row(experiment->observations, g_array_index(rows, unsigned, 0));
    observation->value = benchmark_sound_value(pooled);
    observation->low = pooled->low;
    observation->high = pooled->high;
    observation->samples = pooled->samples;
}

static void pool_repeats(Experiment *experiment) {
    g_autoptr(GPtrArray) repeats = g_ptr_array_new();
    g_autoptr(GPtrArray) own_keys = g_ptr_array_new();
    g_autoptr(RowGroups) results = row_groups_copy(experiment->by_metric);
    const Factor *round = NULL; /* a file's number before a row's */
    FACTOR_FOREACH (factor, experiment->factors) {
        if (factor->role == FACTOR_REPEAT && (!round || (factor->part && !round->part)))
            round = factor;
        if (factor->role == FACTOR_REPEAT)
            g_ptr_array_add(repeats, factor);
        else if (factor->role != FACTOR_UNUSED)
            row_groups_split(results, factor->column);
        if (factor->role == FACTOR_REPEAT && factor->origin == ORIGIN_COLUMN)
            g_ptr_array_add(own_keys, (gpointer)factor_key(factor));
    }
    g_auto(GroupedRows) grouped = grouped_rows_of(results);
    g_autoptr(GArray) kept = array_new(unsigned);
    for (unsigned group = 0; group < results->count; group++) {
        g_autoptr(GArray) rows = array_new(unsigned);
        g_array_append_vals(rows, grouped.rows + grouped.starts[group],
                            grouped.starts[group + 1] - grouped.starts[group]);
        g_array_sort_with_data(rows, compare_repeats, repeats);
        pool_result(experiment, rows, round, own_keys);
        g_array_append_vals(kept, rows->data, 1);
    }
    experiment_keep_rows(experiment, kept);
}

/* How recent a row's file is by this part of its path; NaN if the part does not tell. */
static double recency_of(const Computation *computation, const Factor *factor, size_t row) {
    if (factor->role == FACTOR_DATE)
        return typed_number(factor->column, row);
    if (!computation->is_tracked || factor->role == FACTOR_REPEAT)
        return NAN;
    if (factor->part->kind == PATH_COMMIT) {
        const char *commit = intern(typed_text(factor->column, row));
        return commit && computation->run && run_is_named(computation->run, commit);
    }
    bool counts_builds =
        factor->is_numeric && text_is_one_of(factor_key(factor), "build|pipeline|night|nightly");
    return counts_builds ? typed_number(factor->column, row) : NAN;
}

static const Factor *order_of_files(const Computation *computation, const Experiment *experiment) {
    const Factor *dates = experiment_factor(experiment, FACTOR_DATE);
    if (dates)
        return dates->part ? dates : NULL;
    FACTOR_FOREACH (factor, experiment->factors)
        for (size_t row = 0; factor->part && factor->values > 1 && row < experiment->length; row++)
            if (recency_of(computation, factor, row) > 0)
                return factor;
    return NULL;
}

/* In a folder that gains a file each night, named by its date, its build or this run's commit, a
 * result is that of its latest file. */
static void mark_superseded(const Computation *computation, const Experiment *experiment) {
    const Factor *order = order_of_files(computation, experiment);
    if (!order)
        return;
    g_autoptr(RowGroups) results = row_groups_copy(experiment->by_metric);
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor != order && factor->role != FACTOR_REPEAT &&
            (factor->part || factor->role != FACTOR_UNUSED))
            row_groups_split(results, factor->column);
    g_auto(GroupedRows) grouped = grouped_rows_of(results);
    for (unsigned group = 0; group < results->count; group++) {
        double latest = NAN;
        for (unsigned i = grouped.starts[group]; i < grouped.starts[group + 1]; i++)
            latest = fmax(latest, recency_of(computation, order, grouped.rows[i]));
        for (unsigned i = grouped.starts[group]; i < grouped.starts[group + 1]; i++)
            experiment_benchmark(experiment, grouped.rows[i])->is_superseded =
                recency_of(computation, order, grouped.rows[i]) < latest;
    }
}

static void add_path_dimensions(const Experiment *experiment) {
    FACTOR_FOREACH (factor, experiment->factors) {
        if (!factor->part || factor->role == FACTOR_UNUSED || factor->role == FACTOR_REPEAT ||
            text_equal(factor_key(factor), BY_FILE))
            continue;
        for (size_t row = 0; row < experiment->length; row++) {
            Benchmark *benchmark = experiment_benchmark(experiment, row);
            benchmark->dimensions = dimensions_add(benchmark->dimensions, factor_key(factor),
                                                   intern(typed_text(factor->column, row)));
        }
    }
}

GPtrArray *benchmarks_infer_experiments(const Computation *computation) {
    GPtrArray *experiments = g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
    g_autoptr(GPtrArray) kinds = group_like_files(computation);
    for (unsigned i = 0; i < kinds->len; i++) {
        if (!setting_is(computation->settings, "benchmarks.compare", BY_FILE))
            benchmarks_drop_copies(kinds->pdata[i], computation->diagnostics);
        Experiment *experiment = infer(computation, kinds->pdata[i]);
        if (experiment_factor(experiment, FACTOR_REPEAT))
            pool_repeats(experiment);
        mark_superseded(computation, experiment);
        add_path_dimensions(experiment);
        g_ptr_array_add(experiments, experiment);
    }
    return experiments;
}
