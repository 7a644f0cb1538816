/* The steps that keep a table's layout: filter, derive, summarize, sort and limit. */
#include "table/shape.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"
#include "table/header.h"

GPtrArray *shape_columns(ShapeLog *log, const TypedTable *table, const char *const *ids) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    for (; ids && *ids && !log->error; ids++) {
        const TypedColumn *column = shape_column(log, table, *ids);
        if (g_ptr_array_find(columns, column, NULL))
            shape_fail(log, NULL, "the column '%s' is listed twice", *ids);
        g_ptr_array_add(columns, (gpointer)column);
    }
    return log->error ? NULL : g_steal_pointer(&columns);
}

TypedColumn *shape_key(ShapeLog *log, const TypedColumn *column) {
    shape_check_key(log, column);
    TypedColumn *key = column->row_units && typed_holds_numbers(column)
                           ? typed_column_in_unit(column, NULL)
                           : NULL;
    if (!key)
        return typed_column_ref(column);
    for (size_t row = 0; key->numbers && row < key->length; row++) { /* 1.1 s is 1100 ms */
        char digits[NUMBER_TEXT_SIZE];
        if (key->numbers[row] != column->numbers[row] && has_value(key->numbers[row]))
            key->numbers[row] = g_ascii_strtod(
                g_ascii_formatd(digits, sizeof digits, "%.15g", key->numbers[row]), NULL);
    }
    return key;
}

GPtrArray *shape_keys(ShapeLog *log, const GPtrArray *columns) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)typed_column_unref);
    for (unsigned i = 0; columns && i < columns->len; i++)
        g_ptr_array_add(keys, shape_key(log, columns->pdata[i]));
    return log->error ? NULL : g_steal_pointer(&keys);
}

double shape_most_cells(double cells_read) {
    return CLAMP(SHAPE_MOST_GROWTH * cells_read, SHAPE_CELLS_ALWAYS_ALLOWED, INT_MAX);
}

bool shape_fits(ShapeLog *log, double rows, double columns, double most_cells) {
    if (rows * columns <= most_cells && columns <= SHAPE_MOST_COLUMNS)
        return true;
    shape_fail(log, "filter or summarize the rows first",
               "the result would have %s of %s, and a step may make at most %s cells in %s columns",
               format_count(rows, "row", "rows"), format_count(columns, "column", "columns"),
               format_integer(most_cells), format_integer(SHAPE_MOST_COLUMNS));
    return false;
}

void shape_name_column(TypedColumn *column, const char *id) {
    Header header = header_parse(id);
    column->about.id = intern(id);
    column->about.title = header.label;
    /* A word such as "time" says little of a ratio or a difference that it names. */
    if (header.is_measure && (header.unit.symbol || column->about.better == BETTER_NEITHER))
        column->about.better = header.better;
}

static Formula *parse_over(const TypedTable *table, const char *text, ShapeLog *log) {
    g_autoptr(GPtrArray) ids = typed_table_ids(table);
    const char *problem;
    Formula *formula = formula_parse(text, ids, &problem);
    if (!formula)
        shape_fail(log, NULL, "%s", problem);
    return formula;
}

static void warn_of_gaps(ShapeLog *log) {
    if (log->gap_cause)
        shape_warn(log, "some rows have no value; %s", log->gap_cause);
    log->gap_cause = NULL;
}

TypedTable *shape_filter(const TypedTable *table, const char *formula, ShapeLog *log) {
    g_autoptr(Formula) parsed = parse_over(table, formula, log);
    g_autoptr(GArray) rows =
        parsed ? formula_true_rows(parsed, &(FormulaScope){table, table}, log) : NULL;
    if (!rows)
        return NULL;
    warn_of_gaps(log);
    if (!rows->len && table->length)
        shape_warn(log, "it keeps none of %s", format_count((double)table->length, "row", "rows"));
    return typed_table_select(table, indexes(rows), rows->len);
}

/* Adds the formula's column to `table`. */
static bool put_formula(TypedTable *table, const FormulaScope *scope, const char *id,
                        const char *text, ShapeLog *log) {
    g_autoptr(Formula) formula = parse_over(scope->summarised, text, log);
    TypedColumn *column =
        formula ? formula_column(formula, scope, header_parse(id).unit.symbol, UNIT_REQUIRED, log)
                : NULL;
    if (!column)
        return false;
    warn_of_gaps(log);
    shape_name_column(column, id);
    typed_forget_order(column);
    typed_table_put(table, column);
    return true;
}

TypedTable *shape_derive(const TypedTable *table, const char *id, const char *formula,
                         ShapeLog *log) {
    g_autoptr(TypedTable) derived = typed_table_copy(table);
    if (!put_formula(derived, &(FormulaScope){table, table}, id, formula, log))
        return NULL;
    return g_steal_pointer(&derived);
}

TableSummary summary_start(const TypedTable *table, const char *const *by, ShapeLog *log) {
    TableSummary summary = {.rows = table};
    g_autoptr(GPtrArray) columns = shape_columns(log, table, by);
    g_autoptr(GPtrArray) keys = shape_keys(log, columns);
    if (!keys)
        return summary;
    summary.groups = row_groups_by(keys, table->length);
    summary.table = typed_table_new(table->name, keys->len ? summary.groups->count : 1);
    summary.table->is_sorted = table->is_sorted;
    g_autofree unsigned *firsts = row_groups_firsts(summary.groups);
    for (unsigned i = 0; i < keys->len; i++)
        typed_table_put(summary.table,
                        typed_column_select(keys->pdata[i], firsts, summary.groups->count))
            ->about.role = ROLE_KEY;
    return summary;
}

void summary_add(TableSummary *summary, const char *id, const char *formula, ShapeLog *log) {
    if (!log->error && typed_table_find(summary->table, id))
        shape_fail(log, NULL, "'%s' is listed under by, so a summary needs another name", id);
    if (!log->error)
        put_formula(summary->table, &(FormulaScope){summary->table, summary->rows, summary->groups},
                    id, formula, log);
}

TypedTable *summary_finish(TableSummary *summary, ShapeLog *log) {
    g_clear_pointer(&summary->groups, row_groups_free);
    if (log->error)
        g_clear_pointer(&summary->table, typed_table_free);
    return g_steal_pointer(&summary->table);
}

/* ---- Order ---- */

/* Numbers come before words such as OOM, and those before gaps, whichever way the sort runs. */
static int rank_of(const TypedColumn *column, unsigned row) {
    if (typed_holds_numbers(column) && has_value(typed_number(column, row)))
        return 0;
    return typed_text(column, row) ? 1 : 2;
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data) {
    const GPtrArray *keys = data;
    unsigned first = *(const unsigned *)a, second = *(const unsigned *)b;
    POINTERS_FOREACH (const TypedColumn, key, keys) {
        int rank = rank_of(key, first), order = rank - rank_of(key, second);
        if (order)
            return order;
        if (rank == 0)
            order = number_compare(key->numbers[first], key->numbers[second]);
        else if (rank == 1)
            order = text_compare_natural(typed_text(key, first), typed_text(key, second));
        if (order)
            return order * key->sort_direction;
    }
    return 0;
}

TypedTable *shape_sort(const TypedTable *table, const char *const *order, ShapeLog *log) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)typed_column_unref);
    for (const char *const *id = order; *id; id++) {
        bool falls = **id == '-' && !typed_table_find(table, *id);
        const TypedColumn *column = shape_column(log, table, *id + falls);
        if (column)
            shape_check_key(log, column);
        g_autoptr(TypedColumn) in_one_unit =
            column && typed_holds_numbers(column) ? shape_column_in_unit(log, column, NULL) : NULL;
        if (!column || log->error)
            return NULL;
        bool is_repeated = false;
        for (unsigned i = 0; i < keys->len; i++)
            is_repeated |= ((const TypedColumn *)keys->pdata[i])->about.id == column->about.id;
        if (is_repeated)
            continue;
        TypedColumn *key =
            typed_column_select(in_one_unit ? in_one_unit : column, NULL, table->length);
        key->sort_direction = falls ? -1 : 1;
        g_ptr_array_add(keys, key);
    }
    g_autoptr(GArray) rows = array_new(unsigned);
    for (unsigned row = 0; row < table->length; row++)
        array_push(rows, &row);
    g_array_sort_with_data(rows, compare_rows, keys);
    TypedTable *sorted = typed_table_select(table, indexes(rows), rows->len);
    sorted->is_sorted = true;
    TYPED_FOREACH (column, sorted)
        column->sort_direction = 0;
    POINTERS_FOREACH (const TypedColumn, key, keys)
        typed_table_find(sorted, key->about.id)->sort_direction = key->sort_direction;
    return sorted;
}

TypedTable *shape_limit(const TypedTable *table, size_t count) {
    return typed_table_select(table, NULL, MIN(count, table->length));
}
