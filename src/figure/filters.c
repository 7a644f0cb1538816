#include "figure/filters.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/columns.h"
#include "table/groups.h"

enum { MOST_LISTED = 20 };

const char *const *filter_values(SettingEntry *entry, const TypedColumn *column,
                                 const Value *given) {
    const char *const *values = entry_list(entry, given);
    if (!aliases_are_wanted())
        return values;
    const char **renamed = intern_alloc((g_strv_length((char **)values) + 1) * sizeof *renamed);
    for (size_t i = 0; values[i]; i++) {
        const char *alias =
            alias_is_known(values[i]) ? alias_finish(alias_of_path(values[i])) : NULL;
        renamed[i] = alias && typed_has_text(column, alias) ? alias : values[i];
    }
    return renamed;
}

static bool cell_is(const TypedColumn *column, size_t row, const char *value) {
    if (column->about.type == COLUMN_FLAG && text_is_one_of(value, "true|false|yes|no"))
        return typed_number(column, row) == text_is_one_of(value, "true|yes");
    return text_equal(typed_written(column, row), value) ||
           (typed_holds_numbers(column) && typed_number(column, row) == number_parse(value));
}

unsigned *filter_find_rows(const TypedColumn *column, const char *const *values) {
    g_autoptr(GArray) distinct = typed_distinct_rows(column);
    unsigned count = g_strv_length((char **)values), *rows = g_new0(unsigned, count + 1);
    for (unsigned i = 0; i < count; i++) {
        rows[i] = NO_ROW;
        ARRAY_FOREACH (const unsigned, row, distinct)
            if (rows[i] == NO_ROW && cell_is(column, *row, values[i]))
                rows[i] = *row;
    }
    return rows;
}

/* One map of filters, while it is applied. */
typedef struct {
    SettingEntry *entry;
    const char *key;
    TypedTable *table;
    bool *is_unmatched;  /* for each row: by some column */
    bool *is_left_out;   /* by some column that is not spared */
    GPtrArray *problems; /* pairs of a message and its hint */
} Filtering;

static const char *list_values(const TypedColumn *column) {
    g_autoptr(GArray) rows = typed_distinct_rows(column);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    ARRAY_FOREACH (const unsigned, row, rows)
        g_ptr_array_add(
            values, (gpointer)(values->len < MOST_LISTED ? intern(typed_text(column, *row)) : ""));
    return values->len ? intern_printf("its values are %s", text_list(values, MOST_LISTED)) : NULL;
}

static void match_rows(Filtering *filtering, const TypedColumn *column, bool is_spared) {
    g_autoptr(RowGroups) groups = row_groups_of(column);
    g_autofree bool *is_listed = g_new0(bool, groups->count + 1);
    g_autofree unsigned *rows = filter_find_rows(column, column->order);
    const char *hint = NULL;
    for (size_t i = 0; column->order[i]; i++) {
        if (rows[i] != NO_ROW) {
            is_listed[groups->of_row[rows[i]]] = true;
            continue;
        }
        hint = hint ? hint : list_values(column);
        g_ptr_array_add(filtering->problems,
                        (gpointer)intern_printf("no row has '%s' in the column '%s'",
                                                column->order[i], column->about.id));
        g_ptr_array_add(filtering->problems, (gpointer)hint);
    }
    for (size_t row = 0; row < column->length; row++) {
        filtering->is_unmatched[row] |= !is_listed[groups->of_row[row]];
        filtering->is_left_out[row] |= !is_listed[groups->of_row[row]] && !is_spared;
    }
}

static void add_filter(Filtering *filtering, const char *name, const Value *given, bool is_spared) {
    SettingEntry *entry = filtering->entry;
    g_autoptr(TypedColumn) found = entry_key_column(entry, filtering->table, name, NULL, given);
    if (!found)
        return;
    TypedColumn *column =
        typed_table_put(filtering->table, typed_column_select(found, NULL, found->length));
    column->order = filter_values(entry, column, given);
    match_rows(filtering, column, is_spared);
}

static void report_problems(const Filtering *filtering, bool is_of_results) {
    SettingEntry *entry = filtering->entry;
    const Value *about = value_get(entry->map, filtering->key);
    bool has_match = false;
    for (size_t row = 0; row < filtering->table->length && !has_match; row++)
        has_match = !filtering->is_unmatched[row];
    bool is_fatal = text_equal(entry->section, "numbers") || (!has_match && !is_of_results);
    void (*report)(SettingEntry *, const Value *, const char *, const char *, ...) =
        is_fatal ? entry_fail : entry_warn;
    const GPtrArray *problems = filtering->problems;
    for (unsigned i = 0; i < problems->len; i += 2)
        report(entry, about, problems->pdata[i + 1], "%s: %s", filtering->key,
               (const char *)problems->pdata[i]);
    if (!has_match && !problems->len)
        report(entry, about, NULL, "%s: no row of %s has all of these values", filtering->key,
               filtering->table->name);
}

static TypedTable *apply(SettingEntry *entry, const char *key, const TypedTable *table,
                         bool is_of_results, const Value *spared) {
    const Value *map = value_get(entry->map, key);
    if (map && !value_is_map(map))
        entry_fail(entry, map, NULL, "%s must map columns to values, such as {system: Base}", key);
    g_autoptr(TypedTable) ordered = typed_table_copy(table);
    if (!value_is_map(map) || !json_object_object_length(map))
        return entry->failed ? NULL : g_steal_pointer(&ordered);
    g_autofree bool *is_unmatched = g_new0(bool, table->length + 1);
    g_autofree bool *is_left_out = g_new0(bool, table->length + 1);
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    Filtering filtering = {entry, key, ordered, is_unmatched, is_left_out, problems};
    json_object_object_foreach (map, name, given)
        add_filter(&filtering, intern(name), given, value_get(spared, name) != NULL);
    report_problems(&filtering, is_of_results);
    g_autoptr(GArray) rows = array_new(unsigned);
    for (unsigned row = 0; row < table->length; row++)
        if (!is_left_out[row])
            array_push(rows, &row);
    if (entry->failed)
        return NULL;
    return typed_table_select(ordered, indexes(rows), rows->len);
}

TypedTable *filters_apply(SettingEntry *entry, const TypedTable *table, bool is_of_results,
                          const Value *spared) {
    return apply(entry, "where", table, is_of_results, spared);
}

void filters_check_reference(SettingEntry *entry, const TypedTable *table, bool is_of_results) {
    typed_table_free(
        apply(entry, "relative_to", table, is_of_results, value_get(entry->map, "relative_to")));
}
