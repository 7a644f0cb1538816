#include "table/sort_keys.h"

#include "base/number.h"
#include "base/text.h"

SortKeys sort_keys_parse(const Schema *schema, const char *list) {
    SortKeys keys = {0};
    g_auto(GStrv) ids = g_strsplit(list, " ", MOST_SORT_KEYS);
    for (char **id = ids; *id; id++, keys.count++) {
        bool descending = **id == '-';
        keys.descending[keys.count] = descending;
        keys.columns[keys.count] = schema_column(schema, descending ? *id + 1 : *id);
    }
    return keys;
}

int cell_compare(const void *a, const void *b, const Column *column, bool descending) {
    bool a_missing = cell_is_missing(a, column), b_missing = cell_is_missing(b, column);
    if (a_missing || b_missing)
        return a_missing - b_missing;
    int order = column->type == COLUMN_TEXT
                    ? text_compare_natural(cell_text(a, column), cell_text(b, column))
                    : number_compare(cell_number(a, column), cell_number(b, column));
    return descending ? -order : order;
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data) {
    const SortKeys *keys = data;
    int order = 0;
    for (size_t i = 0; i < keys->count && !order; i++)
        order = cell_compare(*(void *const *)a, *(void *const *)b, keys->columns[i],
                             keys->descending[i]);
    return order;
}

void sort_keys_apply(const Schema *schema, const char *order, GPtrArray *rows) {
    SortKeys keys = sort_keys_parse(schema, order);
    size_t sorted = 1;
    while (sorted < rows->len &&
           compare_rows(&rows->pdata[sorted - 1], &rows->pdata[sorted], &keys) <= 0)
        sorted++;
    if (sorted < rows->len)
        g_ptr_array_sort_with_data(rows, compare_rows, &keys);
}
