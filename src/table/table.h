/* Tables of row structs, and sets of tables. */
#pragma once

#include "base/array.h"
#include "table/schema.h"

typedef struct {
    const Schema *schema;
    GArray *rows;
    GPtrArray *jobs; /* in a merged report, the name of each row's job; else NULL */
} Table;

/* The column in which writers give `jobs`. */
#define JOB_COLUMN "job"

/* The table must not grow during the loop. */
#define TABLE_FOREACH(Row, row, table) ARRAY_FOREACH (Row, row, (table)->rows)

Table *table_new(const Schema *schema);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

static inline size_t table_length(const Table *table) {
    return table->rows->len;
}

static inline void *table_row(const Table *table, size_t index) {
    return table->rows->data + index * table->schema->row_size;
}

static inline const char *table_job(const Table *table, size_t index) {
    return table->jobs && index < table->jobs->len ? table->jobs->pdata[index] : NULL;
}

/* The job of one of the table's own rows. */
static inline const char *table_job_of(const Table *table, const void *row) {
    return table_job(table,
                     (size_t)((const char *)row - table->rows->data) / table->schema->row_size);
}

/* Makes every column of `row` missing, and any other field zero. */
void row_clear(const Schema *schema, void *row);

/* Adds a cleared row, or a copy of `row`. The result is valid until the table grows again. */
void *table_append(Table *table);
void *table_append_copy(Table *table, const void *row);

/* Removes the rows whose addresses are in the set; the others keep their order. */
void table_remove_rows(Table *table, GHashTable *removed);

/* A stable sort; see rows_sort for `order`. */
void table_sort(Table *table, const char *order);

/* At most one table for each schema: all records of a run, or all its results. */
typedef struct {
    GPtrArray *tables; /* Table, in the order first asked for */
} Dataset;

Dataset *dataset_new(void);
void dataset_free(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_free)

/* The table of `schema`, made empty if there is none yet. */
Table *dataset_table(Dataset *dataset, const Schema *schema);

/* The table of `schema`, or NULL when it is absent or has no rows. */
const Table *dataset_find(const Dataset *dataset, const Schema *schema);

/* Adds a cleared row, or a copy of `row`, to the table of `schema`; see table_append. */
static inline void *dataset_append(Dataset *dataset, const Schema *schema) {
    return table_append(dataset_table(dataset, schema));
}

static inline void *dataset_append_copy(Dataset *dataset, const Schema *schema, const void *row) {
    return table_append_copy(dataset_table(dataset, schema), row);
}

/* Adds copies of the rows of `table` to the table of its schema. */
void dataset_append_table(Dataset *dataset, const Table *table);

size_t dataset_row_count(const Dataset *dataset);

/* Moves every row of `from` to the end of its table in `dataset`. */
void dataset_absorb(Dataset *dataset, Dataset *from);
