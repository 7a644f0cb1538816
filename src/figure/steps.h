/* Reads an entry's `steps`, and runs them. */
#pragma once

#include "figure/entry.h"

/* Finds the table that a join's map names under `data`. It returns a new one, or NULL after an
 * error.
 */
typedef struct {
    TypedTable *(*find)(Entry *entry, const Value *join, const void *context);
    const void *context;
} JoinedTables;

/* A new table; NULL after an error. */
TypedTable *steps_run(Entry *entry, const TypedTable *table, const Value *steps,
                      JoinedTables joined);
