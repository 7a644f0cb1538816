/* The user's own files as plain tables, for the figures and numbers that name them; and the
 * table of those numbers. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

/* Whether the `data` of some figure names the file; or that of some figure or number. */
bool figures_draw_file(const Settings *settings, const char *path);
bool figures_need_file(const Settings *settings, const char *path);

/* The schema of one file, whose name is the file's path. */
const Schema *file_schema_new(const char *path, const Column *columns, size_t count);

/* Moves the tables with such a schema from `records` to `files`. */
void file_tables_take(Dataset *files, Dataset *records);

/* The id of the text column that follows a column of numbers where some cells read otherwise than
 * their number, such as "3.10" or "OOM". */
const char *written_column_id(const char *id);

typedef struct {
    const char *name;
    double value;
    const char *unit, *text;
    const char *digits;
} NumberRow;
extern const Schema numbers_schema;
