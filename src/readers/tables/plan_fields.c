/* The texts that a plan gives each row: a cell, a constant or a template. */
#include "base/array.h"
#include "base/intern.h"
#include "readers/tables/plan.h"

#include <string.h>

/* The next "{column}" of a template from `*at` on, or NULL. Sets `*open` to its brace, and moves
 * `*at` past it. */
static TypedColumn *next_placeholder(const FileTable *file, const char **at, const char **open) {
    for (*open = *at; (*open = strchr(*open, '{')); (*open)++) {
        const char *close = strchr(*open, '}');
        g_autofree char *header = close ? g_strndup(*open + 1, close - *open - 1) : NULL;
        TypedColumn *column = header ? file_table_find(file, header) : NULL;
        if (column) {
            *at = close + 1;
            return column;
        }
    }
    return NULL;
}

const char *field_text(const TablePlan *plan, RowText field, size_t row) {
    if (field.column)
        return intern(typed_text(field.column, row));
    if (!field.text || !strchr(field.text, '{'))
        return field.text;
    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = field.text, *rest = at, *open;
    bool is_filled = false;
    for (const TypedColumn *column; (column = next_placeholder(plan->file, &at, &open));
         rest = at) {
        g_string_append_len(text, rest, open - rest);
        const char *cell = typed_text(column, row);
        g_string_append(text, cell ? cell : "");
        is_filled |= cell != NULL;
    }
    return is_filled ? intern(g_strstrip(g_string_append(text, rest)->str)) : NULL;
}

void field_split_rows(const TablePlan *plan, RowText field, RowGroups *groups) {
    row_groups_split(groups, field.column);
    const char *at = field.text, *open;
    for (const TypedColumn *column; at && (column = next_placeholder(plan->file, &at, &open));)
        row_groups_split(groups, column);
}

RowText field_of_text(TablePlan *plan, const char *text) {
    if (!text || !*text)
        return (RowText){0};
    TypedColumn *column = strchr(text, '{') ? NULL : file_table_find(plan->file, text);
    if (column)
        return (RowText){.column = plan_use(plan, column)};
    const char *at = text, *open;
    while (plan_use(plan, next_placeholder(plan->file, &at, &open)))
        continue;
    return (RowText){.text = text};
}

TypedColumn *column_of(TablePlan *plan, const char *key, const char *usual) {
    const char *given = value_get_text(plan->entry, key);
    if (given)
        return *given ? plan_use(plan, file_table_find(plan->file, given)) : NULL;
    if (value_get(plan->entry, "title"))
        return NULL; /* a harness's format is described in full */
    TypedColumn *column = file_table_find(plan->file, usual);
    return plan_uses(plan, column) ? NULL : plan_use(plan, column);
}

RowText field_of(TablePlan *plan, const char *key, const char *usual) {
    const char *given = value_get_text(plan->entry, key);
    return given ? field_of_text(plan, given) : (RowText){.column = column_of(plan, key, usual)};
}

RowGroups *plan_group_rows(const TablePlan *plan) {
    RowGroups *groups = row_groups_new(file_table_length(plan->file));
    field_split_rows(plan, plan->name, groups);
    field_split_rows(plan, plan->suite, groups);
    row_groups_split(groups, plan->x_names);
    const GPtrArray *const keys[] = {plan->dimensions, plan->settings, plan->identity};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        POINTERS_FOREACH (const TypedColumn, column, keys[i])
            row_groups_split(groups, column);
    ARRAY_FOREACH (const Measure, measure, plan->measures)
        field_split_rows(plan, measure->metric, groups);
    return groups;
}
