/* The columns that a figure asks for, gathered as rows for figure/compute.h. */
#pragma once

#include "figure/figure.h"
#include "figure/sources.h"

typedef enum {
    USE_KEY,      /* tells rows apart: text or numbers, as written */
    USE_POSITION, /* numbers if all cells are, else text */
    USE_NUMBER,   /* a cell that is no number is a gap, with a warning */
    USE_LABEL,    /* text or numbers, which do not tell rows apart */
} ColumnUse;

typedef struct FigureData FigureData;

/* The entry's `data`, after its `where` and `steps`. NULL after an error, or if no row is left. */
FigureData *data_open(SettingEntry *entry, const DataSources *sources);
void data_free(FigureData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FigureData, data_free)

bool data_is_of_results(const FigureData *data);

/* From now on, values of a key that get the same new name are one. */
void data_join_renamed(FigureData *data, Renames renames);

/* Asks for a column or a formula, written at `about`. `unit`, which may be NULL, says what values
 * without one are. The column's title can be changed until the rows are made. NULL after an error,
 * and for a NULL name. */
Column *data_use(FigureData *data, const char *name, ColumnUse use, const char *unit,
                 const Value *about);

/* Changes the unit of a column from data_use; false if it does not convert. */
bool data_convert(FigureData *data, Column *column, const char *unit);

/* The entry's `relative_to`, whose columns it asks for; or NULL. */
const Filter *data_reference(FigureData *data);

/* For the keys asked for so far, the order that `where` or a sort gave them; or NULL.
 * `categories` is the id of the one that makes categories, or NULL. */
const Filter *data_orders(const FigureData *data, const char *categories);

/* The id of a column that the figure does not name, in which the rows of some point differ; or
 * NULL. */
const char *data_unnamed_key(const FigureData *data);

/* The columns asked for; it belongs to `data`. Where the figure summarises repeats, rows with the
 * same keys become one, whose numbers are samples. A failed run among them may leave it none. */
const Table *data_table(FigureData *data, const FigureSpec *spec);

const Schema *data_schema(const FigureData *data); /* of that table */

/* A column for use as numbers: in one unit, and with its direction. NULL after an error. */
TypedColumn *data_numbers(SettingEntry *entry, const TypedTable *table, const char *name,
                          const char *unit, const Value *about);
