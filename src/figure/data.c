#include "figure/data.h"

#include "base/aliases.h"
#include "base/formula.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "records/dimensions.h"
#include "records/figure_data.h"
#include "table/format.h"
#include "table/units.h"

#include <string.h>

enum { MOST_LISTED = 40, LONGEST_FAILURE = 12 };

#define FILE_COLUMN "file"
#define DIMENSIONS_COLUMN "dimensions"

/* One column over all the tables. A cell may have a number, a text or both. */
typedef struct {
    Column column;
    const char *name; /* as the user wrote it */
    double *numbers;
    const void **texts; /* or Samples */
} DataColumn;

struct FigureData {
    Entry *entry;
    const char *name;
    bool is_result_table;
    GPtrArray *tables;  /* Table */
    const char **files; /* a short label for each of those */
    size_t length;
    GPtrArray *names;   /* of the columns that there are */
    GPtrArray *columns; /* DataColumn */
    Table *table;
};

static void data_column_free(DataColumn *values) {
    g_free(values->numbers);
    g_free((gpointer)values->texts);
    g_free(values);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DataColumn, data_column_free)

static void add_name(FigureData *data, const char *name) {
    if (!strchr(name, '\n') && !text_is_among(name, data->names))
        g_ptr_array_add(data->names, (gpointer)intern(name));
}

static const Column *dimensions_column(const FigureData *data, const Table *table) {
    return data->is_result_table ? schema_find(table->schema, DIMENSIONS_COLUMN) : NULL;
}

static void add_table(FigureData *data, const Table *table) {
    g_ptr_array_add(data->tables, (gpointer)table);
    data->length += table_length(table);
    for (const Column *column = table->schema->columns; column->id; column++)
        add_name(data, column->id);
    const Column *dimensions = dimensions_column(data, table);
    for (size_t i = 0; dimensions && i < table_length(table); i++) {
        g_autoptr(GArray) pairs = dimensions_split(cell_text(table_row(table, i), dimensions));
        ARRAY_FOREACH (const Dimension, pair, pairs)
            add_name(data, pair->key);
    }
    if (table->jobs)
        add_name(data, JOB_COLUMN);
}

static FigureData *data_new(Entry *entry, const char *name) {
    FigureData *data = g_new0(FigureData, 1);
    *data =
        (FigureData){.entry = entry,
                     .name = name,
                     .tables = g_ptr_array_new(),
                     .names = g_ptr_array_new(),
                     .columns = g_ptr_array_new_with_free_func((GDestroyNotify)data_column_free)};
    return data;
}

FigureData *data_of_table(Entry *entry, const Table *table) {
    FigureData *data = data_new(entry, table->schema->name);
    data->is_result_table = true;
    add_table(data, table);
    return data;
}

static FigureData *data_of_files(Entry *entry, const char *glob, const Dataset *files) {
    g_autoptr(FigureData) data = data_new(entry, glob);
    data->files = g_new0(const char *, files->tables->len + 1);
    for (unsigned i = 0; i < files->tables->len; i++) {
        const Table *table = files->tables->pdata[i];
        if (path_glob(glob, table->schema->name)) {
            data->files[data->tables->len] = alias_finish(table->schema->name);
            add_table(data, table);
        }
    }
    if (data->tables->len == 1 && text_equal(glob, "*"))
        data->name = data->files[0];
    paths_to_labels(data->files, data->tables->len);
    add_name(data, FILE_COLUMN);
    return data->tables->len ? g_steal_pointer(&data) : NULL;
}

FigureData *data_open(Entry *entry, const DataSources *sources) {
    const char *name = entry_text(entry, entry->map, "data");
    if (!name) {
        entry_fail(entry, NULL,
                   "name a file such as times.csv, or a result table such as benchmarks",
                   "the key data is missing");
        return NULL;
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (unsigned i = 0; i < sources->schemas->len; i++) {
        const Schema *schema = sources->schemas->pdata[i];
        const Table *table = dataset_find(sources->results, schema);
        if (text_equal(schema->name, name))
            return table ? data_of_table(entry, table) : NULL;
        g_ptr_array_add(known, (gpointer)schema->name);
    }
    FigureData *data = data_of_files(entry, name, sources->files);
    const Value *about = value_get(entry->map, "data");
    if (!data && strpbrk(name, "./*"))
        entry_fail(entry, about, "the file must be a table under one of the PATHs",
                   "no table that was read matches '%s'", name);
    else if (!data)
        entry_fail(entry, about, "'benchfolio reference tables' lists the result tables",
                   "there is no file or result table '%s'; the nearest table is '%s'", name,
                   text_nearest(name, known));
    return data;
}

void data_free(FigureData *data) {
    if (!data)
        return;
    g_ptr_array_unref(data->tables);
    g_ptr_array_unref(data->names);
    g_ptr_array_unref(data->columns);
    g_free((gpointer)data->files);
    table_free(data->table);
    g_free(data);
}

bool data_is_result_table(const FigureData *data) {
    return data->is_result_table;
}

static DataColumn *data_column_new(const FigureData *data, const char *name) {
    DataColumn *values = g_new0(DataColumn, 1);
    values->name = name;
    values->numbers = g_new(double, data->length + 1);
    values->texts = g_new0(const void *, data->length + 1);
    for (size_t i = 0; i < data->length; i++)
        values->numbers[i] = NAN;
    return values;
}

/* Copies the cells of a table's own column, from the index `first` on. */
static void copy_cells(FigureData *data, DataColumn *values, const Table *table, size_t first) {
    const Column *column = schema_column(table->schema, values->name);
    const Column *written = schema_find(table->schema, written_column_id(values->name));
    if (!values->column.id || (values->column.type == COLUMN_TEXT && column_is_numeric(column)))
        values->column = *column;
    double factor = 1;
    if (column->unit && values->column.unit && !text_equal(column->unit, values->column.unit))
        factor = unit_ratio(column->unit, values->column.unit);
    if (!has_value(factor))
        entry_fail(data->entry, NULL, NULL, "the column '%s' is in %s in one file and in %s in %s",
                   column->id, values->column.unit, column->unit, table->schema->name);
    for (size_t i = 0; i < table_length(table); i++) {
        const void *row = table_row(table, i);
        if (column_is_numeric(column))
            values->numbers[first + i] = cell_number(row, column) * factor;
        else if (column->type == COLUMN_SAMPLES)
            values->texts[first + i] = cell_samples(row, column);
        else
            values->texts[first + i] = cell_text(row, column);
        if (written)
            values->texts[first + i] = cell_text(row, written);
    }
}

/* A column that the table has only by implication: its file, its job or a dimension. */
static void copy_implied_cells(const FigureData *data, DataColumn *values, unsigned index,
                               size_t first) {
    const Table *table = data->tables->pdata[index];
    const Column *dimensions = dimensions_column(data, table);
    for (size_t i = 0; i < table_length(table); i++) {
        const char *text = NULL;
        if (data->files && text_equal(values->name, FILE_COLUMN))
            text = data->files[index];
        else if (table->jobs && text_equal(values->name, JOB_COLUMN))
            text = table_job(table, i);
        else if (dimensions)
            text = dimensions_get(cell_text(table_row(table, i), dimensions), values->name);
        double number = text ? number_parse(text) : NAN;
        values->numbers[first + i] = number;
        if (!has_value(number) || !text_equal(text, number_text(number)))
            values->texts[first + i] = text;
    }
}

static DataColumn *read_column(FigureData *data, const char *name) {
    DataColumn *values = data_column_new(data, name);
    size_t first = 0;
    for (unsigned i = 0; i < data->tables->len; i++) {
        const Table *table = data->tables->pdata[i];
        if (schema_find(table->schema, name))
            copy_cells(data, values, table, first);
        else
            copy_implied_cells(data, values, i, first);
        first += table_length(table);
    }
    if (!values->column.id) {
        g_autofree char *title = g_strdup(name);
        title[0] = g_ascii_toupper(title[0]);
        values->column =
            (Column){.id = name, .type = COLUMN_NUMBER, .role = ROLE_KEY, .title = intern(title)};
    }
    return values;
}

static void fail_unknown(FigureData *data, const char *name, const Value *about) {
    entry_fail(data->entry, about,
               intern_printf("its columns are %s", text_list(data->names, MOST_LISTED)),
               "%s has no column '%s'; the nearest is '%s'", data->name, name,
               text_nearest(name, data->names));
}

/* The names in a formula that are not functions. */
static GPtrArray *formula_names(const char *formula) {
    GPtrArray *names = g_ptr_array_new();
    for (const char *at = formula; *at;) {
        size_t length = strspn(at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.");
        const char *word = intern_n(at, length);
        at += MAX(length, 1);
        bool is_name =
            length && (g_ascii_isalpha(*word) || *word == '_') && at[strspn(at, " ")] != '(';
        if (is_name && !text_is_among(word, names))
            g_ptr_array_add(names, (gpointer)word);
    }
    return names;
}

/* The distinct texts of the cells that have no number, up to a few. */
static GPtrArray *words_of(const FigureData *data, const DataColumn *values) {
    GPtrArray *words = g_ptr_array_new();
    for (size_t i = 0; i < data->length && words->len < 4; i++)
        if (values->texts[i] && !has_value(values->numbers[i]) &&
            !g_ptr_array_find(words, values->texts[i], NULL))
            g_ptr_array_add(words, (gpointer)values->texts[i]);
    return words;
}

static void keep_numbers(FigureData *data, DataColumn *values, const Value *about) {
    if (values->column.type == COLUMN_SAMPLES)
        return;
    g_autoptr(GPtrArray) words = words_of(data, values);
    bool has_numbers = false;
    for (size_t i = 0; i < data->length && !has_numbers; i++)
        has_numbers = has_value(values->numbers[i]);
    const char *example = words->len ? text_shorten(words->pdata[0], 40) : NULL;
    if (example && !has_numbers)
        entry_fail(data->entry, about, NULL, "the column '%s' holds text such as '%s', not numbers",
                   values->name, example);
    else if (example)
        entry_warn(data->entry, about, NULL,
                   "cells of '%s' such as '%s' are not numbers, and are left out", values->name,
                   example);
    if (values->column.type == COLUMN_TEXT)
        values->column.type = COLUMN_NUMBER;
}

/* Whether a header such as "Time (s)" needs a stand-in before a formula can be parsed. */
static bool needs_stand_in(const char *name) {
    return strpbrk(name, G_CSET_A_2_Z G_CSET_a_2_z) &&
           !g_regex_match_simple("^[A-Za-z_]\\w*$", name, G_REGEX_RAW, 0);
}

static int compare_longer_first(gconstpointer a, gconstpointer b) {
    return number_compare_falling((double)strlen(*(const char *const *)a),
                                  (double)strlen(*(const char *const *)b));
}

/* The formula with a plain name for each such header; `headers` maps those names back. */
static const char *with_stand_ins(const FigureData *data, const char *formula,
                                  GHashTable *headers) {
    g_autoptr(GPtrArray) names = g_ptr_array_copy(data->names, NULL, NULL);
    g_ptr_array_sort(names, compare_longer_first);
    for (unsigned i = 0; i < names->len; i++) {
        if (!needs_stand_in(names->pdata[i]))
            continue;
        const char *stand_in = intern_printf("_column%u", i);
        g_autofree char *escaped = g_regex_escape_string(names->pdata[i], -1);
        g_autoptr(GRegex) regex =
            g_regex_new(intern_printf("(?<!\\w)%s(?!\\w)", escaped), 0, 0, NULL);
        if (regex)
            formula =
                intern_take(g_regex_replace_literal(regex, formula, -1, 0, stand_in, 0, NULL));
        g_hash_table_insert(headers, (gpointer)stand_in, names->pdata[i]);
    }
    return formula;
}

/* A row in which a column is missing, or the formula has no value, is a gap. */
static DataColumn *evaluate(FigureData *data, const char *written, const Value *about) {
    g_autoptr(GHashTable) headers = g_hash_table_new(g_str_hash, g_str_equal);
    const char *formula = with_stand_ins(data, written, headers);
    bool has_operator = strpbrk(formula, "+*/") || strstr(formula, " - ");
    g_autoptr(GPtrArray) names = formula_names(formula);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)data_column_free);
    g_autofree FormulaVariable *items = g_new0(FormulaVariable, names->len + 1);
    FormulaVariables variables = {items, names->len};
    for (unsigned i = 0; i < names->len; i++) {
        items[i].name = names->pdata[i];
        const char *name = g_hash_table_lookup(headers, items[i].name);
        if (!name)
            name = items[i].name;
        if (!text_is_among(name, data->names)) {
            fail_unknown(data, has_operator ? name : written, about);
            return NULL;
        }
        g_ptr_array_add(inputs, read_column(data, name));
        keep_numbers(data, inputs->pdata[i], about);
    }
    const char *problem = formula_check(formula, &variables);
    if (problem && has_operator)
        entry_fail(data->entry, about,
                   intern_printf("the columns are %s", text_list(data->names, MOST_LISTED)),
                   "'%s' is neither a column nor a formula: %s", written, problem);
    else if (problem || !names->len)
        fail_unknown(data, written, about);
    if (data->entry->failed)
        return NULL;
    DataColumn *values = data_column_new(data, written);
    values->column =
        (Column){.id = written, .type = COLUMN_NUMBER, .role = ROLE_MEASURE, .title = written};
    for (size_t row = 0; row < data->length; row++) {
        bool has_all = true;
        for (unsigned i = 0; i < inputs->len; i++) {
            items[i].value = ((const DataColumn *)inputs->pdata[i])->numbers[row];
            has_all &= isfinite(items[i].value);
        }
        if (has_all)
            values->numbers[row] = formula_evaluate(formula, &variables).value;
    }
    return values;
}

static void keep_key(const FigureData *data, DataColumn *values, ColumnUse use) {
    bool has_texts = false;
    for (size_t i = 0; i < data->length && !has_texts; i++)
        has_texts = values->texts[i] && (use == USE_KEY || !has_value(values->numbers[i]));
    if (!has_texts)
        return;
    values->column.type = COLUMN_TEXT;
    for (size_t i = 0; i < data->length; i++)
        if (!values->texts[i] && has_value(values->numbers[i]))
            values->texts[i] = number_text(values->numbers[i]);
}

Column *data_use(FigureData *data, const char *name, ColumnUse use, const Value *about) {
    if (!name || data->entry->failed)
        return NULL;
    const char *id = name;
    for (unsigned i = 0; i < data->columns->len; i++) {
        DataColumn *known = data->columns->pdata[i];
        if (!text_equal(known->name, name))
            continue;
        if (use != USE_NUMBER || known->column.type != COLUMN_TEXT)
            return &known->column;
        id = intern_printf("%s as a number", name);
    }
    DataColumn *values =
        text_is_among(name, data->names) ? read_column(data, name) : evaluate(data, name, about);
    if (!values)
        return NULL;
    g_ptr_array_add(data->columns, values);
    values->column.id = id;
    if (use == USE_NUMBER)
        keep_numbers(data, values, about);
    else if (values->column.type == COLUMN_SAMPLES)
        entry_fail(data->entry, about, NULL,
                   "the column '%s' holds samples, which cannot tell rows apart", name);
    else
        keep_key(data, values, use);
    return data->entry->failed ? NULL : &values->column;
}

const char *data_use_failures(FigureData *data, const char *id) {
    const DataColumn *values = NULL;
    for (unsigned i = 0; i < data->columns->len; i++)
        if (text_equal(((const DataColumn *)data->columns->pdata[i])->column.id, id))
            values = data->columns->pdata[i];
    if (!values || !column_is_numeric(&values->column))
        return NULL;
    g_autoptr(GPtrArray) words = words_of(data, values);
    if (!words->len)
        return NULL;
    DataColumn *failures = data_column_new(data, written_column_id(id));
    failures->column = (Column){.id = failures->name, .type = COLUMN_TEXT, .role = ROLE_NOTE};
    for (size_t i = 0; i < data->length; i++)
        if (values->texts[i])
            failures->texts[i] = text_shorten(values->texts[i], LONGEST_FAILURE);
    g_ptr_array_add(data->columns, failures);
    return failures->name;
}

bool data_convert(FigureData *data, Column *column, const char *unit) {
    if (text_equal(column->unit, unit))
        return true;
    double factor = unit_ratio(column->unit, unit);
    if (!has_value(factor) || column->type == COLUMN_SAMPLES)
        return false;
    DataColumn *values = (DataColumn *)column; /* its first member */
    for (size_t i = 0; i < data->length; i++)
        values->numbers[i] *= factor;
    column->unit = unit;
    return true;
}

static bool column_has_text(const FigureData *data, const Column *column, const char *text) {
    for (unsigned i = 0; i < data->columns->len; i++) {
        const DataColumn *values = data->columns->pdata[i];
        for (size_t row = 0; &values->column == column && row < data->length; row++)
            if (values->texts[row] == text)
                return true;
    }
    return false;
}

/* Under --anonymous, the real name of a file or folder selects the rows that have its alias. */
static const char *const *filter_values(const FigureData *data, const Column *column,
                                        const Value *given) {
    const char *const *values = entry_list(data->entry, given);
    if (!aliases_are_wanted())
        return values;
    const char **renamed = intern_alloc((g_strv_length((char **)values) + 1) * sizeof *renamed);
    for (size_t i = 0; values[i]; i++) {
        const char *alias =
            alias_is_known(values[i]) ? alias_finish(alias_of_path(values[i])) : NULL;
        renamed[i] = alias && column_has_text(data, column, alias) ? alias : values[i];
    }
    return renamed;
}

const Filter *data_filters(FigureData *data, const char *key) {
    const Value *map = value_get(data->entry->map, key);
    if (map && !value_is_map(map))
        entry_fail(data->entry, map, NULL, "%s must map columns to values, such as {system: Base}",
                   key);
    if (!value_is_map(map) || !json_object_object_length(map))
        return NULL;
    Filter *filters = intern_alloc(((size_t)json_object_object_length(map) + 1) * sizeof *filters);
    Filter *next = filters;
    json_object_object_foreach (map, name, values) {
        const Column *column = data_use(data, intern(name), USE_KEY, values);
        if (column)
            *next++ = (Filter){column->id, filter_values(data, column, values)};
    }
    return filters;
}

static bool is_other_key(const FigureData *data, const char *name) {
    if (text_is_one_of(name, "unit|better"))
        return true;

    for (unsigned i = 0; i < data->tables->len; i++) {
        const Column *column = schema_find(((const Table *)data->tables->pdata[i])->schema, name);
        if (column)
            return column->role == ROLE_KEY;
    }
    return data->is_result_table; /* a dimension or the job */
}

const Table *data_table(FigureData *data) {
    for (unsigned i = 0; i < data->names->len; i++)
        if (is_other_key(data, data->names->pdata[i]))
            data_use(data, data->names->pdata[i], USE_KEY, NULL);
    g_autoptr(GArray) columns = array_new(Column);
    for (unsigned i = 0; i < data->columns->len; i++)
        array_push(columns, &((const DataColumn *)data->columns->pdata[i])->column);
    const Schema *schema =
        schema_new(data->name, data->name, "", (const Column *)(void *)columns->data, columns->len);
    data->table = table_new(schema);
    for (size_t index = 0; index < data->length; index++) {
        void *row = table_append(data->table);
        for (unsigned i = 0; i < columns->len; i++) {
            const DataColumn *values = data->columns->pdata[i];
            if (column_is_numeric(&schema->columns[i]))
                cell_set_number(row, &schema->columns[i], values->numbers[index]);
            else
                *(const void **)cell_address(row, &schema->columns[i]) = values->texts[index];
        }
    }
    return data->table;
}

static GPtrArray *distinct_values(const Rows *rows, const Column *column) {
    g_autoptr(GPtrArray) groups = rows_group_by(rows, &column, 1);
    GPtrArray *values = g_ptr_array_new();
    for (unsigned i = 0; i < groups->len; i++) {
        const void *row = rows_at(groups->pdata[i], 0);
        if (!cell_is_missing(row, column))
            g_ptr_array_add(values, (gpointer)(column->type == COLUMN_TEXT
                                                   ? cell_text(row, column)
                                                   : number_text(cell_number(row, column))));
    }
    return values;
}

void data_check_filters(FigureData *data, const Rows *rows, const Filter *filters,
                        const char *key) {
    if (!filters)
        return;
    const Value *about = value_get(data->entry->map, key);
    g_autoptr(Rows) matching = query_filter(rows, filters, true);
    /* A result that is missing tonight must not cost the whole report, but a number must not go
     * stale. */
    bool is_fatal = text_equal(data->entry->section, "numbers") ||
                    (!rows_length(matching) && !data->is_result_table);
    void (*report)(Entry *, const Value *, const char *, const char *, ...) =
        is_fatal ? entry_fail : entry_warn;
    bool is_explained = false;
    for (const Filter *filter = filters; filter->column; filter++) {
        for (const char *const *value = filter->values; *value; value++) {
            const Filter one[] = {{filter->column, (const char *[]){*value, NULL}}, {0}};
            g_autoptr(Rows) found = query_filter(rows, one, true);
            if (rows_length(found))
                continue;
            g_autoptr(GPtrArray) values =
                distinct_values(rows, schema_column(rows->schema, filter->column));
            report(data->entry, about,
                   values->len
                       ? intern_printf("its values are %s", text_list(values, MOST_LISTED / 2))
                       : NULL,
                   "%s: no row has '%s' in the column '%s'", key, *value, filter->column);
            is_explained = true;
        }
    }
    if (!rows_length(matching) && !is_explained)
        report(data->entry, about, NULL, "%s: no row of %s has all of these values", key,
               data->name);
}

void data_settle_unit(FigureData *data, const Rows *rows, const char *id, const char **unit,
                      Better *better) {
    const Column *column = schema_column(rows->schema, id);
    const Column *unit_column = schema_find(rows->schema, "unit");
    bool is_plain_value =
        !column->unit && (column->type == COLUMN_SAMPLES || text_equal(id, "value"));
    if (!(column->in_row_unit || is_plain_value) || !unit_column ||
        unit_column->type != COLUMN_TEXT)
        return;
    g_autoptr(GPtrArray) units = rows_distinct(rows, "unit");
    if (units->len > 1)
        entry_fail(
            data->entry, NULL,
            data->is_result_table
                ? "choose one metric with where, such as {metric: time}"
                : "choose one with where; or use data: benchmarks, in which all times are seconds",
            "the rows give '%s' in several units: %s", id, text_list(units, MOST_LISTED));
    if (units->len)
        *unit = units->pdata[0];
    const Column *better_column = schema_find(rows->schema, "better");
    if (*better == BETTER_NEITHER && better_column && better_column->type == COLUMN_TEXT &&
        rows_length(rows) && !rows_vary(rows, "better"))
        *better = better_parse(cell_text(rows_at(rows, 0), better_column));
    if (*better == BETTER_NEITHER)
        *better = unit_better(unit_parse(*unit));
}
