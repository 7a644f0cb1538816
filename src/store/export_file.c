#include "store/export_file.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/csv.h"
#include "store/store.h"
#include "table/csv_text.h"

#include <string.h>

enum {
    RUN,
    DATE,
    SERIES,
    ANALYSIS,
    NAME,
    METRIC,
    UNIT,
    BETTER,
    VALUE,
    COMMIT,
    LABELS,
    ORDER,
    FAILED,
    LOW,
    HIGH,
    SAMPLE_LIST,
    COLUMNS
};

static const char *const names[] = {"run",    "date",   "series", "analysis", "name",   "metric",
                                    "unit",   "better", "value",  "commit",   "labels", "order",
                                    "failed", "low",    "high",   "samples",  NULL};

bool export_file_probe(Source *source) {
    return csv_probe(source, names);
}

static const char *text_at(const Csv *csv, int column) {
    const char *cell = csv_cell(csv, column);
    return *cell ? csv_unguarded(cell) : NULL;
}

/* The inverse of labels_text; a comma within a value is followed by no `key=`. */
static void read_labels(RunInfo *info, const char *text) {
    g_auto(GStrv) pairs = g_regex_split_simple(", (?=[^,=]+=)", text ? text : "", 0, 0);
    for (char **pair = pairs; *pair && info->label_count < MOST_LABELS; pair++)
        run_parse_label(info, *pair);
}

static Table *metrics_of_run(Csv *csv, const int *at, GArray *runs, GHashTable *tables) {
    const char *key = intern_printf("%s\n%s", csv_cell(csv, at[RUN]), csv_cell(csv, at[LABELS]));
    Table *table = g_hash_table_lookup(tables, key);
    StoredRun run = {
        {.run_id = run_text(text_at(csv, at[RUN])), .commit = run_text(text_at(csv, at[COMMIT]))},
        fmax(0, csv_number(csv, at[ORDER]))};
    if (!table && (!run.info.run_id || !date_parse(csv_cell(csv, at[DATE]), &run.info.date)))
        csv_reject(csv, "this row has no run, or no date in ISO 8601");
    if (table || !csv_row_ok(csv))
        return table;
    read_labels(&run.info, text_at(csv, at[LABELS]));
    table = table_new(&metrics_schema);
    array_push(runs, &(MeasuredRun){run, table});
    g_hash_table_insert(tables, (gpointer)key, table);
    return table;
}

void export_file_read(Source *source, GArray *runs) {
    g_autoptr(Csv) csv = csv_open(source, names);
    g_autoptr(GHashTable) tables = g_hash_table_new(NULL, NULL);
    int at[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        at[i] = csv_column(csv, names[i]);
    while (csv_next(csv)) {
        Metric metric = {text_at(csv, at[SERIES]),
                         text_at(csv, at[ANALYSIS]),
                         text_at(csv, at[NAME]),
                         text_at(csv, at[METRIC]),
                         text_at(csv, at[UNIT]),
                         text_at(csv, at[BETTER]),
                         csv_number(csv, at[VALUE]),
                         samples_parse(csv_cell(csv, at[SAMPLE_LIST])),
                         csv_number(csv, at[LOW]),
                         csv_number(csv, at[HIGH]),
                         g_ascii_strcasecmp(csv_cell(csv, at[FAILED]), "true") == 0};
        if (!metric.series || !metric.analysis || !metric.name || !metric.metric ||
            !text_is_one_of(metric.better, "lower|higher"))
            csv_reject(csv, "this row lacks its series, analysis, name, metric or direction");
        Table *table = csv_row_ok(csv) ? metrics_of_run(csv, at, runs, tables) : NULL;
        if (table && csv_row_ok(csv))
            table_append_copy(table, &metric);
    }
}

typedef struct {
    const char *run, *date, *commit, *labels;
    double order;
    Metric metric;
} Entry;

#define OF_METRIC(id, type)                                                                        \
    { #id, offsetof(Entry, metric.id), type }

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
    {0},
};
static const Schema entry_schema = {"history", "History", "a result of a stored run", sizeof(Entry),
                                    entry_columns};

static void collect_entries(void *table, const StoredRun *run, char *rows) {
    Entry entry = {run->info.run_id, date_iso_text(run->info.date), run->info.commit,
                   labels_text(&run->info), run->order};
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
