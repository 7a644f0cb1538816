#include "figure/sources.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "figure/filters.h"
#include "figure/steps.h"
#include "records/dimensions.h"
#include "table/format.h"
#include "table/header.h"
#include "table/shape.h"
#include "table/typed_rows.h"

#include <string.h>

enum { MOST_DATASETS = 200 };

typedef struct {
    SourceTable result;
    double cells;
    bool is_being_made;
} MadeDataset;

static void made_dataset_free(gpointer made) {
    typed_table_free(((MadeDataset *)made)->result.table);
    g_free(made);
}

static double cells_read(const GPtrArray *files, const Dataset *results) {
    double cells = 0;
    for (unsigned i = 0; i < files->len; i++)
        cells += typed_table_size(files->pdata[i]);
    POINTERS_FOREACH (const Table, table, results->tables) {
        for (const Column *column = table->schema->columns; column->id; column++) {
            cells += (double)table_length(table);
            for (size_t row = 0; column->type == COLUMN_SAMPLES && row < table_length(table);
                 row++) {
                const Samples *samples = cell_samples(table_row(table, row), column);
                cells += samples ? (double)samples->count : 0;
            }
        }
    }
    return cells;
}

DataSources *sources_new(const Settings *settings, const GPtrArray *files, const Dataset *results,
                         const GPtrArray *schemas) {
    DataSources *sources = g_new(DataSources, 1);
    *sources = (DataSources){settings,
                             files,
                             results,
                             schemas,
                             g_hash_table_new_full(NULL, NULL, NULL, made_dataset_free),
                             shape_most_cells(cells_read(files, results))};
    return sources;
}

void sources_free(DataSources *sources) {
    if (sources)
        g_hash_table_unref(sources->datasets);
    g_free(sources);
}

/* ---- Result tables and files ---- */

static TypedColumn *new_text_column(const char *id, const char *title, ColumnRole role,
                                    size_t length) {
    return typed_column_new((Column){.id = id, .title = title, .type = COLUMN_TEXT, .role = role},
                            length);
}

/* A result that failed has that word in place of its value, as a failed run in a file has. */
static void mark_failures(const TypedTable *table) {
    TypedColumn *values = typed_table_find(table, "value");
    const TypedColumn *reasons = typed_table_find(table, "failure");
    const TypedColumn *flags = typed_table_find(table, "failed");
    for (size_t row = 0; values && row < table->length; row++)
        if (typed_is_missing(values, row) &&
            (typed_code(reasons, row) || typed_number(flags, row) == 1))
            typed_set_text(values, row, "failed");
}

/* With a column for each dimension, and one for the jobs of a merged report. */
static TypedTable *table_of_results(const Dataset *results, const Schema *schema) {
    g_autoptr(Rows) rows = rows_in(results, schema);
    TypedTable *table = typed_table_of_rows(rows);
    mark_failures(table);
    const Table *own = dataset_find(results, schema);
    if (own && own->jobs && !typed_table_find(table, JOB_COLUMN)) {
        TypedColumn *jobs =
            typed_table_put(table, new_text_column(JOB_COLUMN, "Job", ROLE_KEY, table->length));
        for (size_t row = 0; row < table->length; row++)
            typed_set_text(jobs, row, table_job(own, row));
    }
    g_autoptr(TypedTable) dimensions =
        schema_find(schema, DIMENSIONS_COLUMN) ? dimensions_of_rows(rows) : typed_table_new("", 0);
    TYPED_FOREACH (column, dimensions)
        if (!typed_table_find(table, column->about.id))
            typed_table_put(table, typed_column_ref(column));
    return table;
}

/* The rows of all files that match, with the column `file`; NULL if none does. */
static TypedTable *table_of_files(const GPtrArray *files, const char *glob) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)typed_table_free);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    POINTERS_FOREACH (const TypedTable, file, files) {
        if (!path_glob(glob, file->name))
            continue;
        g_ptr_array_add(parts, typed_table_copy(file));
        g_ptr_array_add(labels, (gpointer)alias_finish(file->name));
    }
    if (!parts->len)
        return NULL;
    const char *name = parts->len == 1 && text_equal(glob, "*") ? labels->pdata[0] : glob;
    paths_to_labels((const char **)labels->pdata, labels->len);
    for (unsigned i = 0; i < parts->len; i++) {
        TypedTable *part = parts->pdata[i];
        if (!typed_table_find(part, FILE_COLUMN))
            typed_fill_text(typed_table_put(part, new_text_column(FILE_COLUMN, "File", ROLE_NOTE,
                                                                  part->length)),
                            labels->pdata[i]);
    }
    return typed_tables_append(parts, name);
}

/* ---- Datasets ---- */

static double cells_of_datasets(const DataSources *sources) {
    double cells = 0;
    GHashTableIter datasets;
    g_hash_table_iter_init(&datasets, sources->datasets);
    for (gpointer made; g_hash_table_iter_next(&datasets, NULL, &made);)
        cells += ((const MadeDataset *)made)->cells;
    return cells;
}

static SourceTable make_dataset(SettingEntry *entry, const DataSources *sources) {
    entry_check_file_name(entry);
    entry_check_keys(entry, entry->map, "data|where|steps");
    SourceTable result = entry->failed ? (SourceTable){0} : source_table_shaped(entry, sources);
    if (result.table)
        result.table->name = entry->name;
    return result;
}

/* Each is made once, and reports its own mistakes. */
static const MadeDataset *find_dataset(const DataSources *sources, const char *name,
                                       Diagnostics *diagnostics) {
    SettingEntry entry = entry_of(sources->settings, "datasets", name, diagnostics);
    MadeDataset *made = g_hash_table_lookup(sources->datasets, entry.name);
    if (made)
        return made;
    made = g_new0(MadeDataset, 1);
    g_hash_table_insert(sources->datasets, (gpointer)entry.name, made);
    /* Only the first that exceeds a limit says so, and no further one is made. */
    if (g_hash_table_size(sources->datasets) == MOST_DATASETS + 1)
        entry_fail(&entry, NULL, NULL, "there may be at most %d datasets", MOST_DATASETS);
    if (g_hash_table_size(sources->datasets) > MOST_DATASETS ||
        cells_of_datasets(sources) > sources->most_cells)
        return made;
    made->is_being_made = true;
    made->result = make_dataset(&entry, sources);
    made->is_being_made = false;
    made->cells = made->result.table ? typed_table_size(made->result.table) : 0;
    if (cells_of_datasets(sources) > sources->most_cells) {
        entry_fail(&entry, NULL, "give the steps to the figures that need them",
                   "all datasets together may have at most %s cells",
                   format_integer(sources->most_cells));
        g_clear_pointer(&made->result.table, typed_table_free);
    }
    return made;
}

static SourceTable table_of_dataset(SettingEntry *entry, const Value *about,
                                    const DataSources *sources) {
    const MadeDataset *made = find_dataset(sources, value_text(about), entry->diagnostics);
    if (made->is_being_made)
        entry_fail(entry, about, NULL, "the dataset '%s' is made from itself", value_text(about));
    if (made->result.table)
        return (SourceTable){typed_table_copy(made->result.table), made->result.is_of_results};
    entry->failed = true;
    return (SourceTable){0};
}

/* In the long form a row's `unit` says what its numbers are in, so they are written in that. NULL
 * if the column's header has a unit, or some cell does not convert. */
static TypedColumn *column_in_row_units(const TypedColumn *column, const TypedTable *table) {
    const TypedColumn *units = typed_table_find(table, "unit");
    if (!units || !typed_holds_numbers(column) || header_parse(column->about.id).unit.symbol)
        return NULL;
    g_autoptr(TypedColumn) written = typed_column_select(column, NULL, column->length);
    for (size_t row = 0; row < column->length; row++) {
        const char *own = typed_unit(column, row), *given = typed_written(units, row);
        if (!has_value(typed_number(column, row)) || text_equal(own, given))
            continue;
        if (!has_value(unit_ratio(own, given)))
            return NULL;
        typed_set_number(written, row, unit_convert(typed_number(column, row), own, given));
        typed_set_text(written, row, NULL);
    }
    g_clear_pointer(&written->row_units, g_free);
    written->about.unit = NULL;
    return g_steal_pointer(&written);
}

/* Words stay in a column of numbers, and values in unlike units each say theirs. */
static TypedColumn *column_for_csv(const TypedColumn *column, const TypedTable *table) {
    TypedColumn *written = column_in_row_units(column, table);
    if (!written)
        written = typed_column_in_unit(column, NULL);
    if (written && (written->about.type == COLUMN_SAMPLES || !typed_needs_spelling(written)))
        return written;
    g_autoptr(TypedColumn) in_one_unit = written;
    written = new_text_column(column->about.id, column->about.title, ROLE_NOTE, column->length);
    for (size_t row = 0; row < column->length; row++) {
        const char *text = typed_text(in_one_unit ? in_one_unit : column, row);
        bool lacks_unit =
            !in_one_unit && text && !typed_code(column, row) && typed_unit(column, row);
        typed_set_text(written, row,
                       lacks_unit ? intern_printf("%s %s", text, typed_unit(column, row)) : text);
    }
    return written;
}

GPtrArray *datasets_make(const DataSources *sources, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    const Value *entries = settings_entries(sources->settings, "datasets");
    if (!entries)
        return g_steal_pointer(&tables);
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    json_object_object_foreach (entries, name, map) {
        (void)map;
        g_ptr_array_add(made, find_dataset(sources, name, diagnostics)->result.table);
    }
    if (g_ptr_array_find(made, NULL, NULL))
        return NULL;
    POINTERS_FOREACH (const TypedTable, table, made) {
        g_autoptr(TypedTable) written = typed_table_new(table->name, table->length);
        TYPED_FOREACH (column, table)
            typed_table_put(written, column_for_csv(column, table));
        g_ptr_array_add(tables,
                        typed_table_to_rows(written, intern_printf("datasets/%s", table->name)));
    }
    return g_steal_pointer(&tables);
}

/* ---- What `data` names ---- */

/* What the key `data` of `map` names. `map` is the entry's, or that of one of its steps. */
static SourceTable source_table(SettingEntry *entry, const Value *map, const DataSources *sources) {
    const char *name = entry_text(entry, map, "data");
    const Value *about = value_get(map, "data");
    if (!name) {
        entry_fail(entry, map,
                   "name a file such as times.csv, or a result table such as benchmarks",
                   "the key data is missing");
        return (SourceTable){0};
    }
    /* A dataset may take the name of the result table that it is made from. */
    bool is_own_name = text_equal(entry->section, "datasets") && text_equal(entry->name, name);
    const Value *datasets = settings_entries(sources->settings, "datasets");
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    POINTERS_FOREACH (const Schema, schema, sources->schemas) {
        if (text_equal(schema->name, name) && (is_own_name || !value_get(datasets, name)))
            return (SourceTable){table_of_results(sources->results, schema), true};
        g_ptr_array_add(known, (gpointer)schema->name);
    }
    if (value_get(datasets, name))
        return table_of_dataset(entry, about, sources);
    if (datasets) {
        json_object_object_foreach (datasets, dataset, unused) {
            (void)unused;
            g_ptr_array_add(known, dataset);
        }
    }
    TypedTable *table = table_of_files(sources->files, name);
    if (!table && strpbrk(name, "./*"))
        entry_fail(entry, about, "the file must be a table under one of the PATHs",
                   "no table that was read matches '%s'", name);
    else if (!table)
        entry_fail(entry, about, "'benchfolio reference tables' lists the result tables",
                   "there is no file, dataset or result table '%s'; the nearest table is '%s'",
                   name, text_nearest(name, known));
    return (SourceTable){table};
}

static TypedTable *find_joined(SettingEntry *entry, const Value *join, const void *sources) {
    return source_table(entry, join, sources).table;
}

TypedTable *source_shape(SettingEntry *entry, SourceTable source, const DataSources *sources) {
    const Value *steps = value_get(entry->map, "steps");
    /* Without tonight's rows, the columns of their dimensions are not known either. */
    if (source.is_of_results && !source.table->length)
        return typed_table_copy(source.table);
    g_autoptr(TypedTable) chosen =
        filters_apply(entry, source.table, source.is_of_results,
                      steps ? NULL : value_get(entry->map, "relative_to"));
    return chosen && steps ? steps_run(entry, chosen, steps,
                                       (StepSetting){find_joined, sources, sources->most_cells})
                           : g_steal_pointer(&chosen);
}

SourceTable source_table_shaped(SettingEntry *entry, const DataSources *sources) {
    SourceTable source = source_table(entry, entry->map, sources);
    g_autoptr(TypedTable) whole = source.table;
    if (whole)
        source.table = source_shape(entry, source, sources);
    return source;
}
