/* A formula's operators and functions on two doubles. As in Python, `//` and `%` round downwards.
 * Whole numbers are exact up to 2^53. */
#pragma once

#include "table/formula.h"

/* `b` is not used by a sign or a function of one number. The result is missing if an operand is, or
 * if there is none; in that case alone, `*problem` is set. */
double formula_arithmetic(TermKind kind, double a, double b, const char **problem);
