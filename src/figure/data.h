/* The rows that a figure or number is made from: some files, or a result table. Columns are asked
 * for by name or formula, and then gathered into one table. */
#pragma once

#include "figure/entry.h"

typedef struct {
    const Dataset *files; /* see records/figure_data.h */
    const Dataset *results;
    const GPtrArray *schemas; /* of every result table that there can be */
} DataSources;

typedef enum {
    USE_KEY,      /* tells rows apart: text or numbers, as written */
    USE_POSITION, /* numbers if all cells are, else text */
    USE_NUMBER,   /* a cell that is no number is a gap, with a warning */
} ColumnUse;

typedef struct FigureData FigureData;

/* What the entry's `data` names. NULL after an error, or for a result table without rows, which
 * is no error. */
FigureData *data_open(Entry *entry, const DataSources *sources);

/* The same for a table at hand, which must outlive it. */
FigureData *data_of_table(Entry *entry, const Table *table);

void data_free(FigureData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FigureData, data_free)

Entry *data_entry(const FigureData *data);
bool data_is_result_table(const FigureData *data);

/* Asks for a column or a formula, written at `about`. The column can be adjusted until the table is
 * made. NULL after an error, and for a NULL name. */
Column *data_use(FigureData *data, const char *name, ColumnUse use, const Value *about);

/* Asks for the words, such as "OOM", that stand in a column of numbers already asked for. Returns
 * the id of their column, or NULL if there are none. */
const char *data_use_failures(FigureData *data, const char *id);

/* Changes the unit of a column of numbers; false if it does not convert. */
bool data_convert(FigureData *data, Column *column, const char *unit);

/* Whether a cell of a column from data_use has this interned text. */
bool data_column_has_text(const FigureData *data, const Column *column, const char *text);

/* The columns asked for, and the others that could tell rows apart. It belongs to `data`. */
const Table *data_table(FigureData *data);

/* Where the rows give their own unit and direction, sets the column's from them. Several fail. */
void data_settle_unit(FigureData *data, const Rows *rows, const char *id, const char **unit,
                      Better *better);
