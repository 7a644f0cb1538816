#include "table/table.h"

#include "table/sort_keys.h"

#include <math.h>
#include <string.h>

Table *table_new(const Schema *schema) {
    Table *table = g_new0(Table, 1);
    table->schema = schema;
    table->rows = g_array_new(FALSE, FALSE, (guint)schema->row_size);
    return table;
}

void table_free(Table *table) {
    if (!table)
        return;
    g_array_unref(table->rows);
    g_clear_pointer(&table->jobs, g_ptr_array_unref);
    g_free(table);
}

void row_clear(const Schema *schema, void *row) {
    memset(row, 0, schema->row_size);
    for (const Column *column = schema->columns; column->id; column++)
        if (column_is_numeric(column))
            *(double *)cell_address(row, column) = NAN;
}

void *table_append(Table *table) {
    g_array_set_size(table->rows, table->rows->len + 1);
    void *row = table_row(table, table_length(table) - 1);
    row_clear(table->schema, row);
    return row;
}

void *table_append_copy(Table *table, const void *row) {
    return array_push(table->rows, row);
}

void table_remove_rows(Table *table, GHashTable *removed) {
    unsigned kept = 0;
    for (size_t i = 0; i < table_length(table); i++)
        if (!g_hash_table_contains(removed, table_row(table, i)))
            memmove(table_row(table, kept++), table_row(table, i), table->schema->row_size);
    g_array_set_size(table->rows, kept);
}

void table_sort(Table *table, const char *order) {
    g_autoptr(GPtrArray) rows = g_ptr_array_sized_new(table->rows->len);
    for (size_t i = 0; i < table_length(table); i++)
        g_ptr_array_add(rows, table_row(table, i));
    sort_keys_apply(table->schema, order, rows);
    GArray *sorted =
        g_array_sized_new(FALSE, FALSE, (guint)table->schema->row_size, table->rows->len);
    for (unsigned i = 0; i < rows->len; i++)
        g_array_append_vals(sorted, rows->pdata[i], 1);
    g_array_unref(table->rows);
    table->rows = sorted;
}

Dataset *dataset_new(void) {
    Dataset *dataset = g_new0(Dataset, 1);
    dataset->tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    return dataset;
}

void dataset_free(Dataset *dataset) {
    if (!dataset)
        return;
    g_ptr_array_unref(dataset->tables);
    g_free(dataset);
}

static Table *lookup(const Dataset *dataset, const Schema *schema) {
    for (unsigned i = 0; i < dataset->tables->len; i++) {
        Table *table = dataset->tables->pdata[i];
        if (table->schema == schema)
            return table;
    }
    return NULL;
}

Table *dataset_table(Dataset *dataset, const Schema *schema) {
    Table *table = lookup(dataset, schema);
    if (!table) {
        table = table_new(schema);
        g_ptr_array_add(dataset->tables, table);
    }
    return table;
}

const Table *dataset_find(const Dataset *dataset, const Schema *schema) {
    const Table *table = lookup(dataset, schema);
    return table && table_length(table) ? table : NULL;
}

void dataset_append_table(Dataset *dataset, const Table *table) {
    g_array_append_vals(dataset_table(dataset, table->schema)->rows, table->rows->data,
                        table->rows->len);
}

size_t dataset_row_count(const Dataset *dataset) {
    size_t count = 0;
    for (unsigned i = 0; i < dataset->tables->len; i++)
        count += table_length(dataset->tables->pdata[i]);
    return count;
}

void dataset_absorb(Dataset *dataset, Dataset *from) {
    for (unsigned i = 0; i < from->tables->len; i++) {
        Table *source = from->tables->pdata[i], *target = dataset_table(dataset, source->schema);
        if (table_length(target)) {
            g_array_append_vals(target->rows, source->rows->data, source->rows->len);
        } else { /* swap the arrays, so that a large profile is not copied */
            GArray *empty = target->rows;
            target->rows = source->rows;
            source->rows = empty;
        }
    }
    g_ptr_array_set_size(from->tables, 0);
}
