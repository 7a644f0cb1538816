/* How units go through a formula's arithmetic. */
#pragma once

#include "table/formula.h"
#include "table/units.h"

/* The unit of a term. Unlike a Unit it need not have a name, as a time squared has none. */
typedef struct {
    bool is_known; /* else the term is a plain number, and the rest means nothing */
    UnitPowers powers;
    double times, over; /* the factor to seconds, bytes, joules and ones */
    const char *symbol; /* or NULL */

    double constant;   /* the value of a term that has no name in it; else NaN */
    double scaled_by;  /* the product of the constants by which a term with a unit is multiplied */
    bool is_converted; /* by a factor that is a power of 1000 or 1024, so that no unit follows */
} TermUnit;

/* `symbol` may be NULL. */
TermUnit term_unit_of(const char *symbol);

/* What converts `from` to `to`, where a plain number is in any unit; NaN if they are unlike. */
UnitFactor term_unit_factor(TermUnit from, TermUnit to);

/* The unit of a product or a quotient. `*right_factor` converts the right term first, so that a
 * ratio of like units is a plain number. */
TermUnit term_unit_of_product(TermUnit left, TermKind kind, TermUnit right,
                              UnitFactor *right_factor);

TermUnit term_unit_of_power(TermUnit base, double exponent);

/* What gives a formula's values in the unit `wanted`. A plain number is in it already, and so is a
 * term whose constants are that very factor, as in `minutes: time_s / 60`. NaN if they are unlike.
 */
UnitFactor term_unit_factor_to(TermUnit unit, const char *wanted);

/* For a message. */
const char *term_unit_name(TermUnit unit);
