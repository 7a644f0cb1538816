/* Finds the verdict on a result among the rows of the table `changes`. */
#pragma once

#include "base/text.h"
#include "records/changes.h"
#include "records/metrics.h"
#include "table/rows.h"

/* From labelled_series_key to the Change. The table must not grow while the index is in use. */
static inline GHashTable *change_index_new(const Dataset *results) {
    GHashTable *index = g_hash_table_new(NULL, NULL);
    g_autoptr(Rows) changes = rows_in(results, &changes_schema);
    ROWS_FOREACH (Change, change, changes)
        g_hash_table_insert(
            index, (gpointer)labelled_series_key(change->series, change->unit, change->labels),
            change);
    return index;
}

/* NULL for a result without a verdict. */
static inline const Change *change_index_find(GHashTable *index, const char *series,
                                              const char *unit, const char *labels) {
    return g_hash_table_lookup(index, labelled_series_key(series, unit, labels));
}
