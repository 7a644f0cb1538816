/* A formula set against a table: the column of each name, and the type and unit of each term. */
#pragma once

#include "base/pattern.h"
#include "table/formula_units.h"
#include "table/groups.h"
#include "table/shape_log.h"

typedef struct {
    ColumnType type;
    TermUnit unit;
    Better better;
    UnitFactor factor; /* that its value takes before the term above it uses it */
    /* The cells of a name, in one unit; and those of a summary, once they are computed. */
    TypedColumn *column;
    bool has_unit_of_first_row; /* a name whose header has no unit, and whose cells have several */
    Pattern *pattern;           /* of a match */
} TermType;

/* Where a formula's names are looked up. */
typedef struct {
    const TypedTable *table; /* the formula has a value for each of its rows */
    /* The rows that summaries such as sum(x) run over; NULL where there can be none. */
    const TypedTable *summarised;
    /* Those rows' group for each row of `table`. If NULL, each row takes them all. */
    const RowGroups *groups;
} FormulaScope;

/* A GArray with a TermType for each term, by its index. NULL after an error. */
GArray *formula_types(const Formula *formula, const FormulaScope *scope, ShapeLog *log);
