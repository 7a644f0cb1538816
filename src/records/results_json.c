#include "records/results_json.h"

#include "base/number.h"
#include "config.h"

static Value *describe_run(const RunInfo *run) {
    Value *map = json_object_new_object();
    value_set_text(map, "title", run->title);
    value_set_text(map, "date", date_iso_text(run->date));
    value_set_text(map, "commit", run->commit);
    value_set_text(map, "run_id", run->run_id);
    Value *labels = value_add_map(map, "labels");
    for (size_t i = 0; i < run->label_count; i++)
        value_set_text(labels, run->labels[i].key, run->labels[i].value);
    return map;
}

static Value *describe_column(const Column *column) {
    static const char *const types[] = {"text", "number", "integer", "flag", "samples"};
    static const char *const roles[] = {"key", "measure", "note"};
    Value *map = json_object_new_object();
    value_set_text(map, "id", column->id);
    value_set_text(map, "title", column->title);
    value_set_text(map, "type", types[column->type]);
    value_set_text(map, "role", roles[column->role]);
    value_set_text(map, "unit", column->unit);
    value_set_text(map, "better", better_name(column->better));
    return map;
}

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

static void append_table(GString *out, const Table *table) {
    const Schema *schema = table->schema;
    g_string_append_printf(out, "\"%s\":{", schema->name);
    append_owned(out, "\"title\":", json_object_new_string(schema->title));
    append_owned(out, ",\"row\":", json_object_new_string(schema->row));
    for (const Column *column = schema->columns; column->id; column++)
        append_owned(out, column == schema->columns ? ",\"columns\":[\n" : ",\n",
                     describe_column(column));
    g_string_append(out, "],\"rows\":[");
    for (size_t i = 0; i < table_length(table); i++) {
        g_string_append(out, i ? ",\n[" : "\n[");
        for (const Column *column = schema->columns; column->id; column++) {
            append_cell(out, table_row(table, i), column);
            g_string_append_c(out, column[1].id ? ',' : ']');
        }
    }
    g_string_append(out, "]}");
}

void results_json_write(const RunInfo *run, const Settings *settings, const Dataset *results,
                        GString *out) {
    g_string_append_printf(
        out, "{\"format_version\":%d,\"generator\":\"benchfolio " BENCHFOLIO_VERSION "\"",
        RESULTS_FORMAT_VERSION);
    append_owned(out, ",\n\"run\":", describe_run(run));
    append_owned(out, ",\n\"options\":", settings_tree(settings));
    g_string_append(out, ",\n\"tables\":{");
    for (unsigned i = 0; i < results->tables->len; i++) {
        g_string_append(out, i ? ",\n" : "\n");
        append_table(out, results->tables->pdata[i]);
    }
    g_string_append(out, "}}\n");
}
