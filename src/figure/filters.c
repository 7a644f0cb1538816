#include "figure/filters.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

enum { MOST_LISTED = 20 };

/* Under --anonymous, the real name of a file or folder selects the rows that have its alias. */
static const char *const *filter_values(const FigureData *data, const Column *column,
                                        const Value *given) {
    const char *const *values = entry_list(data_entry(data), given);
    if (!aliases_are_wanted())
        return values;
    const char **renamed = intern_alloc((g_strv_length((char **)values) + 1) * sizeof *renamed);
    for (size_t i = 0; values[i]; i++) {
        const char *alias =
            alias_is_known(values[i]) ? alias_finish(alias_of_path(values[i])) : NULL;
        renamed[i] = alias && data_column_has_text(data, column, alias) ? alias : values[i];
    }
    return renamed;
}

const Filter *data_filters(FigureData *data, const char *key) {
    Entry *entry = data_entry(data);
    const Value *map = value_get(entry->map, key);
    if (map && !value_is_map(map))
        entry_fail(entry, map, NULL, "%s must map columns to values, such as {system: Base}", key);
    if (!value_is_map(map) || !json_object_object_length(map))
        return NULL;
    Filter *filters = intern_alloc(((size_t)json_object_object_length(map) + 1) * sizeof *filters);
    Filter *next = filters;
    json_object_object_foreach (map, name, values) {
        const Column *column = data_use(data, intern(name), USE_KEY, values);
        if (column)
            *next++ = (Filter){column->id, filter_values(data, column, values)};
    }
    return filters;
}

static GPtrArray *distinct_values(const Rows *rows, const Column *column) {
    g_autoptr(GPtrArray) groups = rows_group_by(rows, &column, 1);
    GPtrArray *values = g_ptr_array_new();
    for (unsigned i = 0; i < groups->len; i++) {
        const void *row = rows_at(groups->pdata[i], 0);
        if (!cell_is_missing(row, column))
            g_ptr_array_add(values, (gpointer)(column->type == COLUMN_TEXT
                                                   ? cell_text(row, column)
                                                   : number_text(cell_number(row, column))));
    }
    return values;
}

void data_check_filters(FigureData *data, const Rows *rows, const Filter *filters,
                        const char *key) {
    if (!filters)
        return;
    Entry *entry = data_entry(data);
    const Value *about = value_get(entry->map, key);
    g_autoptr(Rows) matching = query_filter(rows, filters, true);
    /* A result that is missing tonight must not cost the whole report, but a number must not go
     * stale. */
    bool is_fatal = text_equal(entry->section, "numbers") ||
                    (!rows_length(matching) && !data_is_result_table(data));
    void (*report)(Entry *, const Value *, const char *, const char *, ...) =
        is_fatal ? entry_fail : entry_warn;
    bool is_explained = false;
    for (const Filter *filter = filters; filter->column; filter++) {
        for (const char *const *value = filter->values; *value; value++) {
            const Filter one[] = {{filter->column, (const char *[]){*value, NULL}}, {0}};
            g_autoptr(Rows) found = query_filter(rows, one, true);
            if (rows_length(found))
                continue;
            g_autoptr(GPtrArray) values =
                distinct_values(rows, schema_column(rows->schema, filter->column));
            report(entry, about,
                   values->len ? intern_printf("its values are %s", text_list(values, MOST_LISTED))
                               : NULL,
                   "%s: no row has '%s' in the column '%s'", key, *value, filter->column);
            is_explained = true;
        }
    }
    if (!rows_length(matching) && !is_explained)
        report(entry, about, NULL, "%s: no row of %s has all of these values", key,
               rows->schema->name);
}
