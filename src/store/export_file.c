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
    SOURCE, /* this and the rest are not in the exports of format 1 */
    SUITE,
    DIMENSIONS,
    ENVIRONMENT,
    COLUMNS
};

static const char *const names[] = {"run",    "date",   "series", "analysis", "name",   "metric",
                                    "unit",   "better", "value",  "commit",   "labels", "order",
                                    "failed", "low",    "high",   "samples",  NULL};
static const char *const optional_names[] = {"source", "suite", "dimensions", "environment"};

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

/* The table of the run that the current row belongs to; NULL if the row names none. */
static Table *metrics_of_run(Csv *csv, const int *at, GArray *runs, GHashTable *tables) {
    const char *key = TEXT_KEY(csv_cell(csv, at[RUN]), csv_cell(csv, at[LABELS]));
    Table *table = g_hash_table_lookup(tables, key);
    RunInfo info = {.run_id = run_text(text_at(csv, at[RUN])),
                    .commit = run_text(text_at(csv, at[COMMIT]))};
    double order = fmax(0, csv_number(csv, at[ORDER]));
    if (!table && (!info.run_id || !date_parse(csv_cell(csv, at[DATE]), &info.date)))
        csv_reject(csv, "this row has no run, or no date in ISO 8601");
    if (table || !csv_row_ok(csv))
        return table;
    read_labels(&info, text_at(csv, at[LABELS]));
    MeasuredRun *run = measured_runs_add(runs, &info, order);
    g_autoptr(Value) environment = json_tokener_parse(csv_cell(csv, at[ENVIRONMENT]));
    run->run.environment = environment_from_value(environment);
    g_hash_table_insert(tables, (gpointer)key, run->metrics);
    return run->metrics;
}

void export_file_read(Source *source, GArray *runs) {
    g_autoptr(Csv) csv = csv_open(source, names);
    g_autoptr(GHashTable) tables = g_hash_table_new(NULL, NULL);
    int at[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        at[i] = csv_column(csv, i < SOURCE ? names[i] : optional_names[i - SOURCE]);
    while (csv_next(csv)) {
        Metric metric = {.series = text_at(csv, at[SERIES]),
                         .analysis = text_at(csv, at[ANALYSIS]),
                         .name = text_at(csv, at[NAME]),
                         .metric = text_at(csv, at[METRIC]),
                         .unit = text_at(csv, at[UNIT]),
                         .better = text_at(csv, at[BETTER]),
                         .value = csv_number(csv, at[VALUE]),
                         .samples = samples_parse(csv_cell(csv, at[SAMPLE_LIST])),
                         .low = csv_number(csv, at[LOW]),
                         .high = csv_number(csv, at[HIGH]),
                         .failed = g_ascii_strcasecmp(csv_cell(csv, at[FAILED]), "true") == 0,
                         .source = text_at(csv, at[SOURCE]),
                         .dimensions = text_at(csv, at[DIMENSIONS]),
                         .suite = text_at(csv, at[SUITE])};
        if (!metric.series || !metric.analysis || !metric.name || !metric.metric)
            csv_reject(csv, "this row lacks its series, analysis, name or metric");
        else if (metric.better && !text_is_one_of(metric.better, "lower|higher"))
            csv_reject(csv, "this row's direction is neither lower nor higher");
        Table *table = csv_row_ok(csv) ? metrics_of_run(csv, at, runs, tables) : NULL;
        if (table && csv_row_ok(csv))
            table_append_copy(table, &metric);
    }
}

typedef struct {
    const char *run, *date, *commit, *labels;
    double order;
    Metric metric;
    const char *environment; /* as JSON */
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
    {0},
};
static const Schema entry_schema = {"history", "History", "a result of a stored run", sizeof(Entry),
                                    entry_columns};

static void collect_entries(void *table, const StoredRun *run, char *rows) {
    Entry entry = {.run = run->info.run_id,
                   .date = date_iso_text(run->info.date),
                   .commit = run->info.commit,
                   .labels = labels_text(&run->info),
                   .order = run->order};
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
