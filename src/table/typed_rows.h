/* Between tables of row structs and typed tables. */
#pragma once

#include "table/rows.h"
#include "table/typed.h"

/* A measure that is in its row's unit takes that from the column "unit". */
TypedTable *typed_table_of_rows(const Rows *rows);

/* With a schema of this name. Each cell has what its column's type holds. */
Table *typed_table_to_rows(const TypedTable *table, const char *name);

/* Whether a number would not do as a cell's name: there are words, or "007", or "3.10" beside
 * "3.9". */
bool typed_needs_spelling(const TypedColumn *column);
