#include "readers/benchmarks/table_columns.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"

/* Patterns for csv_probe: the names, the values, room for one more, and NULL. */
typedef struct {
    const Value *entry; /* of inputs.tables, or NULL for the usual columns */
    const char *patterns[2 * MOST_LISTED_COLUMNS + 2];
    int name_count, value_count;
} Wanted;

static const char *pattern_of(const Value *entry, const char *key, const char *usual) {
    const char *given = value_get_text(entry, key);
    return given ? given : usual;
}

static int list_patterns(const Value *entry, const char *key, const char **patterns) {
    const Value *list = value_get(entry, key);
    int count = (int)MIN(value_length(list), MOST_LISTED_COLUMNS);
    for (int i = 0; i < count; i++)
        patterns[i] = value_text(value_at(list, i));
    if (!count)
        patterns[count++] = pattern_of(entry, key, key);
    return count;
}

static Wanted wanted_by(const Value *entry) {
    Wanted wanted = {entry};
    wanted.name_count = list_patterns(entry, "name", wanted.patterns);
    wanted.value_count = list_patterns(entry, "value", wanted.patterns + wanted.name_count);
    return wanted;
}

static bool try_entry(Source *source, const Value *entry, Wanted *wanted) {
    *wanted = wanted_by(entry);
    return csv_probe(source, wanted->patterns);
}

static bool find_wanted(Source *source, Wanted *wanted) {
    const Value *tables = setting_value(source->settings, "inputs.tables");
    for (size_t i = 0; i < value_length(tables); i++) {
        const Value *entry = value_at(tables, i);
        if (path_glob(pattern_of(entry, "files", "*"), source->path) &&
            try_entry(source, entry, wanted))
            return true;
    }
    return try_entry(source, NULL, wanted);
}

bool table_columns_probe(Source *source) {
    Wanted wanted;
    char first = source_first_char(source);
    return first != '{' && first != '[' && find_wanted(source, &wanted);
}

bool table_columns_expected(const Source *source) {
    const Value *tables = setting_value(source->settings, "inputs.tables");
    for (size_t i = 0; i < value_length(tables); i++) {
        const char *glob = value_get_text(value_at(tables, i), "files");
        if (glob && path_glob(glob, source->path))
            return true;
    }
    return false;
}

#define USUAL_RUN "run|run_id"
#define USUAL_DATE "date"

static bool has_column(Source *source, Wanted wanted, const char *key, const char *usual) {
    const char *pattern = pattern_of(wanted.entry, key, usual);
    wanted.patterns[wanted.name_count + wanted.value_count] = pattern;
    return *pattern && csv_probe(source, wanted.patterns);
}

bool table_columns_probe_runs(Source *source) {
    Wanted wanted;
    return find_wanted(source, &wanted) && (has_column(source, wanted, "run", USUAL_RUN) ||
                                            has_column(source, wanted, "date", USUAL_DATE));
}

/* An empty name in the configuration turns a column off. */
static int column_of(const Csv *csv, const Value *entry, const char *key, const char *usual) {
    const char *pattern = pattern_of(entry, key, usual);
    return *pattern ? csv_column(csv, pattern) : -1;
}

static Field field_of(const Csv *csv, const Value *entry, const char *key, const char *usual) {
    const char *given = value_get_text(entry, key);
    return (Field){column_of(csv, entry, key, usual), given && *given ? given : NULL};
}

static void find_columns(const Csv *csv, const Value *entry, TableColumns *columns) {
    Wanted wanted = wanted_by(entry);
    *columns = (TableColumns){.name_count = wanted.name_count,
                              .value_count = wanted.value_count,
                              .unit = field_of(csv, entry, "unit", "unit|units"),
                              .metric = field_of(csv, entry, "metric", "metric"),
                              .better = field_of(csv, entry, "better", "better"),
                              .suite = field_of(csv, entry, "suite", "suite"),
                              .run = column_of(csv, entry, "run", USUAL_RUN),
                              .commit = column_of(csv, entry, "commit", "commit|sha|revision"),
                              .configured = entry != NULL,
                              .entry = entry};
    columns->date =
        column_of(csv, entry, "date", columns->run < 0 ? USUAL_DATE : USUAL_DATE "|timestamp");
    for (int i = 0; i < wanted.name_count; i++)
        columns->names[i] = csv_column(csv, wanted.patterns[i]);
    for (int i = 0; i < wanted.value_count; i++)
        columns->values[i] = csv_column(csv, wanted.patterns[wanted.name_count + i]);
}

Csv *table_columns_open(Source *source, TableColumns *columns) {
    Wanted wanted;
    find_wanted(source, &wanted);
    Csv *csv = csv_open(source, wanted.patterns);
    find_columns(csv, wanted.entry, columns);
    return csv;
}

bool table_columns_next_row(Csv *csv, TableColumns *columns) {
    while (!csv_next(csv)) {
        if (!csv_next_table(csv))
            return false;
        find_columns(csv, columns->entry, columns);
    }
    return true;
}

bool table_columns_use(const TableColumns *columns, int column) {
    const int single[] = {columns->unit.column,  columns->metric.column, columns->better.column,
                          columns->suite.column, columns->run,           columns->date,
                          columns->commit};
    bool used = false;
    for (size_t i = 0; i < G_N_ELEMENTS(single); i++)
        used |= single[i] == column;
    for (int i = 0; i < columns->name_count; i++)
        used |= columns->names[i] == column;
    for (int i = 0; i < columns->value_count; i++)
        used |= columns->values[i] == column;
    return used;
}

const char *field_text(const Csv *csv, Field field) {
    return field.column >= 0 ? csv_text(csv, field.column) : field.constant;
}
