/* The steps that change a table's layout: join, fold and pivot. */
#include "table/shape.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"
#include "table/header.h"

enum { MOST_QUOTED_KEYS = 6 };

/* "trace=wiki, system=Base" */
static const char *describe_key(const GPtrArray *keys, size_t row) {
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(keys->len, MOST_QUOTED_KEYS); i++) {
        const TypedColumn *key = keys->pdata[i];
        const char *value = intern(typed_text(key, row));
        g_string_append_printf(text, "%s%s=%s", i ? ", " : "", key->about.id,
                               value ? text_shorten(value, 40) : "");
    }
    return intern_take_string(text);
}

/* ---- Join ---- */

/* Whether two of its texts spell one number, as the versions 3.1 and 3.10 do. */
static bool needs_spelling(const TypedColumn *column) {
    if (column->about.type != COLUMN_TEXT || !column->texts)
        return false;
    g_autofree double *numbers = g_new(double, column->texts->len);
    g_autoptr(GHashTable) seen = g_hash_table_new(number_hash, g_double_equal);
    for (unsigned code = 1; code < column->texts->len; code++) {
        numbers[code] = number_parse(column->texts->pdata[code]);
        if (has_value(numbers[code]) && !g_hash_table_add(seen, &numbers[code]))
            return true;
    }
    return false;
}

/* The cells of `own` and then those of `other`, so that they can be grouped together. A text that
 * spells a number meets that number. */
static TypedColumn *both_keys(const TypedColumn *own, const TypedColumn *other, ShapeLog *log) {
    bool are_numbers = (typed_holds_numbers(own) || typed_holds_numbers(other)) &&
                       !needs_spelling(own) && !needs_spelling(other);
    g_autoptr(TypedColumn) both =
        typed_column_new((Column){.id = own->about.id,
                                  .type = are_numbers ? COLUMN_NUMBER : COLUMN_TEXT,
                                  .unit = own->about.unit ? own->about.unit : other->about.unit},
                         own->length + other->length);
    for (size_t row = 0; row < both->length; row++) {
        bool is_own = row < own->length;
        typed_copy_cell(both, row, is_own ? own : other, is_own ? row : row - own->length);
        if (are_numbers && !has_value(typed_number(both, row)))
            typed_set_number(both, row, number_parse(typed_written(both, row)));
    }
    g_autoptr(TypedColumn) key = shape_key(log, both);
    return are_numbers ? shape_column_in_unit(log, key, NULL) : g_steal_pointer(&key);
}

static bool has_whole_key(const GPtrArray *keys, size_t row) {
    for (unsigned i = 0; i < keys->len; i++)
        if (typed_is_missing(keys->pdata[i], row))
            return false;
    return true;
}

/* For each row of the first table, its row in the other or NO_ROW. The caller frees the result. */
static unsigned *find_matches(const GPtrArray *keys, size_t length, const TypedTable *other,
                              ShapeLog *log) {
    const unsigned several = NO_ROW - 1;
    g_autoptr(RowGroups) groups = row_groups_by(keys, length + other->length);
    g_autofree unsigned *by_group = g_new(unsigned, groups->count + 1);
    for (unsigned group = 0; group < groups->count; group++)
        by_group[group] = NO_ROW;
    for (unsigned row = 0; row < other->length; row++) {
        unsigned *found = &by_group[groups->of_row[length + row]];
        if (has_whole_key(keys, length + row))
            *found = *found == NO_ROW ? row : several;
    }
    unsigned *matches = g_new0(unsigned, length + 1);
    size_t unmatched = 0, first_unmatched = 0;
    for (size_t row = 0; row < length && !log->error; row++) {
        matches[row] = by_group[groups->of_row[row]];
        if (matches[row] == several)
            shape_fail(log, "list more columns under on, or summarize that table in a dataset",
                       "%s has several rows with %s", other->name, describe_key(keys, row));
        if (matches[row] == NO_ROW && unmatched++ == 0)
            first_unmatched = row;
    }
    if (unmatched)
        shape_warn(log, "%s no match in %s, first %s; the joined columns have gaps there",
                   format_count((double)unmatched, "row has", "rows have"), other->name,
                   describe_key(keys, first_unmatched));
    return matches;
}

TypedTable *shape_join(const TypedTable *table, const TypedTable *other, const char *const *on,
                       double most_cells, ShapeLog *log) {
    g_autoptr(GPtrArray) own_columns = shape_columns(log, table, on);
    g_autoptr(GPtrArray) others = shape_columns(log, other, on);
    g_autoptr(GPtrArray) own_keys = shape_keys(log, own_columns);
    g_autoptr(GPtrArray) other_keys = shape_keys(log, others);
    if (!own_keys || !other_keys ||
        !shape_fits(log, (double)table->length,
                    table->columns->len + other->columns->len - own_keys->len, most_cells))
        return NULL;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)typed_column_unref);
    for (unsigned i = 0; i < own_keys->len; i++)
        g_ptr_array_add(keys, both_keys(own_keys->pdata[i], other_keys->pdata[i], log));
    g_autofree unsigned *matches =
        log->error ? NULL : find_matches(keys, table->length, other, log);
    if (log->error)
        return NULL;
    TypedTable *joined = typed_table_copy(table);
    TYPED_FOREACH (column, other)
        if (!typed_table_find(table, column->about.id))
            typed_forget_order(
                typed_table_put(joined, typed_column_select(column, matches, table->length)));
    return joined;
}

/* ---- Fold ---- */

/* The cells of `columns`, row by row. Units that do not convert to each other stay with their rows,
 * unless the id asks for one. */
static TypedColumn *folded_values(const GPtrArray *columns, const char *id, size_t length,
                                  ShapeLog *log) {
    const char *unit = header_parse(id).unit.symbol;
    Column about = {.id = id,
                    .type = COLUMN_TEXT,
                    .role = ROLE_MEASURE,
                    .better = ((const TypedColumn *)columns->pdata[0])->about.better};
    POINTERS_FOREACH (const TypedColumn, column, columns) {
        if (column->about.type != COLUMN_TEXT)
            about.type = column->about.type == COLUMN_SAMPLES ? COLUMN_SAMPLES : COLUMN_NUMBER;
        if (column->about.better != about.better)
            about.better = BETTER_NEITHER;
    }
    g_autoptr(TypedColumn) values = typed_column_new(about, length * columns->len);
    for (unsigned i = 0; i < columns->len; i++) {
        const TypedColumn *column = columns->pdata[i];
        g_autoptr(TypedColumn) converted =
            unit ? shape_column_in_unit(log, column, unit) : typed_column_ref(column);
        for (size_t row = 0; converted && row < length; row++)
            typed_copy_cell(values, row * columns->len + i, converted, row);
    }
    shape_name_column(values, id);
    TypedColumn *in_one_unit = typed_column_in_unit(values, unit);
    return in_one_unit ? in_one_unit : g_steal_pointer(&values);
}

TypedTable *shape_fold(const TypedTable *table, const char *const *ids, const char *name_id,
                       const char *value_id, double most_cells, ShapeLog *log) {
    g_autoptr(GPtrArray) folded = shape_columns(log, table, ids);
    if (!folded || !shape_fits(log, (double)table->length * folded->len,
                               table->columns->len - folded->len + 2, most_cells))
        return NULL;
    size_t length = table->length * folded->len;
    g_autofree unsigned *rows = g_new0(unsigned, length + 1);
    g_autoptr(TypedColumn) names =
        typed_column_new((Column){.type = COLUMN_TEXT, .role = ROLE_KEY}, length);
    for (size_t row = 0; row < length; row++) {
        rows[row] = (unsigned)(row / folded->len);
        typed_set_text(names, row, ids[row % folded->len]);
    }
    shape_name_column(names, name_id);
    g_autoptr(TypedTable) result = typed_table_new(table->name, length);
    result->is_sorted = table->is_sorted;
    TYPED_FOREACH (column, table)
        if (!g_ptr_array_find(folded, column, NULL))
            typed_table_put(result, typed_column_select(column, rows, length));
    const char *taken = typed_table_find(result, name_id) ? name_id : value_id;
    if (typed_table_find(result, taken) || text_equal(name_id, value_id))
        shape_fail(log, "choose another name under into", "there is a column '%s' already", taken);
    typed_table_put(result, g_steal_pointer(&names));
    typed_table_put(result, folded_values(folded, intern(value_id), table->length, log));
    return log->error ? NULL : g_steal_pointer(&result);
}

/* ---- Pivot ---- */

typedef struct {
    const TypedColumn *names, *values;
    const GPtrArray *keys;
    const RowGroups *groups; /* by the keys */
    ShapeLog *log;
} Pivot;

/* Adds the column of the rows that have one name. */
static void add_pivoted(const Pivot *pivot, TypedTable *result, const unsigned *rows,
                        size_t count) {
    const char *name = intern(typed_text(pivot->names, rows[0]));
    if (!name) {
        shape_warn(pivot->log, "%s no value under '%s', and left out",
                   format_count((double)count, "row has", "rows have"), pivot->names->about.id);
        return;
    }
    if (typed_table_find(result, name))
        shape_fail(pivot->log, NULL, "the value '%s' of '%s' is the name of a column already", name,
                   pivot->names->about.id);
    g_autofree unsigned *sources = g_new(unsigned, result->length + 1);
    for (size_t row = 0; row < result->length; row++)
        sources[row] = NO_ROW;
    for (size_t i = 0; i < count && !pivot->log->error; i++) {
        unsigned *source = &sources[pivot->groups->of_row[rows[i]]];
        if (*source != NO_ROW)
            shape_fail(pivot->log, "summarize the repeats first, or list more columns under by",
                       "several rows have %s=%s%s%s", pivot->names->about.id,
                       text_shorten(name, 40), pivot->keys->len ? " and " : "",
                       describe_key(pivot->keys, rows[i]));
        *source = rows[i];
    }
    g_autoptr(TypedColumn) column = typed_column_select(pivot->values, sources, result->length);
    column->about.id = column->about.title = name;
    typed_forget_order(column);
    TypedColumn *in_one_unit = typed_column_in_unit(column, NULL);
    typed_table_put(result, in_one_unit ? in_one_unit : g_steal_pointer(&column));
}

/* Whether the column only goes with the names, as "unit" does with a metric, and as a file does
 * where each has one system. */
static bool follows_names(const TypedColumn *column, const TypedColumn *names,
                          const TypedColumn *values) {
    if (values->row_units && text_is_one_of_any_case(column->about.id, "unit|units|better"))
        return true;
    return text_equal(column->about.id, FILE_COLUMN) && typed_follows(names, column);
}

static GPtrArray *other_columns(const TypedTable *table, const TypedColumn *names,
                                const TypedColumn *values) {
    GPtrArray *others = g_ptr_array_new();
    TYPED_FOREACH (column, table)
        if (column != names && column != values && column->about.type != COLUMN_SAMPLES &&
            !follows_names(column, names, values))
            g_ptr_array_add(others, column);
    return others;
}

TypedTable *shape_pivot(const TypedTable *table, const char *name_id, const char *value_id,
                        const char *const *by, double most_cells, ShapeLog *log) {
    const TypedColumn *names = shape_column(log, table, name_id);
    g_autoptr(TypedColumn) name_key = names ? shape_key(log, names) : NULL;
    const TypedColumn *values = shape_column(log, table, value_id);
    g_autoptr(GPtrArray) columns =
        by || log->error ? shape_columns(log, table, by) : other_columns(table, names, values);
    g_autoptr(GPtrArray) keys = shape_keys(log, columns);
    if (!names || !values || !keys)
        return NULL;
    g_autoptr(RowGroups) groups = row_groups_by(keys, table->length);
    g_autoptr(RowGroups) by_name = row_groups_of(name_key);
    if (!shape_fits(log, groups->count, (double)keys->len + by_name->count, most_cells))
        return NULL;
    g_autoptr(TypedTable) result = typed_table_new(table->name, groups->count);
    result->is_sorted = table->is_sorted;
    g_autofree unsigned *firsts = row_groups_firsts(groups);
    for (unsigned i = 0; i < keys->len; i++)
        typed_table_put(result, typed_column_select(keys->pdata[i], firsts, groups->count));
    if (!by && by_name->count > 1 && groups->count == table->length)
        shape_warn(log,
                   "no two rows agree in all the other columns, so each new row has one value; "
                   "list the columns that identify a row under by");
    g_auto(GroupedRows) grouped = grouped_rows_of(by_name);
    for (unsigned i = 0; i < by_name->count && !log->error; i++)
        add_pivoted(&(Pivot){names, values, keys, groups, log}, result, grouped_rows_in(grouped, i),
                    grouped_size(grouped, i));
    return log->error ? NULL : g_steal_pointer(&result);
}
