#include "store/export_file.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/csv.h"
#include "store/store.h"
#include "table/csv_text.h"

#include <string.h>

typedef struct {
    const char *run, *date, *commit, *labels;
    double order;
    Metric metric;
    const char *environment; /* as JSON */
    double partial;
    const char *batch, *commit_url;
} Entry;

#define OF_METRIC(name, column_type)                                                               \
    { .id = #name, .offset = offsetof(Entry, metric.name), .type = (column_type) }

static const Column entry_columns[] = {
    KEY_TEXT(Entry, run, "Run"),
    KEY_TEXT(Entry, date, "Date"),
    KEY_TEXT(Entry, commit, "Commit"),
    KEY_TEXT(Entry, labels, "Labels"),
    KEY_INTEGER(Entry, order, "Order"),
    OF_METRIC(series, COLUMN_TEXT),
    OF_METRIC(analysis, COLUMN_TEXT),
    OF_METRIC(name, COLUMN_TEXT),
    OF_METRIC(metric, COLUMN_TEXT),
    OF_METRIC(unit, COLUMN_TEXT),
    OF_METRIC(better, COLUMN_TEXT),
    OF_METRIC(value, COLUMN_NUMBER),
    OF_METRIC(failed, COLUMN_FLAG),
    OF_METRIC(low, COLUMN_NUMBER),
    OF_METRIC(high, COLUMN_NUMBER),
    OF_METRIC(samples, COLUMN_SAMPLES),
    OF_METRIC(source, COLUMN_TEXT),
    OF_METRIC(suite, COLUMN_TEXT),
    OF_METRIC(dimensions, COLUMN_TEXT),
    NOTE_TEXT(Entry, environment, "Environment"),
    NOTE_FLAG(Entry, partial, "Partial"),
    NOTE_TEXT(Entry, batch, "Batch"),
    NOTE_TEXT(Entry, commit_url, "Commit address"),
    {0},
};
static const Schema entry_schema = {"history", "History", "a result of a stored run", sizeof(Entry),
                                    entry_columns};

/* The later columns are not in the exports of format 1. */
static const char *const names[] = {"run",    "date",   "series", "analysis", "name",   "metric",
                                    "unit",   "better", "value",  "commit",   "labels", "order",
                                    "failed", "low",    "high",   "samples",  NULL};

bool export_file_probe(Source *source) {
    return csv_probe(source, names);
}

/* `at` has the file's column for each of entry_columns. */
static Entry read_entry(Csv *csv, const int *at) {
    Entry entry = {0};
    for (const Column *column = entry_columns; column->id; column++, at++) {
        const char *cell = csv_cell(csv, *at);
        if (column->type == COLUMN_TEXT)
            cell_set_text(&entry, column, *cell ? csv_unguarded(cell) : NULL);
        else if (column->type == COLUMN_SAMPLES)
            entry.metric.samples = samples_parse(cell);
        else if (column->type == COLUMN_FLAG)
            cell_set_number(&entry, column, g_ascii_strcasecmp(cell, "true") == 0);
        else
            cell_set_number(&entry, column, csv_number(csv, *at));
    }
    return entry;
}

/* The inverse of labels_text; a comma within a value is followed by no `key=`. */
static void read_labels(RunInfo *info, const char *text) {
    g_auto(GStrv) pairs = g_regex_split_simple(", (?=[^,=]+=)", text ? text : "", 0, 0);
    for (char **pair = pairs; *pair && info->label_count < MOST_LABELS; pair++)
        run_parse_label(info, *pair);
}

/* The table of the run that the current row belongs to; NULL if the row names none. */
static Table *metrics_of_run(Csv *csv, const Entry *entry, GArray *runs, GHashTable *tables) {
    const char *key = TEXT_KEY(entry->run, entry->labels);
    Table *table = g_hash_table_lookup(tables, key);
    if (table)
        return table;
    RunInfo info = {.run_id = run_text(entry->run), .commit = run_text(entry->commit)};
    if (!info.run_id || !entry->date || !date_parse(entry->date, &info.date)) {
        csv_reject(csv, "this row has no run, or no date in ISO 8601");
        return NULL;
    }
    read_labels(&info, entry->labels);
    MeasuredRun *run = measured_runs_add(runs, &info, fmax(0, entry->order));
    g_autoptr(Value) environment = json_tokener_parse(entry->environment ? entry->environment : "");
    run->run.environment = environment_from_value(environment);
    run->run.is_partial = entry->partial == 1;
    run->run.batch = run_text(entry->batch);
    run->run.commit_url = web_address(entry->commit_url);
    g_hash_table_insert(tables, (gpointer)key, run->metrics);
    return run->metrics;
}

void export_file_read(Source *source, GArray *runs) {
    g_autoptr(Csv) csv = csv_open(source, names);
    g_autoptr(GHashTable) tables = g_hash_table_new(NULL, NULL);
    int at[G_N_ELEMENTS(entry_columns)] = {0};
    for (size_t i = 0; entry_columns[i].id; i++)
        at[i] = csv_column(csv, entry_columns[i].id);
    while (csv_next(csv)) {
        Entry entry = read_entry(csv, at);
        const Metric *metric = &entry.metric;
        if (!metric->series || !metric->analysis || !metric->name || !metric->metric)
            csv_reject(csv, "this row lacks its series, analysis, name or metric");
        else if (metric->better && !text_is_one_of(metric->better, "lower|higher"))
            csv_reject(csv, "this row's direction is neither lower nor higher");
        Table *table = csv_row_ok(csv) ? metrics_of_run(csv, &entry, runs, tables) : NULL;
        if (table)
            table_append_copy(table, metric);
    }
}

static void collect_entries(void *table, const StoredRun *run, char *rows) {
    Entry entry = {.run = run->info.run_id,
                   .date = date_iso_text(run->info.date),
                   .commit = run->info.commit,
                   .labels = labels_text(&run->info),
                   .order = run->order,
                   .partial = run->is_partial,
                   .batch = run->batch,
                   .commit_url = run->commit_url};
    g_autoptr(Value) environment = environment_to_value(&run->environment);
    entry.environment = environment ? intern(value_json(environment)) : NULL;
    char *rest = NULL;
    for (char *row = strtok_r(rows, "\n", &rest); row; row = strtok_r(NULL, "\n", &rest))
        if (run_file_parse_row(row, &entry.metric))
            table_append_copy(table, &entry);
}

Table *export_file_table(const char *folder, const Settings *settings, Diagnostics *diagnostics) {
    Table *entries = table_new(&entry_schema);
    store_walk(folder, settings, diagnostics, collect_entries, entries);
    table_sort(entries, "date order run labels");
    return entries;
}
