#include "table/remainder.h"

size_t rows_sum_remainder(const Rows *rows, size_t shown, const char *ids, void *remainder) {
    g_autoptr(Rows) others = rows_new(rows->schema);
    for (size_t i = shown; i < rows_length(rows); i++)
        rows_add(others, rows_at(rows, i));
    row_clear(rows->schema, remainder);
    g_auto(GStrv) columns = g_strsplit(ids, " ", -1);
    for (char **id = columns; *id; id++)
        cell_set_number(remainder, schema_column(rows->schema, *id), rows_sum(others, *id));
    return rows_length(others);
}
