/* The values of a formula. */
#pragma once

#include "table/formula_types.h"

/* What a formula may write: for one cell, and for all of them. In bytes. */
enum { FORMULA_LONGEST_TEXT = 4096, FORMULA_MOST_TEXT = 1 << 28 };

typedef enum {
    UNIT_REQUIRED, /* the values are converted to the unit; an unlike one is an error */
    UNIT_OFFERED,  /* it says what the values are, unless they have a unit that converts to it */
} UnitDemand;

/* A new column, whose id is the formula's text. A row in which the arithmetic fails is a gap, and
 * the log has the first cause. `unit` may be NULL. NULL after an error. */
TypedColumn *formula_column(const Formula *formula, const FormulaScope *scope, const char *unit,
                            UnitDemand demand, ShapeLog *log);

/* The rows in which the formula is true, as a GArray of unsigned. NULL after an error. */
GArray *formula_true_rows(const Formula *formula, const FormulaScope *scope, ShapeLog *log);

/* The value over a table of one row, whose columns are the names that the formula may use. `unit`
 * is offered, and `*result_unit` is that of the value. Arithmetic that fails is an error. */
double formula_number(const Formula *formula, const TypedTable *names, const char *unit,
                      const char **result_unit, ShapeLog *log);
