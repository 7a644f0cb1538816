#include "store/results_file.h"

#include "base/number.h"
#include "config.h"
#include "store/table_description.h"
#include "table/samples.h"

#include <string.h>

static void append_owned(GString *out, const char *before, Value *value) {
    value_write_json(value, g_string_append(out, before));
    value_free(value);
}

enum { LONG_LIST = 10000 };

typedef struct {
    TextOutput *output;
    int threads;
    GHashTable *long_lists; /* for each Samples of LONG_LIST or more, a pointer to its first cell */
} ResultsWriter;

static void append_text(GString *out, const char *text) {
    const char *p = text;
    while (*p >= ' ' && *p <= '~' && *p != '"' && *p != '\\')
        p++;
    if (*p)
        append_owned(out, "", json_object_new_string(text));
    else
        g_string_append_c(g_string_append(g_string_append_c(out, '"'), text), '"');
}

static bool is_long_list(const void *row, const Column *column) {
    return column->type == COLUMN_SAMPLES && !cell_is_missing(row, column) &&
           cell_samples(row, column)->count >= LONG_LIST;
}

/* A long list is written once, and later cells refer to that one. */
static void append_samples(const ResultsWriter *writer, const Table *table, size_t index,
                           const Column *column) {
    const Samples *samples = cell_samples(table_row(table, index), column);
    GString *out = writer->output->text;
    if (is_long_list(table_row(table, index), column)) {
        const char *first = g_hash_table_lookup(writer->long_lists, samples);
        if (first) {
            g_string_append_printf(out, "{\"$ref\":\"#%s\"}", first);
            return;
        }
        g_hash_table_insert(writer->long_lists, (gpointer)samples,
                            g_strdup_printf("/tables/%s/rows/%zu/%td", table->schema->name, index,
                                            column - table->schema->columns));
    }
    g_string_append_c(out, '[');
    samples_write(samples, ",", writer->threads, writer->output);
    g_string_append_c(out, ']');
}

static void append_cell(const ResultsWriter *writer, const Table *table, size_t index,
                        const Column *column) {
    GString *out = writer->output->text;
    const void *row = table_row(table, index);
    char number[NUMBER_TEXT_SIZE];
    if (cell_is_missing(row, column))
        g_string_append(out, "null");
    else if (column->type == COLUMN_TEXT)
        append_text(out, cell_text(row, column));
    else if (column->type == COLUMN_FLAG)
        g_string_append(out, cell_number(row, column) != 0 ? "true" : "false");
    else if (column->type == COLUMN_SAMPLES)
        append_samples(writer, table, index, column);
    else
        g_string_append(out, number_write(cell_number(row, column), number));
}

/* Not through json-c, whose objects would take seven times a table's size. */
static void append_row(const ResultsWriter *writer, const Table *table, size_t index) {
    GString *out = writer->output->text;
    for (const Column *column = table->schema->columns; column->id; column++) {
        g_string_append_c(out, column == table->schema->columns ? '[' : ',');
        append_cell(writer, table, index, column);
    }
    const char *job = table_job(table, index);
    if (table->jobs)
        append_owned(out, ",", job ? json_object_new_string(job) : NULL);
    g_string_append_c(out, ']');
}

static void append_table(const ResultsWriter *writer, const Table *table) {
    GString *out = writer->output->text;
    const Schema *schema = table->schema;
    g_string_append_printf(out, "\"%s\":{", schema->name);
    append_owned(out, "\"title\":", json_object_new_string(schema->title));
    append_owned(out, ",\"row\":", json_object_new_string(schema->row));
    for (const Column *column = schema->columns; column->id; column++)
        append_owned(out, column == schema->columns ? ",\"columns\":[\n" : ",\n",
                     column_describe(column));
    if (table->jobs)
        append_owned(out, ",\n",
                     column_describe(&(Column){JOB_COLUMN, .type = COLUMN_TEXT, .role = ROLE_KEY,
                                               .title = "Job"}));
    g_string_append(out, "],\"rows\":[");
    for (size_t i = 0; i < table_length(table); i++) {
        g_string_append(out, i ? ",\n" : "\n");
        append_row(writer, table, i);
        text_output_drain(writer->output);
    }
    g_string_append(out, "]}");
}

static Value *describe_jobs(const GPtrArray *jobs) {
    Value *list = json_object_new_array();
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        Value *map = value_append_map(list);
        value_set_text(map, "name", job->name);
        value_set(map, "run", run_info_to_value(&job->info));
        value_set(map, "options", json_object_get(job->options));
    }
    return list;
}

void results_file_write(const ResultsHead *head, const Dataset *results, TextOutput *output) {
    GString *out = output->text;
    g_string_append_printf(out, "{\"format_version\":%d,\"generator\":\"benchfolio %s\"",
                           RESULTS_FORMAT_VERSION, BENCHFOLIO_VERSION);
    append_owned(out, ",\n\"run\":", run_info_to_value(head->run));
    append_owned(out, ",\n\"summary\":", json_object_get(head->summary));
    append_owned(out, ",\n\"options\":", json_object_get(head->options));
    if (head->jobs->len > 1)
        append_owned(out, ",\n\"jobs\":", describe_jobs(head->jobs));
    g_string_append(out, ",\n\"tables\":{");
    g_autoptr(GHashTable) long_lists =
        g_hash_table_new_full(samples_hash, samples_equal, NULL, g_free);
    for (unsigned i = 0; i < results->tables->len; i++) {
        g_string_append(out, i ? ",\n" : "\n");
        append_table(&(ResultsWriter){output, head->threads, long_lists},
                     results->tables->pdata[i]);
    }
    g_string_append(out, "}}\n");
}
