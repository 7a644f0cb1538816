/* The tables that an entry's `data` can name: datasets, result tables and the user's files. */
#pragma once

#include "figure/entry.h"
#include "table/typed.h"

typedef struct {
    const Settings *settings;
    const GPtrArray *files; /* TypedTable, each named for its path */
    const Dataset *results;
    const GPtrArray *schemas; /* of every result table that there can be */
    GHashTable *datasets;     /* those made so far, by name */
    double most_cells;        /* of a step's result, and of all datasets together */
} DataSources;

DataSources *sources_new(const Settings *settings, const GPtrArray *files, const Dataset *results,
                         const GPtrArray *schemas);
void sources_free(DataSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DataSources, sources_free)

/* A table, and where it comes from. */
typedef struct {
    TypedTable *table;  /* NULL after an error */
    bool is_of_results; /* then it may have no rows tonight, which is no error */
} SourceTable;

/* A new table, after the entry's `where` and its `steps`; NULL after an error. Without steps,
 * `where` also keeps the rows that differ from its values only in the columns of `relative_to`. */
TypedTable *source_shape(SettingEntry *entry, SourceTable source, const DataSources *sources);

/* Both of those, for the entry's own `data`. */
SourceTable source_table_shaped(SettingEntry *entry, const DataSources *sources);

/* Every entry of `datasets`, as a Table named datasets/NAME. NULL after an error. */
GPtrArray *datasets_make(const DataSources *sources, Diagnostics *diagnostics);
