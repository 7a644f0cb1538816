#include "table/typed_rows.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/groups.h"

#include <string.h>

static TypedColumn *column_of_rows(const Rows *rows, const Column *about) {
    TypedColumn *column = typed_column_new(*about, rows_length(rows));
    column->about.unit = intern(about->unit);
    const Column *unit = schema_find(rows->schema, "unit");
    bool is_in_row_unit = about->in_row_unit || (about->type == COLUMN_SAMPLES && !about->unit);
    for (size_t i = 0; i < rows_length(rows); i++) {
        const void *row = rows_at(rows, i);
        if (cell_is_missing(row, about))
            continue;
        if (about->type == COLUMN_TEXT)
            typed_set_text(column, i, cell_text(row, about));
        else if (about->type == COLUMN_SAMPLES)
            typed_set_samples(column, i, cell_samples(row, about));
        else
            typed_set_number(column, i, cell_number(row, about));
        if (is_in_row_unit && unit && unit->type == COLUMN_TEXT)
            typed_set_unit(column, i, intern(cell_text(row, unit)));
    }
    column->about.in_row_unit = false;
    return column;
}

TypedTable *typed_table_of_rows(const Rows *rows) {
    TypedTable *table = typed_table_new(rows->schema->name, rows_length(rows));
    for (const Column *column = rows->schema->columns; column->id; column++)
        typed_table_put(table, column_of_rows(rows, column));
    return table;
}

bool typed_needs_spelling(const TypedColumn *column) {
    if (!column->codes || typed_first_word(column))
        return column->codes != NULL;
    g_autoptr(GArray) rows = typed_distinct_rows(column);
    bool ends_in_zero = false, decimals_vary = false;
    size_t first_decimals = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        const char *text = typed_text(column, g_array_index(rows, unsigned, i));
        const char *point = strchr(text, '.');
        size_t decimals = point ? strlen(point + 1) : 0;
        if (text[0] == '0' && g_ascii_isdigit(text[1]))
            return true;
        if (i == 0)
            first_decimals = decimals;
        decimals_vary |= decimals != first_decimals;
        ends_in_zero |= decimals > 1 && g_str_has_suffix(text, "0");
    }
    return ends_in_zero && decimals_vary;
}

Table *typed_table_to_rows(const TypedTable *table, const char *name) {
    g_autoptr(GArray) columns = array_new(Column);
    TYPED_FOREACH (column, table)
        array_push(columns, &column->about);
    const Schema *schema =
        schema_new(name, name, "", (const Column *)(void *)columns->data, columns->len);
    Table *rows = table_new(schema);
    for (size_t index = 0; index < table->length; index++) {
        void *row = table_append(rows);
        for (unsigned i = 0; i < columns->len; i++) {
            const TypedColumn *from = table->columns->pdata[i];
            const Column *to = &schema->columns[i];
            if (to->type == COLUMN_TEXT)
                cell_set_text(row, to, intern(typed_text(from, index)));
            else if (to->type == COLUMN_SAMPLES)
                *(const Samples **)cell_address(row, to) = typed_samples(from, index);
            else
                cell_set_number(row, to, typed_number(from, index));
        }
    }
    return rows;
}
