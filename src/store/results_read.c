#include "store/results_file.h"

#include "analyses/analysis.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "costs/costs.h"
#include "input/json.h"
#include "records/changes.h"
#include "records/environment.h"
#include "records/figure_data.h"
#include "records/findings.h"
#include "records/metrics.h"
#include "records/own_files.h"
#include "records/provenance.h"
#include "store/table_description.h"

typedef struct {
    Source *source;
    GPtrArray *jobs;
    const GPtrArray *earlier_jobs; /* from other files, with which these will be merged */
    Value *document;
    GHashTable *referred_lists; /* the Samples of each list that some cell refers to */
} ResultsReader;

GPtrArray *all_schemas(void) {
    GPtrArray *schemas = g_ptr_array_new();
    for (const Schema *const *schema = history_tables; *schema; schema++)
        g_ptr_array_add(schemas, (gpointer)*schema);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        for (const Schema *const *schema = (*analysis)->tables; *schema; schema++)
            g_ptr_array_add(schemas, (gpointer)*schema);
    g_ptr_array_add(schemas, (gpointer)&findings_schema);
    g_ptr_array_add(schemas, (gpointer)&finding_charts_schema);
    g_ptr_array_add(schemas, (gpointer)&finding_points_schema);
    g_ptr_array_add(schemas, (gpointer)&experiments_schema);
    g_ptr_array_add(schemas, (gpointer)&metrics_schema);
    g_ptr_array_add(schemas, (gpointer)&cost_parts_schema);
    g_ptr_array_add(schemas, (gpointer)&cost_frames_schema);
    g_ptr_array_add(schemas, (gpointer)&environment_schema);
    g_ptr_array_add(schemas, (gpointer)&numbers_schema);
    g_ptr_array_add(schemas, (gpointer)&inputs_schema);
    g_ptr_array_add(schemas, (gpointer)&diagnostics_schema);
    return schemas;
}

bool is_results_file(const char *location, const Settings *settings) {
    if (!g_file_test(location, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(Diagnostics) unused = diag_new();
    g_autoptr(Source) source = source_open("", location, settings, unused);
    return results_json_begins(source_head(source));
}

static const Samples *read_samples(const Value *list) {
    g_autofree double *values = g_new(double, value_length(list) + 1);
    for (size_t i = 0; i < value_length(list); i++)
        values[i] = value_number(value_at(list, i));
    return samples_new(values, value_length(list));
}

/* For {"$ref": "#/tables/benchmarks/rows/0/17"}; NULL if no list is there. */
static const Samples *referred_samples(const ResultsReader *reader, const Value *reference) {
    const char *address = value_get_text(reference, "$ref");
    Value *list;
    if (!address || *address != '#' || json_pointer_get(reader->document, address + 1, &list) != 0)
        return NULL;
    if (!g_hash_table_contains(reader->referred_lists, list))
        g_hash_table_insert(reader->referred_lists, list, (gpointer)read_samples(list));
    return g_hash_table_lookup(reader->referred_lists, list);
}

/* False if the value does not have the column's type. */
static bool read_cell(const ResultsReader *reader, const Value *value, void *row,
                      const Column *column) {
    void *cell = cell_address(row, column);
    switch (column->type) {
    case COLUMN_TEXT:
        *(const char **)cell = value_text(value);
        break;
    case COLUMN_FLAG:
        *(double *)cell = value_flag(value);
        break;
    case COLUMN_NUMBER:
    case COLUMN_INTEGER:
        *(double *)cell = value_number(value);
        return !value || has_value(*(double *)cell) || json_object_is_type(value, json_type_double);
    case COLUMN_SAMPLES:
        *(const Samples **)cell =
            value_is_map(value) ? referred_samples(reader, value) : read_samples(value);
        break;
    }
    return !value || !cell_is_missing(row, column);
}

/* A row without a job belongs to the merged report as a whole, and stays with the first. */
static Job *job_named(const ResultsReader *reader, const char *name) {
    for (unsigned i = 0; name && i < reader->jobs->len; i++)
        if (((Job *)reader->jobs->pdata[i])->name == name)
            return reader->jobs->pdata[i];
    return reader->jobs->pdata[0];
}

/* Columns are matched by id, so a file from before or after a column was added still opens. */
static void read_table(const ResultsReader *reader, const Schema *schema, const Value *stored) {
    const Value *header = value_get(stored, "columns"), *rows = value_get(stored, "rows");
    size_t width = value_length(header), job_column = SIZE_MAX;
    g_autofree const Column **columns = g_new0(const Column *, width + 1);
    for (size_t i = 0; i < width; i++) {
        const char *id = value_get_text(value_at(header, i), "id");
        columns[i] = id ? schema_find(schema, id) : NULL;
        if (text_equal(id, JOB_COLUMN))
            job_column = i;
    }
    dataset_table(job_named(reader, NULL)->results, schema);
    for (size_t r = 0; r < value_length(rows); r++) {
        const Value *cells = value_at(rows, r);
        void *row = dataset_append(
            job_named(reader, value_text(value_at(cells, job_column)))->results, schema);
        bool ok = width > 0 && value_length(cells) == width;
        for (size_t i = 0; ok && i < width; i++)
            ok = !columns[i] || read_cell(reader, value_at(cells, i), row, columns[i]);
        if (!ok) {
            source_error(reader->source, 0, "bad-results",
                         "row %zu of the table %s does not fit its columns", r + 1, schema->name);
            return;
        }
    }
}

static void add_job(const ResultsReader *reader, const Value *described, const char *name) {
    RunInfo info;
    if (!run_info_from_value(&info, value_get(described, "run")))
        source_error(reader->source, 0, "bad-results", "the run has no valid date");
    info.notice = run_text(value_get_text(described, "options.report.notice"));
    info.is_anonymous |= value_flag(value_get(described, "options.report.anonymous")) == 1;
    Job *job = jobs_add(reader->jobs, &info, json_object_get(value_get(described, "options")),
                        dataset_new());
    job->path = reader->source->path;
    job->name = name;
}

/* `ids` are the columns, "a b c", that every row of the table must have. */
static void require_cells(const ResultsReader *reader, const Job *job, const Schema *schema,
                          const char *ids) {
    g_autoptr(Rows) rows = rows_in(job->results, schema);
    size_t count = rows_length(rows);
    g_auto(GStrv) columns = g_strsplit(ids, " ", -1);
    for (char **id = columns; *id && !reader->source->failed; id++)
        if (rows_length(rows_keep_present(rows, *id)) < count)
            source_error(reader->source, 0, "bad-results", "a row of the table %s has no %s",
                         schema->name, *id);
}

static void check_job(const ResultsReader *reader, const Job *job) {
    require_cells(reader, job, &metrics_schema, "name series analysis metric");
    require_cells(reader, job, &inputs_schema, "path");
    require_cells(reader, job, &diagnostics_schema, "message");
    g_autoptr(Rows) messages = rows_in(job->results, &diagnostics_schema);
    const DiagnosticRow *last = rows_largest(messages, "line");
    if (last && last->line >= (double)LONG_MAX && !reader->source->failed)
        source_error(reader->source, 0, "bad-results", "a message has an impossible line number");
}

static const Schema *schema_named(const GPtrArray *jobs, const char *name) {
    for (unsigned j = 0; j < jobs->len; j++) {
        const GPtrArray *tables = ((const Job *)jobs->pdata[j])->results->tables;
        for (unsigned i = 0; i < tables->len; i++)
            if (text_equal(((const Table *)tables->pdata[i])->schema->name, name))
                return ((const Table *)tables->pdata[i])->schema;
    }
    return NULL;
}

/* A table that this version does not know is kept as its file describes it. It joins another
 * file's table of that name if their columns agree, and takes a number otherwise. */
static void read_unknown_table(const ResultsReader *reader, const char *name, const Value *stored) {
    const Schema *schema = schema_from_description(name, stored);
    if (!schema) {
        source_error(reader->source, 0, "bad-results", "the table %s has no valid columns",
                     intern(name));
        return;
    }
    const char *plain_name = schema->name;
    for (int copy = 2;; copy++) {
        const Schema *other = schema_named(reader->earlier_jobs, schema->name);
        if (!other)
            other = schema_named(reader->jobs, schema->name);
        if (!other || schemas_have_same_columns(schema, other)) {
            read_table(reader, other ? other : schema, stored);
            return;
        }
        schema = schema_from_description(intern_printf("%s-%d", plain_name, copy), stored);
    }
}

static void read_tables(const ResultsReader *reader, Value *tables) {
    g_autoptr(GPtrArray) schemas = all_schemas();
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (unsigned i = 0; i < schemas->len && !reader->source->failed; i++) {
        const Schema *schema = schemas->pdata[i];
        g_ptr_array_add(known, (gpointer)schema->name);
        const Value *stored = value_get(tables, schema->name);
        if (stored)
            read_table(reader, schema, stored);
    }
    json_object_object_foreach (tables, name, stored)
        if (!reader->source->failed && !text_is_among(name, known))
            read_unknown_table(reader, name, stored);
}

static void restore_costs(Dataset *results) {
    costs_from_tables(results);
    if (dataset_find(results, &cost_parts_schema))
        return;
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        if ((*analysis)->derive_costs)
            (*analysis)->derive_costs(results);
}

static void read_document(const ResultsReader *reader, const Value *document) {
    double version = value_get_number(document, "format_version");
    if (version != RESULTS_FORMAT_VERSION || !value_is_map(value_get(document, "tables"))) {
        Diagnostic *error =
            source_error(reader->source, 0, "bad-results",
                         "this is not a results.json of format %d", RESULTS_FORMAT_VERSION);
        if (version > RESULTS_FORMAT_VERSION)
            error->hint = "a later benchfolio wrote it; upgrade this one";
        return;
    }
    const Value *merged = value_get(document, "jobs");
    for (size_t i = 0; i < value_length(merged); i++)
        add_job(reader, value_at(merged, i), value_get_text(value_at(merged, i), "name"));
    if (!reader->jobs->len)
        add_job(reader, document, NULL);
    read_tables(reader, value_get(document, "tables"));
    for (unsigned i = 0; i < reader->jobs->len; i++) {
        check_job(reader, reader->jobs->pdata[i]);
        if (!reader->source->failed)
            restore_costs(((Job *)reader->jobs->pdata[i])->results);
    }
}

bool results_file_read(const char *location, const Settings *settings, GPtrArray *jobs,
                       Diagnostics *diagnostics) {
    /* Such files tend to share one name, so the folder is part of what a report calls them. */
    g_autofree char *absolute = g_canonicalize_filename(location, NULL);
    const char *folder = path_part(absolute, 1);
    const char *name = path_part(absolute, 0);
    const char *path = folder ? intern_printf("%s/%s", folder, name) : name;
    g_autoptr(Source) source = source_open(path, location, settings, diagnostics);
    g_autoptr(Value) document = json_read_document(source);
    g_autoptr(GPtrArray) loaded = jobs_new();
    g_autoptr(GHashTable) referred_lists = g_hash_table_new(NULL, NULL);
    if (!source->failed)
        read_document(&(ResultsReader){source, loaded, jobs, document, referred_lists}, document);
    while (!source->failed && loaded->len)
        g_ptr_array_add(jobs, g_ptr_array_steal_index(loaded, 0));
    return !source->failed;
}
