#include "readers/tables/plan.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/dates.h"
#include "input/tabular.h"

#include <string.h>

#define NAME_HEADERS "name|benchmark|benchmark_name|bench|bench_name|test|test_name|test_case|case"
#define UNIT_HEADERS "unit|units|metric_unit|value_unit|time_unit"
#define METRIC_HEADERS "metric|metric_name|measure|measurement|statistic"
#define BETTER_HEADERS "better|direction"
#define VALUE_HEADERS "value|metric_value|result|score|val|median|mean|avg|y_value|y_value_50"

enum { LONGEST_HEADER = 120 };

const char *const part_keys[PARTS] = {"value", "median", "mean", "sd",
                                      "error", "min",    "max",  "count"};

TypedColumn *plan_use_by(TablePlan *plan, TypedColumn *column, const char *rule) {
    if (column && !g_hash_table_lookup(plan->used, column))
        g_hash_table_insert(plan->used, column, (gpointer)rule);
    return column;
}

TypedColumn *plan_use(TablePlan *plan, TypedColumn *column) {
    return plan_use_by(plan, column, NULL);
}

const TypedColumn *measure_column(const Measure *measure) {
    for (MeasurePart part = 0; part < PARTS; part++)
        if (measure->columns[part])
            return measure->columns[part];
    return NULL;
}

/* ---- Fields ---- */

/* The next "{column}" of a template from `*at` on, or NULL. Sets `*open` to its brace, and moves
 * `*at` past it. */
static TypedColumn *next_placeholder(const FileTable *file, const char **at, const char **open) {
    for (*open = *at; (*open = strchr(*open, '{')); (*open)++) {
        const char *close = strchr(*open, '}');
        g_autofree char *header = close ? g_strndup(*open + 1, close - *open - 1) : NULL;
        TypedColumn *column = header ? file_table_find(file, header) : NULL;
        if (column) {
            *at = close + 1;
            return column;
        }
    }
    return NULL;
}

const char *field_text(const TablePlan *plan, RowText field, size_t row) {
    if (field.column)
        return intern(typed_text(field.column, row));
    if (!field.text || !strchr(field.text, '{'))
        return field.text;
    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = field.text, *rest = at, *open;
    bool is_filled = false;
    for (const TypedColumn *column; (column = next_placeholder(plan->file, &at, &open));
         rest = at) {
        g_string_append_len(text, rest, open - rest);
        const char *cell = typed_text(column, row);
        g_string_append(text, cell ? cell : "");
        is_filled |= cell != NULL;
    }
    return is_filled ? intern(g_strstrip(g_string_append(text, rest)->str)) : NULL;
}

void field_split_rows(const TablePlan *plan, RowText field, RowGroups *groups) {
    row_groups_split(groups, field.column);
    const char *at = field.text, *open;
    for (const TypedColumn *column; at && (column = next_placeholder(plan->file, &at, &open));)
        row_groups_split(groups, column);
}

/* A column if `text` names one; else a template or a constant. */
static RowText field_of_text(TablePlan *plan, const char *text) {
    if (!text || !*text)
        return (RowText){0};
    TypedColumn *column = strchr(text, '{') ? NULL : file_table_find(plan->file, text);
    if (column)
        return (RowText){.column = plan_use(plan, column)};
    const char *at = text, *open;
    while (plan_use(plan, next_placeholder(plan->file, &at, &open)))
        continue;
    return (RowText){.text = text};
}

/* The column that the entry names under `key`, where "" names none; else a free usual one. */
static TypedColumn *column_of(TablePlan *plan, const char *key, const char *usual) {
    const char *given = value_get_text(plan->entry, key);
    if (given)
        return *given ? plan_use(plan, file_table_find(plan->file, given)) : NULL;
    if (value_get(plan->entry, "title"))
        return NULL; /* a harness's format is described in full */
    TypedColumn *column = file_table_find(plan->file, usual);
    return plan_uses(plan, column) ? NULL : plan_use(plan, column);
}

static RowText field_of(TablePlan *plan, const char *key, const char *usual) {
    const char *given = value_get_text(plan->entry, key);
    return given ? field_of_text(plan, given) : (RowText){.column = column_of(plan, key, usual)};
}

RowGroups *plan_group_rows(const TablePlan *plan) {
    RowGroups *groups = row_groups_new(file_table_length(plan->file));
    field_split_rows(plan, plan->name, groups);
    field_split_rows(plan, plan->suite, groups);
    for (unsigned i = 0; i < plan->dimensions->len; i++)
        row_groups_split(groups, plan->dimensions->pdata[i]);
    row_groups_split(groups, plan->x_names);
    for (unsigned i = 0; i < plan->settings->len; i++)
        row_groups_split(groups, plan->settings->pdata[i]);
    for (unsigned i = 0; i < plan->identity->len; i++)
        row_groups_split(groups, plan->identity->pdata[i]);
    ARRAY_FOREACH (const Measure, measure, plan->measures)
        field_split_rows(plan, measure->metric, groups);
    return groups;
}

/* ---- Measures that the entry or the long form names ---- */

static void set_part(TablePlan *plan, Measure *measure, MeasurePart part, TypedColumn *column) {
    measure->columns[part] = plan_use(plan, column);
}

/* A measure whose columns the file lacks is left out, since versions of a format differ. The first
 * stays where the entry tells failures, since a failed run has no numbers. */
static void add_described_measure(TablePlan *plan, const char *key, const Value *description) {
    const char *metric = value_get_text(description, "metric");
    Measure measure = {.metric =
                           metric ? field_of_text(plan, metric) : (RowText){.text = intern(key)},
                       .unit = field_of_text(plan, value_get_text(description, "unit")),
                       .better = field_of_text(plan, value_get_text(description, "better")),
                       .where = value_get(description, "where"),
                       .conversion = CONVERT_TIMES};
    if (measure.unit.column)
        measure.conversion = CONVERT_TIMES_AND_RATES;
    else if (measure.unit.text)
        measure.conversion = CONVERT_ALL;
    for (MeasurePart part = 0; part < PARTS; part++) {
        const char *header = value_get_text(description, part_keys[part]);
        if (part == PART_VALUE && !header)
            header = value_text(description);
        if (header)
            set_part(plan, &measure, part, file_table_find(plan->file, header));
    }
    if (!measure.columns[PART_VALUE] && !measure.columns[PART_MEDIAN] &&
        !measure.columns[PART_MEAN]) {
        if (plan->measures->len || (!plan->failure.column && !plan->failure.text))
            return;
        set_part(plan, &measure, PART_VALUE, file_table_add(plan->file, "(none)"));
    }
    if (!value_get(plan->entry, "title"))
        measure.usual_better = header_parse(measure_column(&measure)->about.id).better;
    array_push(plan->measures, &measure);
}

static bool add_values(TablePlan *plan, const GPtrArray *headers) {
    Measure shared = {.unit = field_of(plan, "unit", UNIT_HEADERS),
                      .better = field_of(plan, "better", BETTER_HEADERS),
                      .conversion = CONVERT_TIMES_AND_RATES};
    for (unsigned i = 0; i < headers->len; i++) {
        Measure measure = shared;
        TypedColumn *column = file_table_find(plan->file, headers->pdata[i]);
        if (!column)
            return false;
        set_part(plan, &measure, PART_VALUE, column);
        measure.metric = headers->len > 1 ? (RowText){.text = column->about.id}
                                          : field_of(plan, "metric", METRIC_HEADERS);
        measure.usual_better = header_parse(column->about.id).better;
        array_push(plan->measures, &measure);
    }
    return true;
}

/* Whether a column with a unit in its header has the same numbers. */
static bool repeats_a_measure(const FileTable *file, const TypedColumn *values) {
    TYPED_FOREACH (other, file->table) {
        bool is_copy = other != values && header_parse(other->about.id).unit.symbol;
        for (size_t row = 0; is_copy && row < values->length; row++)
            is_copy = typed_number(other, row) == typed_number(values, row);
        if (is_copy && values->length)
            return true;
    }
    return false;
}

/* The header of the long form's values: "value", "Value (ms)", or "score" beside a unit. */
static const char *find_long_form(const TablePlan *plan) {
    const FileTable *file = plan->file;
    bool is_explained = file_table_find(file, UNIT_HEADERS "|" METRIC_HEADERS "|" BETTER_HEADERS) ||
                        value_get(plan->entry, "unit");
    if (!is_explained && !file_table_find(file, NAME_HEADERS) && !value_get(plan->entry, "name"))
        return NULL;
    const TypedColumn *column = file_table_find(file, "value");
    for (unsigned i = 0; !column && i < file->table->columns->len; i++) {
        const TypedColumn *other = file->table->columns->pdata[i];
        column = text_equal(header_parse(other->about.id).words, "value") ? other : NULL;
    }
    if (!column && is_explained) {
        column = file_table_find(file, VALUE_HEADERS);
        return column && column_holds_numbers(column) ? column->about.id : NULL;
    }
    if (column && !is_explained && !plan->is_named && repeats_a_measure(file, column))
        return NULL;
    return column ? column->about.id : NULL;
}

/* Lists of settings have the columns name and value too. */
static bool is_list_of_settings(const TablePlan *plan) {
    const Measure *measure = &g_array_index(plan->measures, Measure, 0);
    return !plan->entry && !measure->unit.column && file_table_length(plan->file) > 0 &&
           !column_holds_numbers(measure_column(measure));
}

/* A column of errors or deviations beside the long form's values. */
static void join_spread(TablePlan *plan) {
    Measure *measure = &g_array_index(plan->measures, Measure, 0);
    TypedColumn *sd = file_table_find(plan->file, "stddev|stdev|std|sd");
    TypedColumn *error = file_table_find(plan->file, "error|err");
    if (sd && column_holds_numbers(sd))
        set_part(plan, measure, PART_SD, sd);
    if (error && !plan_uses(plan, error) && column_holds_numbers(error))
        set_part(plan, measure, PART_ERROR, error);
    TypedColumn *count = error ? file_table_find(plan->file, "cnt") : NULL; /* as JMH calls it */
    if (count && !plan_uses(plan, count) && column_holds_numbers(count))
        set_part(plan, measure, PART_COUNT, count);
}

/* Beside y_value_50, y_value_20 and y_value_80 are quantiles of the same runs. */
static void pass_over_quantiles(TablePlan *plan) {
    TYPED_FOREACH (column, plan->file->table)
        if (text_glob("y_value_*", column->about.id) && !plan_uses(plan, column))
            plan_use_by(plan, column, "statistic: another quantile of the value");
}

/* Beside y_value, x_name says what x_value is, unless the entry makes it a dimension. */
static void find_x_names(TablePlan *plan) {
    TypedColumn *names = file_table_find(plan->file, "x_name");
    const TypedColumn *values = measure_column(&g_array_index(plan->measures, Measure, 0));
    if (!names || plan_uses(plan, names) || !g_str_has_prefix(values->about.id, "y_value"))
        return;
    plan->x_names = plan_use_by(plan, names, "long form: it names x_value");
    plan_use_by(plan, file_table_find(plan->file, "x_label"), "long form: it describes x_value");
}

static bool find_measures(TablePlan *plan) {
    Value *described = value_get(plan->entry, "measures");
    g_autoptr(GPtrArray) values = tabular_entry_list(plan->entry, "value");
    if (values->len && !add_values(plan, values))
        return false;
    if (described) {
        json_object_object_foreach (described, metric, description)
            add_described_measure(plan, metric, description);
    }
    if (described || values->len)
        return plan->measures->len > 0;
    const char *long_form = find_long_form(plan);
    if (!long_form) {
        plan_guess_measures(plan);
        if (!plan->measures->len && plan->purpose == PLAN_FOR_FIGURES)
            plan_take_last_number(plan);
        return plan->measures->len > 0;
    }
    g_ptr_array_add(values, (gpointer)long_form);
    add_values(plan, values);
    join_spread(plan);
    pass_over_quantiles(plan);
    plan_guess_further_measures(plan);
    return !is_list_of_settings(plan);
}

/* ---- Names and dimensions ---- */

bool header_names_benchmark(const char *header) {
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    g_ptr_array_add(headers, (gpointer)header);
    return csv_match_column(headers, NAME_HEADERS "|id") == 0;
}

/* A header that ends in `*` stands for all that start so, of which there may be none. */
static bool add_dimensions(TablePlan *plan, const GPtrArray *headers, unsigned first) {
    for (unsigned i = first; i < headers->len; i++) {
        const char *header = headers->pdata[i];
        TypedColumn *column = file_table_find(plan->file, header);
        if (!g_str_has_suffix(header, "*")) {
            if (!column && !value_get(plan->entry, "title") && !plan->file->is_gathered)
                return false;
            if (column)
                g_ptr_array_add(plan->dimensions, plan_use(plan, column));
            continue;
        }
        for (unsigned k = 0; k < plan->file->table->columns->len; k++) {
            column = plan->file->table->columns->pdata[k];
            if (!plan_uses(plan, column) && text_glob(header, column->about.id))
                g_ptr_array_add(plan->dimensions, plan_use(plan, column));
        }
    }
    return true;
}

/* The columns that the entry lists under `key`, as far as the file has them. */
static void add_listed(const TablePlan *plan, const char *key, GPtrArray *columns) {
    g_autoptr(GPtrArray) headers = tabular_entry_list(plan->entry, key);
    for (unsigned i = 0; i < headers->len; i++) {
        TypedColumn *column = file_table_find(plan->file, headers->pdata[i]);
        if (column)
            g_ptr_array_add(columns, column);
    }
}

static bool find_given_names(TablePlan *plan) {
    g_autoptr(GPtrArray) names = tabular_entry_list(plan->entry, "name");
    g_autoptr(GPtrArray) dimensions = tabular_entry_list(plan->entry, "dimensions");
    if (names->len) {
        plan->name = field_of_text(plan, names->pdata[0]);
        bool may_be_constant = value_get(plan->entry, "measures") != NULL;
        if (plan->name.text && !strchr(plan->name.text, '{') && !may_be_constant)
            return false;
    }
    add_listed(plan, "derived", plan->derived);
    add_listed(plan, "details", plan->other_dimensions);
    for (unsigned i = 0; i < plan->other_dimensions->len; i++)
        plan_use(plan, plan->other_dimensions->pdata[i]);
    return add_dimensions(plan, names, 1) && add_dimensions(plan, dimensions, 0);
}

bool table_has_own_names(const FileTable *file, const Value *entry) {
    if (!text_equal(file->form, "CSV") || value_get(entry, "columns") ||
        value_get(entry, "dimensions") || value_get(entry, "measures"))
        return false;
    return (value_get(entry, "name") || file_table_find(file, "name")) &&
           (value_get(entry, "value") || file_table_find(file, "value"));
}

/* A table that grows each night began with one commit; one that compares commits did not. */
static bool commits_name_runs(const TablePlan *plan) {
    const TypedColumn *commits = file_table_find(plan->file, "commit");
    const TypedColumn *dates =
        plan->date ? plan->date : file_table_find(plan->file, "timestamp|datetime");
    if (!commits || !dates || !setting_is(plan->file->source->settings, "inputs.commits", "runs"))
        return false;
    const char *first = intern(typed_first_text(dates)), *commit = NULL;
    double start = date_read(first, DAY_FIRST);
    if (!plan->date && !has_value(start))
        return false;
    for (size_t row = 0; row < file_table_length(plan->file); row++) {
        if (commit && text_equal(typed_text(commits, row), commit))
            continue;
        const char *date = typed_text(dates, row);
        if (!text_equal(date, first) &&
            !(date && fabs(date_read(date, DAY_FIRST) - start) < PAUSE_BETWEEN_RUNS))
            continue;
        if (commit)
            return false;
        commit = intern(typed_text(commits, row));
    }
    return true;
}

static void find_runs(TablePlan *plan) {
    plan->date = column_of(plan, "date", "date");
    if (plan->purpose == PLAN_FOR_PAST_RUNS || plan->is_named || value_get(plan->entry, "run")) {
        plan->run = column_of(plan, "run", "run|run_id");
        plan->commit = column_of(plan, "commit", "commit");
    } else if (!value_get(plan->entry, "dimensions") && commits_name_runs(plan)) {
        plan->commit = column_of(plan, "commit", "commit");
    }
    /* A column that is turned off numbers the repeats. */
    if (text_equal(value_get_text(plan->entry, "date"), ""))
        plan_use(plan, file_table_find(plan->file, "date"));
}

static void use_filters(TablePlan *plan) {
    Value *where = value_get(plan->entry, "where");
    if (!where)
        return;
    json_object_iter filter;
    json_object_object_foreachC (where, filter)
        plan_use(plan, file_table_find(plan->file, filter.key));
}

static TablePlan *empty_plan(FileTable *file, const Value *entry, PlanPurpose purpose) {
    TablePlan *plan = g_new0(TablePlan, 1);
    *plan = (TablePlan){.file = file,
                        .purpose = purpose,
                        .statuses = g_ptr_array_new(),
                        .entry = entry,
                        .measures = array_new(Measure),
                        .dimensions = g_ptr_array_new(),
                        .other_dimensions = g_ptr_array_new(),
                        .derived = g_ptr_array_new(),
                        .settings = g_ptr_array_new(),
                        .identity = g_ptr_array_new(),
                        .counters = g_ptr_array_new(),
                        .unexplained = g_ptr_array_new(),
                        .set_by = g_hash_table_new(NULL, NULL),
                        .used = g_hash_table_new(NULL, NULL)};
    return plan;
}

TablePlan *table_plan_new(FileTable *file, const Value *entry, PlanPurpose purpose) {
    g_autoptr(TablePlan) plan = empty_plan(file, entry, purpose);
    plan->is_named = table_has_own_names(file, entry);
    plan->failure = field_of_text(plan, tabular_failure_field(entry));
    if (plan->failure.text && !strchr(plan->failure.text, '{'))
        plan->failure.text = NULL; /* the column is absent while nothing fails */
    if (!find_given_names(plan))
        return NULL;
    plan->suite = field_of(plan, "suite", "suite");
    find_runs(plan);
    plan_find_settings(plan);
    if (!tabular_failure_field(entry) && !value_get(entry, "title"))
        plan_guess_failures(plan);
    if (!find_measures(plan))
        return NULL;
    if (!value_get(entry, "name"))
        plan->name.column = column_of(plan, "name", NAME_HEADERS);
    use_filters(plan);
    find_x_names(plan);
    plan_guess_dimensions(plan);
    plan_number_namesakes(plan);
    return g_steal_pointer(&plan);
}

/* ---- One of several joined tables ---- */

typedef struct {
    FileTable *file;
    size_t first_row;
} TablePart;

/* A column that the file lacks, such as that of guessed failures, is copied from the whole. */
static TypedColumn *own_column(TablePart part, const TypedColumn *joined) {
    TypedTable *table = part.file->table;
    TypedColumn *own = joined ? typed_table_find(table, joined->about.id) : NULL;
    if (own || !joined)
        return own;
    own = typed_table_put(table, typed_column_new(joined->about, table->length));
    for (size_t row = 0; row < table->length; row++)
        typed_copy_cell(own, row, joined, part.first_row + row);
    return own;
}

static RowText own_field(TablePart part, RowText joined) {
    return (RowText){own_column(part, joined.column), joined.text};
}

static void add_own_columns(TablePart part, const GPtrArray *joined, GPtrArray *own) {
    for (unsigned i = 0; i < joined->len; i++)
        g_ptr_array_add(own, own_column(part, joined->pdata[i]));
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer indexes_by_id) {
    return number_compare(count_of(indexes_by_id, (*(const TypedColumn *const *)a)->about.id),
                          count_of(indexes_by_id, (*(const TypedColumn *const *)b)->about.id));
}

TablePlan *table_plan_for_part(const TablePlan *whole, FileTable *file, size_t first_row) {
    TablePart part = {file, first_row};
    TablePlan *plan = empty_plan(file, whole->entry, whole->purpose);
    ARRAY_FOREACH (const Measure, joined, whole->measures) {
        Measure *measure = array_push(plan->measures, joined);
        for (MeasurePart each = 0; each < PARTS; each++)
            measure->columns[each] = own_column(part, joined->columns[each]);
        measure->metric = own_field(part, joined->metric);
        measure->unit = own_field(part, joined->unit);
        measure->better = own_field(part, joined->better);
    }
    plan->name = own_field(part, whole->name);
    plan->suite = own_field(part, whole->suite);
    plan->failure = own_field(part, whole->failure);
    plan->x_names = own_column(part, whole->x_names);
    plan->run = own_column(part, whole->run);
    plan->date = own_column(part, whole->date);
    plan->commit = own_column(part, whole->commit);
    add_own_columns(part, whole->dimensions, plan->dimensions);
    /* A name must not depend on the order of another file's columns. */
    if (!value_get(whole->entry, "dimensions") && !value_get(whole->entry, "name"))
        g_ptr_array_sort_with_data(plan->dimensions, compare_places, file->table->indexes_by_id);
    add_own_columns(part, whole->other_dimensions, plan->other_dimensions);
    add_own_columns(part, whole->derived, plan->derived);
    add_own_columns(part, whole->settings, plan->settings);
    add_own_columns(part, whole->identity, plan->identity);
    add_own_columns(part, whole->counters, plan->counters);
    add_own_columns(part, whole->unexplained, plan->unexplained);
    return plan;
}

void table_plan_free(TablePlan *plan) {
    if (!plan)
        return;
    ARRAY_FOREACH (Measure, measure, plan->measures)
        g_free(measure->is_left_out);
    g_array_unref(plan->measures);
    g_ptr_array_unref(plan->statuses);
    g_ptr_array_unref(plan->dimensions);
    g_ptr_array_unref(plan->other_dimensions);
    g_ptr_array_unref(plan->derived);
    g_ptr_array_unref(plan->settings);
    g_ptr_array_unref(plan->identity);
    g_ptr_array_unref(plan->counters);
    g_ptr_array_unref(plan->unexplained);
    g_hash_table_unref(plan->set_by);
    g_hash_table_unref(plan->used);
    g_free(plan);
}

bool headers_have_measure(const GPtrArray *headers, const void *unused) {
    bool has_measure = false;
    for (unsigned i = 0; i < headers->len; i++) {
        const char *text = headers->pdata[i];
        CellNumber number;
        /* A progress bar, or a table that is drawn with box characters. */
        bool is_drawing = strstr(text, "%|") || strstr(text, "│");
        if (is_drawing || strlen(text) > LONGEST_HEADER ||
            (*text == '#' && i == 0 && headers->len == 1))
            return false;
        if (cell_is_number(text, &number))
            continue;
        Header header = header_parse(text);
        has_measure |= header.is_measure || text_is_one_of(header.words, VALUE_HEADERS) ||
                       g_str_has_prefix(header.words, "y value");
    }
    return has_measure || headers_are_matrix(headers);
}
