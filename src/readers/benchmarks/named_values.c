#include "readers/benchmarks/named_values.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/dates.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/table_columns.h"
#include "readers/benchmarks/units.h"

#include <string.h>

/* A row's record before its checks, and its date as written. */
typedef struct {
    Measurement measurement;
    const char *date;
} Row;

/* The first column as it is, and any others as "/header=cell". */
static char *name_of(const Csv *csv, const TableColumns *columns) {
    GString *name = g_string_new(csv_cell(csv, columns->names[0]));
    for (int i = 1; i < columns->name_count; i++)
        if (*csv_cell(csv, columns->names[i]))
            g_string_append_printf(name, "/%s=%s", csv_header(csv, columns->names[i]),
                                   csv_cell(csv, columns->names[i]));
    return g_string_free(name, FALSE);
}

/* The unit in a header such as "Time (ms)" or "elapsed_us"; or NULL. */
static const char *unit_in_header(const char *header) {
    const char *open = strpbrk(header, "(["), *last = strrchr(header, '_');
    if (open)
        return intern_n(open + 1, strcspn(open + 1, ")]"));
    if (g_str_has_suffix(header, "_per_s") || g_str_has_suffix(header, "_per_sec"))
        return intern_printf("%.*s/s", (int)(g_strrstr(header, "_per_") - header), header);
    /* Not "min", which is more often a minimum; nor "gb_s", which is a rate. */
    bool is_rate = text_glob("*[bB]_s", header) || text_glob("*tok_s", header) ||
                   text_glob("*op_s", header) || text_glob("*ops_s", header) ||
                   text_glob("*req_s", header);
    return last && !is_rate && text_is_one_of(last + 1, "s|sec|seconds|ms|us|ns") ? last + 1 : NULL;
}

static bool set_better(Measurement *measurement, const char *written) {
    g_autofree char *word = written ? g_ascii_strdown(written, -1) : NULL;
    if (word)
        word[strcspn(word, " _-")] = '\0';
    if (text_is_one_of(word, "lower|low|less|smaller|down|min"))
        measurement->better = LOWER;
    else if (text_is_one_of(word, "higher|high|more|bigger|larger|greater|up|max"))
        measurement->better = HIGHER;
    else if (text_is_one_of(word, "neither|none|unknown|n/a|"))
        measurement->better = NULL;
    else
        return !word;
    return true;
}

static void read_cell(Csv *csv, const TableColumns *columns, int column, GArray *rows) {
    g_autofree char *name = name_of(csv, columns);
    Measurement measurement =
        measurement_new(csv_place(csv), "CSV", field_text(csv, columns->suite), name);
    measurement.suite_counts = 1;
    measurement.sample = csv_try_number(csv, column);
    measurement.run = csv_text(csv, columns->run);
    measurement.commit = csv_text(csv, columns->commit);
    const char *header = csv_header(csv, column), *unit = field_text(csv, columns->unit);
    const char *metric = columns->value_count > 1 ? header : field_text(csv, columns->metric);
    measurement_convert(&measurement, unit ? unit : unit_in_header(header));
    if (metric)
        measurement.metric = metric;
    if (!set_better(&measurement, field_text(csv, columns->better)))
        csv_reject(csv, "'better' must be lower or higher, not '%s'",
                   text_shorten(field_text(csv, columns->better), 40));
    if (csv_row_ok(csv))
        array_push(rows, &(Row){measurement, csv_text(csv, columns->date)});
}

static bool counts_repeats(const char *header) {
    return text_is_one_of_any_case(header,
                                   "|i|id|index|rep|repeat|repetition|iter|iteration|sample|trial|"
                                   "round|attempt|seed|time|timestamp|note|notes|comment");
}

/* Repeats that differ in a column that is not read may be different benchmarks. `firsts` has each
 * benchmark's cells so far, by the addresses of its interned names. True after a warning. */
static bool warn_of_pooling(Source *source, const Csv *csv, const TableColumns *columns,
                            const Row *row, GHashTable *firsts) {
    const Measurement *measurement = &row->measurement;
    for (int i = 0; i < csv_column_count(csv); i++) {
        if (table_columns_use(columns, i) || counts_repeats(csv_header(csv, i)))
            continue;
        char *key = g_strdup_printf("%d %p %p %p %p %p", i, (void *)measurement->name,
                                    (void *)measurement->suite, (void *)measurement->metric,
                                    (void *)measurement->run, (void *)row->date);
        const char *cell = intern(csv_cell(csv, i)), *first = g_hash_table_lookup(firsts, key);
        g_hash_table_insert(firsts, key, (gpointer)cell);
        if (first && first != cell) {
            diag_warn(source->diagnostics, "pooled-rows", csv_place(csv),
                      "the rows of %s count as repeats, though they differ in the column %s",
                      text_shorten(measurement->name, 80), text_shorten(csv_header(csv, i), 40))
                ->hint =
                "list the columns that name a benchmark in inputs.tables: [{name: [name, size]}]";
            return true;
        }
    }
    return false;
}

static GArray *read_rows(Source *source, TableColumns *columns) {
    g_autoptr(Csv) csv = table_columns_open(source, columns);
    GArray *rows = array_new(Row);
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool settled = columns->configured;
    while (table_columns_next_row(csv, columns)) {
        for (int i = 0; i < columns->value_count; i++)
            if (columns->value_count == 1 || *csv_cell(csv, columns->values[i]))
                read_cell(csv, columns, columns->values[i], rows);
        if (!settled && csv_row_ok(csv))
            settled = warn_of_pooling(source, csv, columns,
                                      &g_array_index(rows, Row, rows->len - 1), firsts);
    }
    return rows;
}

static bool has_several_runs(const GArray *rows, const TableColumns *columns) {
    const Row *first = (const Row *)(void *)rows->data;
    ARRAY_FOREACH (const Row, row, rows)
        if (columns->run >= 0 ? row->measurement.run != first->measurement.run
                              : row->date != first->date)
            return true;
    return false;
}

/* Lists of settings have the columns name and value too. */
static bool is_list_of_settings(const GArray *rows, const TableColumns *columns) {
    size_t numbers = 0;
    ARRAY_FOREACH (const Row, row, rows)
        numbers += has_value(row->measurement.sample);
    return !columns->configured && columns->unit.column < 0 && 2 * numbers < rows->len;
}

static void pass_over_runs(Source *source, const TableColumns *columns) {
    source->passed = SEVERAL_RUNS;
    if (columns->run < 0 || columns->date < 0)
        diag_warn(source->diagnostics, "several-runs", (Place){source->path, 0}, "skipped: %s",
                  SEVERAL_RUNS)
            ->hint = intern_printf("if its rows are repeats within one run, set inputs.tables to "
                                   "[{%s: \"\"}]",
                                   columns->run < 0 ? "date" : "run");
}

static void read_one_run(Source *source, Dataset *records) {
    if (!table_columns_probe(source)) {
        source->passed = "it lacks the columns that inputs.tables gives for it";
        diag_warn(source->diagnostics, "missing-columns", (Place){source->path, 0}, "skipped: %s",
                  source->passed);
        return;
    }
    TableColumns columns;
    g_autoptr(GArray) rows = read_rows(source, &columns);
    if (!source->failed && is_list_of_settings(rows, &columns))
        source->passed = "its column of values holds mostly text";
    else if (!source->failed && has_several_runs(rows, &columns))
        pass_over_runs(source, &columns);
    else
        ARRAY_FOREACH (const Row, row, rows)
            measurement_add(source, records, &row->measurement);
}

static bool probe(Source *source) {
    return table_columns_expected(source) ||
           (!is_prose_or_code(source) && table_columns_probe(source));
}

const Reader named_values_reader = {
    "benchmark-csv", "Any CSV with the columns name and value, or those of inputs.tables", probe,
    read_one_run};

/* The order that the settings give, or that the file's dates allow. Reports it if both fit. */
static DateOrder date_order_of(Source *source, const GArray *rows) {
    const char *given = setting_text(source->settings, "inputs.date_order");
    if (!text_equal(given, "auto"))
        return text_equal(given, "dmy")   ? DAY_FIRST
               : text_equal(given, "mdy") ? MONTH_FIRST
                                          : YEAR_FIRST;
    const Row *ambiguous = NULL;
    bool only_day_first = false, only_month_first = false;
    ARRAY_FOREACH (const Row, row, rows) {
        double day_first = row->date ? date_read(row->date, DAY_FIRST) : NAN;
        double month_first = row->date ? date_read(row->date, MONTH_FIRST) : NAN;
        only_day_first |= has_value(day_first) && !has_value(month_first);
        only_month_first |= has_value(month_first) && !has_value(day_first);
        if (!ambiguous && has_value(day_first + month_first) && day_first != month_first)
            ambiguous = row;
    }
    if (ambiguous && only_day_first == only_month_first)
        source_error(source, (long)ambiguous->measurement.line, "ambiguous-date",
                     "the date '%s' can be read with the day or with the month first",
                     ambiguous->date)
            ->hint = "set inputs.date_order to dmy or mdy";
    return only_month_first && !only_day_first ? MONTH_FIRST : DAY_FIRST;
}

void named_values_read_runs(Source *source, Dataset *records) {
    TableColumns columns;
    g_autoptr(GArray) rows = read_rows(source, &columns);
    DateOrder order = date_order_of(source, rows);
    if (source->failed)
        return;
    ARRAY_FOREACH (Row, row, rows) {
        Measurement *measurement = &row->measurement;
        long line = (long)measurement->line;
        measurement->date = row->date ? date_read(row->date, order) : NAN;
        if (columns.run < 0 && has_value(measurement->date))
            measurement->run = date_iso_text((gint64)measurement->date);
        if (row->date && !has_value(measurement->date))
            source_skip_row(source, line, "bad-date", "'%s' is not a date such as 2024-01-31",
                            text_shorten(row->date, 40));
        else if (!measurement->run)
            source_skip_row(source, line, "bad-row", "this row names no run");
        else
            measurement_add(source, records, measurement);
    }
}
