#include "figure/data.h"

#include "base/aliases.h"
#include "base/formula.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "figure/formula_names.h"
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

Entry *data_entry(const FigureData *data) {
    return data->entry;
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

/* A row in which a column is missing, or the formula has no value, is a gap. */
static DataColumn *evaluate(FigureData *data, const char *written, const Value *about) {
    g_autoptr(GHashTable) headers = g_hash_table_new(g_str_hash, g_str_equal);
    const char *formula = formula_with_stand_ins(written, data->names, headers);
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

bool data_column_has_text(const FigureData *data, const Column *column, const char *text) {
    const DataColumn *values = (const DataColumn *)column; /* its first member */
    for (size_t i = 0; i < data->length; i++)
        if (values->texts[i] == text)
            return true;
    return false;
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
        *better = unit_parse(*unit).better;
}
