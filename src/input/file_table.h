/* The one step from a file's cells to a typed table, which analyses and figures both read. */
#pragma once

#include "input/csv_layout.h"
#include "table/typed.h"

typedef struct {
    Source *source;
    const char *form; /* in words, such as "CSV" */
    /* A column holds numbers if most of its distinct cells are, or if the entry takes values from
     * it. Those of a column of text are there too. Its unit, direction and title are its header's,
     * and its role is ROLE_MEASURE if the header or the entry makes it one. */
    TypedTable *table;
    GArray *lines;       /* unsigned: where each row starts */
    bool is_gathered;    /* see Cells */
    GHashTable *context; /* the headers of the columns that are context; see CellColumn */
    TypedColumn *files;  /* in a table of several files, the number of each row's; else NULL */
} FileTable;

/* The arguments are those of tabular_read. NULL when the file is no table. */
FileTable *file_table_read(Source *source, const Value *entry, CsvHeaderTest *is_header,
                           const void *data);

/* The rows of each FileTable in turn. It has the first one's source, and no lines. */
FileTable *file_tables_join(const GPtrArray *files);

void file_table_free(FileTable *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileTable, file_table_free)

static inline size_t file_table_length(const FileTable *file) {
    return file->table->length;
}

static inline Place file_table_place(const FileTable *file, size_t row) {
    return (Place){file->source->path, g_array_index(file->lines, unsigned, row)};
}

static inline bool file_table_is_context(const FileTable *file, const TypedColumn *column) {
    return g_hash_table_contains(file->context, column->about.id);
}

/* The column with this header, else one that `pattern` names as in csv.h; or NULL. */
TypedColumn *file_table_find(const FileTable *file, const char *pattern);

/* Adds an empty column of text that the file does not have. Its header is in brackets. */
TypedColumn *file_table_add(FileTable *file, const char *header);

/* Drops the rows that are marked. The columns stay where they are. */
void file_table_drop(FileTable *file, const bool *is_left_out);
