/* Formulas in Python's syntax: + - * / // % **, brackets, log2, sqrt, min, max, ceil and floor.
 * Any text is safe to pass: time grows in step with its length, and nesting is bounded. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FORMULA_MOST_DEPTH = 100 };

typedef struct {
    const char *name;
    double value; /* a whole value is an integer, as it would be in Python */
} FormulaVariable;

typedef struct {
    const FormulaVariable *items;
    size_t count;
} FormulaVariables;

typedef struct {
    double value;        /* NaN when there is a problem */
    const char *problem; /* interned: "position 7: division by zero"; or NULL */
} FormulaResult;

FormulaResult formula_evaluate(const char *text, const FormulaVariables *variables);

/* What is wrong with the syntax or, unless `variables` is NULL, with a name; else NULL. */
const char *formula_check(const char *text, const FormulaVariables *variables);
