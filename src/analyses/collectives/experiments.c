/* The series of each benchmark program as an experiment: what their paths say, which of them ran
 * alike, and what they are called. */
#include "analyses/collectives/node_pairs.h"
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/infer.h"
#include "experiment/pieces.h"
#include "experiment/vocabulary.h"
#include "experiment/words.h"
#include "records/dimensions.h"

#include <string.h>

enum { HALF_A_DAY_S = 12 * 60 * 60 };

/* "a, b"; or one of them, if it holds the other's words. Either may be NULL. */
static const char *join_names(const char *first, const char *second) {
    if (!first || !second)
        return first ? first : second;
    const char *outer = intern_printf(" %s ", words_of(first));
    const char *inner = intern_printf(" %s ", words_of(second));
    if (strstr(outer, inner))
        return first;
    return strstr(inner, outer) ? second : intern_printf("%s, %s", first, second);
}

/* ---- Observations ---- */

static const char *program_of(const CollectiveSeries *series) {
    return text_equal(series->kind, "sweep") ? "nccl" : series->kind;
}

/* A bandwidth that was printed with few digits follows from the time, as the peak's does. */
static double precise_bandwidth(const CollectiveCurve *at, const CollectiveCurve *peak) {
    double derived = peak->busbw_gb_s * ratio(at->size_bytes, peak->size_bytes) *
                     ratio(peak->time_us, at->time_us);
    return at->busbw_gb_s < 50 * at->busbw_step && derived > 0 ? derived : at->busbw_gb_s;
}

static void observe(Table *observations, const MeasuredSeries *series) {
    const CollectiveSeries *summary = &series->summary;
    Setup setup = setup_of(summary);
    const char *dimensions = dimensions_add(NULL, "collective", setup.collective);
    dimensions = dimensions_add_number(dimensions, "ranks", setup.ranks);
    /* Under their own keys, types and modes would be taken for rivals. */
    const char *operation = join_names(join_names(setup.dtype, setup.redop), setup.mode);
    dimensions = dimensions_add(dimensions, "operation", operation);
    if (text_equal(summary->kind, "osu"))
        dimensions =
            dimensions_add(dimensions, BUFFERS_KEY, summary->variant ? summary->variant : "host");
    else
        dimensions = dimensions_add(dimensions, "group", summary->variant);
    g_autoptr(Rows) curve = rows_of(series->curve);
    const CollectiveCurve *peak = rows_largest(curve, "busbw_gb_s");
    ROWS_FOREACH (const CollectiveCurve, at, curve) {
        Observation *row = table_append(observations);
        row->source = summary->source;
        row->dimensions = dimensions_add(dimensions, SIZE_KEY, exact_size(at->size_bytes));
        row->is_main = true;
        row->row = series;
        if (has_value(summary->peak_busbw_gb_s)) {
            row->metric = text_equal(program_of(summary), "nccl") ? "bus_bandwidth" : "bandwidth";
            row->unit = "GB/s";
            row->better = BETTER_HIGHER;
            row->value = precise_bandwidth(at, peak);
        } else {
            row->metric = "time";
            row->unit = "us";
            row->better = BETTER_LOWER;
            row->value = at->time_us;
        }
        if (summary->failed == 1)
            row->value = NAN;
    }
}

/* ---- Roles ---- */

bool knows_ranks(const Experiment *experiment) {
    for (size_t row = 0; row < experiment->length; row++)
        if (!has_value(series_of_row(experiment, row)->summary.ranks))
            return false;
    return true;
}

/* "node07" names a node, while "7nodes", "channels12" and n2, n4 and n8 count something. */
static bool numbers_members(const Experiment *experiment, const Factor *factor) {
    const char *key = factor_key(factor);
    bool names_choice = key_names_variant(key) && !text_is_one_of(key, "gpu|cpu|device|machine");
    if (g_str_has_suffix(key, "s") || key_names_load(key) || names_choice ||
        experiment->paths->is_given)
        return !names_choice && (key_names_member(key) || text_equal(key, "node"));
    g_autoptr(GArray) rows = typed_distinct_rows(factor->column);
    bool are_powers = true, is_padded = false;
    double least = INFINITY, most = 0;
    ARRAY_FOREACH (const unsigned, row, rows) {
        double number = typed_number(factor->column, *row);
        const char *written = typed_written(factor->column, *row);
        are_powers &= is_power_of_two(number);
        is_padded |= written[0] == '0';
        least = fmin(least, number);
        most = fmax(most, number);
    }
    if (are_powers && most > 2)
        return false;
    if (knows_ranks(experiment) || is_padded)
        return true;
    bool may_count_ranks = (factor->part && factor->part->kind == PATH_COUNTER) ||
                           text_is_one_of_any_case(key, "n|p|ppn") ||
                           (key_resource(key) && !text_equal(key, "node"));
    return !may_count_ranks && (most - least < 2 * rows->len || least > 2 * rows->len);
}

/* The observations by their pair of nodes; NULL if the runs are not of pairs. */
static RowGroups *group_by_pair(const Experiment *experiment) {
    g_autoptr(GArray) pairs = node_pairs_of(experiment->paths->paths);
    if (!pairs)
        return NULL;
    g_autoptr(TypedColumn) names =
        typed_column_new((Column){.id = "pair", .type = COLUMN_TEXT}, experiment->length);
    for (size_t row = 0; row < experiment->length; row++) {
        unsigned file =
            count_of(experiment->paths->rows_by_path, experiment_row(experiment, row)->source) - 1;
        const NodePair *pair = &g_array_index(pairs, NodePair, file);
        typed_set_text(names, row, TEXT_KEY(pair->nodes[0], pair->nodes[1]));
    }
    RowGroups *groups = row_groups_new(experiment->length);
    row_groups_split(groups, names);
    return groups;
}

static bool spans_half_a_day(const Factor *dates) {
    double first = NAN, last = NAN;
    for (size_t row = 0; row < dates->column->length; row++) {
        first = fmin(first, typed_number(dates->column, row));
        last = fmax(last, typed_number(dates->column, row));
    }
    return last - first >= HALF_A_DAY_S;
}

static void recast(Experiment *experiment, Factor *factor, FactorRole role, const char *rule,
                   const char *reason) {
    g_ptr_array_remove(experiment->variants, factor);
    factor->role = role;
    factor->rule = rule;
    factor->reason = reason;
}

static void refine_roles(Experiment *experiment) {
    g_autoptr(RowGroups) pairs = group_by_pair(experiment);
    FACTOR_FOREACH (factor, experiment->factors) {
        if (factor->origin != ORIGIN_PATH || factor->role == FACTOR_UNUSED)
            continue;
        if (pairs && factor_follows(factor, pairs))
            recast(experiment, factor, FACTOR_CASE, "member", "it names the nodes of a pair");
        else if (factor_is_swept(factor) && numbers_members(experiment, factor))
            recast(experiment, factor, FACTOR_CASE, "member", "it numbers different things");
        else if (factor->role == FACTOR_DATE && !experiment->paths->is_given &&
                 !spans_half_a_day(factor))
            recast(experiment, factor, FACTOR_REPEAT, "repeats", "its times are hours apart");
    }
}

/* ---- Runs that are alike ---- */

bool tells_only_runs_apart(const Factor *factor) {
    return !factor_is_setting(factor) ||
           text_is_one_of(factor->rule, "member|stamp|unlike-repeats");
}

/* Words that nothing explains may be the names of hosts, if they are the last that the paths set
 * and nothing else tells runs apart. */
static bool may_name_hosts(const Experiment *experiment, const Factor *factor) {
    bool has_members = false;
    FACTOR_FOREACH (other, experiment->factors) {
        has_members |= other->role == FACTOR_REPEAT || text_equal(other->rule, "member");
        if (factor->part && other->part && other->part > factor->part &&
            !tells_only_runs_apart(other))
            return false;
    }
    if (text_is_one_of(factor->rule, "case|no-rivals"))
        return true;
    return !has_members && factor_is_doubtful(factor) && factor->values >= LEAST_FOR_MEDIAN;
}

/* A number keeps its key where the path has it: "nodes16", or "16 nodes" for "16nodes". */
static const char *as_in_path(const Factor *factor, size_t row) {
    const char *text = intern(typed_written(factor->column, row)), *key = factor_key(factor);
    if (!text || !factor->part || !factor->is_numeric || factor->part->kind == PATH_DATE ||
        factor->part->kind == PATH_TEXT || g_str_has_prefix(key, "number"))
        return text;
    const char *before = factor->part->before;
    if (factor->part->kind != PATH_NUMBER)
        return intern_printf("%s %s", key, text);
    if (*before && g_ascii_isalpha(before[strlen(before) - 1]))
        return intern_printf("%s%s", text_without_digits(key), text);
    return factor_is_swept(factor) ? factor_setting(factor, row) : intern_printf("%s%s", text, key);
}

/* Numbers come last, and the name of the series' collective is left out. */
static const char *join_values(const MeasuredSeries *series, const GPtrArray *factors, size_t row) {
    const char *texts = NULL;
    FACTOR_FOREACH (factor, factors)
        if (!factor->is_numeric && !text_equal(as_in_path(factor, row), series->summary.collective))
            texts = join_names(texts, as_in_path(factor, row));
    FACTOR_FOREACH (factor, factors)
        if (factor->is_numeric)
            texts = text_join(texts, as_in_path(factor, row));
    return texts;
}

static bool is_stamp(const Factor *factor) {
    return factor->part && (factor->part->kind == PATH_DATE || factor->part->kind == PATH_JOB);
}

static bool is_variant_column(const Factor *factor) {
    return factor->origin == ORIGIN_COLUMN && factor->values > 1 &&
           text_is_one_of(factor_key(factor), BUFFERS_KEY "|group");
}

/* What says how a series was run, less what its collective or an earlier part implies. */
static GPtrArray *naming_factors(const Experiment *experiment) {
    GPtrArray *naming = g_ptr_array_new();
    g_autoptr(RowGroups) known = row_groups_new(experiment->length);
    FACTOR_FOREACH (factor, experiment->factors)
        if (text_equal(factor_key(factor), "collective") || is_variant_column(factor))
            row_groups_split(known, factor->column);
    FACTOR_FOREACH (factor, experiment->factors) {
        if (!factor->part || is_stamp(factor) || factor_follows(factor, known))
            continue;
        g_ptr_array_add(naming, factor);
        row_groups_split(known, factor->column);
    }
    FACTOR_FOREACH (factor, experiment->factors)
        if (is_variant_column(factor))
            g_ptr_array_add(naming, factor);
    return naming;
}

static void describe_runs(const Experiment *experiment, unsigned number) {
    g_autoptr(GPtrArray) naming = naming_factors(experiment);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    g_autoptr(GPtrArray) stamps = g_ptr_array_new();
    FACTOR_FOREACH (factor, experiment->factors) {
        if (is_variant_column(factor) ||
            (factor->origin == ORIGIN_PATH && !tells_only_runs_apart(factor) &&
             !may_name_hosts(experiment, factor)))
            g_ptr_array_add(conditions, factor);
        if (is_stamp(factor))
            g_ptr_array_add(stamps, factor);
    }
    for (size_t row = 0; row < experiment->length; row++) {
        MeasuredSeries *series = series_of_row(experiment, row);
        if (series->experiment)
            continue;
        series->experiment = experiment;
        series->experiment_number = number;
        series->conditions = join_values(series, conditions, row);
        series->name = join_values(series, naming, row);
        series->stamp = join_values(series, stamps, row);
    }
}

GPtrArray *infer_experiments(const Computation *computation, const GPtrArray *measured) {
    static const char *const programs[] = {"nccl", "osu", "imb"};
    GPtrArray *experiments = g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(Table) observations = table_new(&observations_schema);
        POINTERS_FOREACH (const MeasuredSeries, series, measured)
            if (text_equal(program_of(&series->summary), programs[i]))
                observe(observations, series);
        if (!table_length(observations))
            continue;
        Experiment *experiment = experiment_new(g_steal_pointer(&observations),
                                                computation->settings, (ExperimentHints){0});
        refine_roles(experiment);
        describe_runs(experiment, experiments->len + 1);
        g_ptr_array_add(experiments, experiment);
    }
    return experiments;
}
