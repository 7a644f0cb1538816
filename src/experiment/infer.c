#include "experiment/infer.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/pieces.h"
#include "experiment/role_steps.h"
#include "experiment/roles.h"
#include "experiment/words.h"
#include "experiment/work_in_names.h"
#include "records/dimensions.h"
#include "table/header.h"
#include "table/units.h"

enum { MOST_NAMES_TO_SPLIT = 2000 };

/* ---- Factors ---- */

static void factor_free(gpointer factor) {
    typed_column_unref(((Factor *)factor)->column);
    g_free(factor);
}

static bool has_key(const Experiment *experiment, const char *key) {
    FACTOR_FOREACH (factor, experiment->factors)
        if (text_equal(factor_key(factor), key))
            return true;
    return false;
}

/* Where 3.1 stands beside 3.10, they are versions and no numbers. */
static void keep_versions_apart(TypedColumn *column) {
    g_autoptr(RowGroups) equals = row_groups_of(column);
    g_autofree unsigned *firsts = row_groups_firsts(equals);
    bool are_versions = false;
    for (size_t row = 0; row < column->length && !are_versions; row++) {
        double number = typed_number(column, row);
        are_versions = number > 1 && number != floor(number) &&
                       intern(typed_text(column, row)) !=
                           intern(typed_text(column, firsts[equals->of_row[row]]));
    }
    for (size_t row = 0; row < column->length && are_versions; row++) {
        typed_set_text(column, row, intern(typed_text(column, row)));
        typed_set_number(column, row, NAN);
        column->about.type = COLUMN_TEXT;
    }
}

/* Takes over the column. A few words may stand among numbers, as "inf" does among rates. */
static Factor *add_factor(Experiment *experiment, TypedColumn *column, FactorOrigin origin) {
    const char *wanted = column->about.id;
    for (unsigned copy = 2; origin != ORIGIN_COLUMN && has_key(experiment, column->about.id);
         copy++)
        column->about.id = column->about.title = intern_printf("%s%u", wanted, copy);
    for (size_t row = 0; row < column->length && column->texts; row++)
        if (text_is_one_of_any_case(typed_written(column, row), "nan"))
            typed_set_text(column, row, NULL);
    keep_versions_apart(column);
    g_autoptr(GArray) rows = typed_distinct_rows(column);
    unsigned numbers = 0;
    ARRAY_FOREACH (const unsigned, row, rows)
        numbers += has_value(typed_number(column, *row));
    Factor *factor = g_new(Factor, 1);
    *factor = (Factor){.column = column,
                       .origin = origin,
                       .values = rows->len,
                       .is_numeric = numbers && 3 * numbers >= 2 * rows->len};
    g_ptr_array_add(experiment->factors, factor);
    return factor;
}

static TypedColumn *text_column(const char *id, const GPtrArray *texts) {
    Column about = {.id = intern(id), .title = intern(id), .type = COLUMN_TEXT, .role = ROLE_KEY};
    TypedColumn *column = typed_column_new(about, texts->len);
    for (unsigned row = 0; row < texts->len; row++)
        typed_set_text(column, row, texts->pdata[row]);
    return column;
}

static GPtrArray *texts_of(const Experiment *experiment, const char *id) {
    const Column *column = schema_column(&observations_schema, id);
    GPtrArray *texts = g_ptr_array_new();
    for (size_t row = 0; row < experiment->length; row++) {
        const char *text = cell_text(experiment_row(experiment, row), column);
        g_ptr_array_add(texts, (gpointer)intern(text ? text : ""));
    }
    return texts;
}

/* A piece with so many values is the rest of a name, which reads better whole. */
static bool has_long_list(const Pieces *split) {
    enum { MOST_VALUES = 100 };
    ARRAY_FOREACH (const Piece, piece, split->pieces) {
        g_autoptr(TypedColumn) column = text_column(NAME_PART_KEY, piece->values);
        if (column->texts && column->texts->len > MOST_VALUES)
            return true;
    }
    return false;
}

/* Names such as copySmall, copyLarge, moveSmall and moveLarge have two parts. */
static void add_name_factors(Experiment *experiment, bool may_split) {
    const ExperimentHints *hints = &experiment->hints;
    g_autoptr(GPtrArray) suites = texts_of(experiment, "suite");
    g_autoptr(GPtrArray) names = texts_of(experiment, "name");
    /* A suite for each file says no more than the file does: a program was renamed, or rebuilt. */
    g_autoptr(Rows) rows = rows_of(experiment->observations);
    g_autoptr(GPtrArray) by_suite = rows_group(rows, "suite");
    g_autoptr(GPtrArray) by_both = rows_group(rows, "source suite");
    if (by_suite->len != experiment->paths->paths->len || by_both->len != by_suite->len)
        add_factor(experiment, text_column("suite", suites), ORIGIN_NAME);
    const char *key = hints->names_as ? hints->names_as : BY_NAME;
    g_autoptr(TypedColumn) whole = text_column(key, names);
    may_split &= !hints->names_as && !text_equal(hints->compare, BY_NAME) && whole->texts &&
                 whole->texts->len <= MOST_NAMES_TO_SPLIT;
    g_auto(Pieces) split = may_split ? pieces_of(names, true) : (Pieces){0};
    if (!split.pieces || split.pieces->len < 2 || has_long_list(&split)) {
        add_factor(experiment, g_steal_pointer(&whole), ORIGIN_NAME);
        return;
    }
    ARRAY_FOREACH (const Piece, piece, split.pieces)
        add_factor(experiment, text_column(NAME_PART_KEY, piece->values), ORIGIN_NAME);
}

static void add_path_factors(Experiment *experiment) {
    const PathParts *paths = experiment->paths;
    g_autofree unsigned *files = g_new0(unsigned, experiment->length + 1);
    for (size_t row = 0; row < experiment->length; row++)
        files[row] = count_of(paths->rows_by_path, experiment_row(experiment, row)->source) - 1;
    bool compares_files = text_equal(experiment->hints.compare, BY_FILE);
    ARRAY_FOREACH (const PathPart, part, paths->parts)
        if (!compares_files || part->kind == PATH_REPEAT)
            add_factor(experiment, typed_column_select(part->column, files, experiment->length),
                       ORIGIN_PATH)
                ->part = part;
}

/* Makes "sqlite" and "mongo" of "sqlite_results" and "mongo_results". */
static void drop_shared_words(GPtrArray *labels) {
    g_auto(Pieces) split = pieces_of(labels, false);
    if (split.pieces->len != 1)
        return;
    const GPtrArray *rests = g_array_index(split.pieces, Piece, 0).values;
    for (unsigned i = 0; i < rests->len; i++)
        if (!g_ascii_isalpha(*(const char *)rests->pdata[i]))
            return;
    for (unsigned i = 0; i < rests->len; i++)
        labels->pdata[i] = rests->pdata[i];
}

/* A factor whose values are the files' shortest labels. */
static TypedColumn *file_column(const Experiment *experiment) {
    g_autoptr(Rows) rows = rows_of(experiment->observations);
    g_autoptr(GPtrArray) paths = rows_distinct(rows, "source");
    g_autoptr(GHashTable) by_path = paths_labelled(paths);
    g_autoptr(GPtrArray) texts = texts_of(experiment, "source");
    for (unsigned row = 0; row < texts->len; row++)
        texts->pdata[row] = g_hash_table_lookup(by_path, texts->pdata[row]);
    drop_shared_words(texts);
    return text_column(BY_FILE, texts);
}

/* Where the parts of the paths leave files alike, as a template may, the files still differ. And
 * where one unnamed text is all that differs, it is the file. */
static void add_file_factor(Experiment *experiment) {
    bool is_shortened = factors_drop_repeated_words(experiment);
    g_autoptr(TypedColumn) files = file_column(experiment);
    g_autoptr(RowGroups) known = experiment_group(experiment, experiment->factors);
    if (row_groups_vary(known, files) || text_equal(experiment->hints.compare, BY_FILE)) {
        add_factor(experiment, g_steal_pointer(&files), ORIGIN_PATH);
        return;
    }
    const GArray *parts = experiment->paths->parts;
    Factor *last = experiment->factors->pdata[experiment->factors->len - 1];
    if (is_shortened || parts->len != 1 || experiment->paths->is_given ||
        last->part->kind != PATH_TEXT ||
        !text_is_one_of(factor_key(last), FILE_PART_KEY "|folder") || has_key(experiment, BY_FILE))
        return;
    typed_column_unref(last->column);
    last->column = g_steal_pointer(&files);
}

/* Unless the settings ask for it, rivals that are named for different models do not meet. */
static void add_model_factor(Experiment *experiment) {
    FACTOR_FOREACH (factor, experiment->factors) {
        if (factor->role != FACTOR_VARIANT || text_equal(factor->rule, "setting"))
            continue;
        g_autoptr(GPtrArray) models = factor_named_models(factor);
        if (!models)
            continue;
        decide(add_factor(experiment, text_column(MODEL_KEY, models), ORIGIN_NAME), FACTOR_CASE,
               "work", "the names of the rivals say that they ran different models");
        return;
    }
}

/* ---- Metrics ---- */

/* Whether the first result's first metric is plainly the whole: its time, or a rate. */
static bool has_main_rate_or_time(const Experiment *experiment) {
    const Observation *first = experiment_row(experiment, 0);
    return first->is_main && (text_equal(first->metric, "time") || first->better == BETTER_HIGHER);
}

/* A timed run lasts as long as it was told to. What it achieved is then a rate, or a time for each
 * piece of work. */
static bool may_be_length_of_run(const Experiment *experiment, const ExperimentMetric *metric) {
    if (!text_equal(header_last_word(words_of(metric->name)), "duration"))
        return false;
    for (unsigned i = 0; i < experiment->by_metric->count; i++) {
        const Observation *other =
            experiment_row(experiment, grouped_rows_in(experiment->metric_rows, i)[0]);
        if (other->better != BETTER_NEITHER && (unit_parse(other->unit).kind == UNIT_RATE ||
                                                header_has_word(words_of(other->metric), "per")))
            return true;
    }
    return false;
}

/* Within 1%, as a limit on the time of every run would make it. */
static bool is_constant(const Experiment *experiment, const ExperimentMetric *metric) {
    enum { LEAST_RESULTS = 4 };
    double first = experiment_row(experiment, metric->rows[0])->value;
    for (size_t i = 1; i < metric->count; i++)
        if (!(fabs(experiment_row(experiment, metric->rows[i])->value - first) <= 0.01 * first))
            return false;
    return metric->count >= LEAST_RESULTS;
}

/* Times and rates lead, and among those the one that most results have as their first. */
static double claim_to_lead(const Experiment *experiment, const ExperimentMetric *metric) {
    if (text_equal(metric->name, experiment->hints.metric))
        return INFINITY;
    if (may_be_length_of_run(experiment, metric))
        return 0;
    if (is_constant(experiment, metric)) /* any other time or rate outranks it, and nothing else */
        return (double)metric->count;
    UnitKind kind = unit_parse(metric->unit).kind;
    double claim = 0;
    for (size_t i = 0; i < metric->count; i++)
        claim += experiment_row(experiment, metric->rows[i])->is_main ? 4 : 1;
    if (kind == UNIT_TIME && text_is_one_of(words_of(metric->name), "total|total time|overall") &&
        !has_main_rate_or_time(experiment))
        claim *= 5; /* the whole before its phases */
    return kind == UNIT_TIME || kind == UNIT_RATE ? 8 * claim : claim;
}

static void list_metrics(Experiment *experiment) {
    g_autoptr(GPtrArray) names = texts_of(experiment, "metric");
    g_autoptr(GPtrArray) units = texts_of(experiment, "unit");
    g_autoptr(TypedColumn) name = text_column("metric", names);
    g_autoptr(TypedColumn) unit = text_column("unit", units);
    experiment->by_metric = row_groups_new(experiment->length);
    row_groups_split(experiment->by_metric, name);
    row_groups_split(experiment->by_metric, unit);
    GroupedRows grouped = grouped_rows_of(experiment->by_metric);
    experiment->metric_rows = grouped;
    double strongest = 0;
    for (unsigned i = 0; i < experiment->by_metric->count; i++) {
        const unsigned *rows = grouped_rows_in(grouped, i);
        const Observation *first = experiment_row(experiment, rows[0]);
        ExperimentMetric metric = {first->metric, first->unit, first->better, rows,
                                   grouped_size(grouped, i)};
        if (metric.better == BETTER_NEITHER)
            continue;
        double claim = claim_to_lead(experiment, &metric);
        g_array_insert_val(experiment->metrics, claim > strongest ? 0 : experiment->metrics->len,
                           metric);
        strongest = fmax(strongest, claim);
    }
}

static Experiment *infer(Table *observations, const Settings *settings, ExperimentHints hints,
                         bool splits_names) {
    g_autoptr(Rows) rows = rows_of(observations);
    g_autoptr(GPtrArray) sources = rows_distinct(rows, "source");
    Experiment *experiment = g_new(Experiment, 1);
    *experiment = (Experiment){.observations = observations,
                               .paths = path_parts_new(sources, settings),
                               .hints = hints,
                               .length = table_length(observations),
                               .factors = g_ptr_array_new_with_free_func(factor_free),
                               .variants = g_ptr_array_new(),
                               .metrics = array_new(ExperimentMetric)};
    g_autoptr(TypedTable) dimensions = dimensions_of_rows(rows);
    TYPED_FOREACH (column, dimensions)
        add_factor(experiment, typed_column_ref(column), ORIGIN_COLUMN);
    add_name_factors(experiment, splits_names);
    add_path_factors(experiment);
    add_file_factor(experiment);
    list_metrics(experiment);
    experiment_give_roles(experiment);
    add_model_factor(experiment);
    roles_choose_variants(experiment);
    FACTOR_FOREACH (factor, experiment->factors)
        factor_find_words(factor);
    return experiment;
}

/* Names such as torch_fp32 and onnx_fp16 may be rivals, though no two differ in one part alone. */
Experiment *experiment_new(Table *observations, const Settings *settings, ExperimentHints hints) {
    g_autoptr(Experiment) split = infer(observations, settings, hints, true);
    if (split->variants->len || !has_key(split, NAME_PART_KEY))
        return g_steal_pointer(&split);
    g_autoptr(Experiment) whole = infer(observations, settings, hints, false);
    if (whole->variants->len) {
        split->observations = NULL;
        return g_steal_pointer(&whole);
    }
    whole->observations = NULL;
    return g_steal_pointer(&split);
}

void experiment_keep_rows(Experiment *experiment, const GArray *rows) {
    Table *kept = table_new(&observations_schema);
    ARRAY_FOREACH (const unsigned, row, rows)
        table_append_copy(kept, experiment_row(experiment, *row));
    table_free(experiment->observations);
    experiment->observations = kept;
    experiment->length = rows->len;
    FACTOR_FOREACH (factor, experiment->factors) {
        g_autoptr(TypedColumn) whole = factor->column;
        factor->column = typed_column_select(whole, indexes(rows), rows->len);
    }
    g_array_set_size(experiment->metrics, 0);
    row_groups_free(experiment->by_metric);
    grouped_rows_clear(&experiment->metric_rows);
    list_metrics(experiment);
}
