#include "store/results_file.h"

#include "base/number.h"
#include "config.h"
#include "store/table_description.h"

#include <string.h>

static void append_owned(GString *out, const char *before, Value *value) {
    g_string_append(g_string_append(out, before), value_json(value));
    value_free(value);
}

static void append_text(GString *out, const char *text) {
    const char *p = text;
    while ((guchar)*p >= ' ' && *p != '"' && *p != '\\')
        p++;
    if (*p)
        append_owned(out, "", json_object_new_string(text));
    else
        g_string_append_c(g_string_append(g_string_append_c(out, '"'), text), '"');
}

/* Rows are written directly: as json-c objects, a large table would take seven times its size. */
static void append_cell(GString *out, const void *row, const Column *column) {
    char number[NUMBER_TEXT_SIZE];
    if (cell_is_missing(row, column)) {
        g_string_append(out, "null");
    } else if (column->type == COLUMN_TEXT) {
        append_text(out, cell_text(row, column));
    } else if (column->type == COLUMN_FLAG) {
        g_string_append(out, cell_number(row, column) != 0 ? "true" : "false");
    } else if (column->type == COLUMN_SAMPLES) {
        for (size_t i = 0; i < cell_samples(row, column)->count; i++)
            g_string_append(g_string_append_c(out, i ? ',' : '['),
                            number_write(cell_samples(row, column)->values[i], number));
        g_string_append_c(out, ']');
    } else {
        g_string_append(out, number_write(cell_number(row, column), number));
    }
}

static void append_table(TextOutput *output, const Table *table) {
    GString *out = output->text;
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
        g_string_append(out, i ? ",\n[" : "\n[");
        for (const Column *column = schema->columns; column->id; column++) {
            append_cell(out, table_row(table, i), column);
            if (column[1].id || table->jobs)
                g_string_append_c(out, ',');
        }
        if (table->jobs)
            append_owned(out, "",
                         table_job(table, i) ? json_object_new_string(table_job(table, i)) : NULL);
        g_string_append_c(out, ']');
        text_output_drain(output);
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
    for (unsigned i = 0; i < results->tables->len; i++) {
        g_string_append(out, i ? ",\n" : "\n");
        append_table(output, results->tables->pdata[i]);
    }
    g_string_append(out, "}}\n");
}
