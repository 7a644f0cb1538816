/* Numbers for people. Every writer shows these strings, so outputs cannot disagree.
 *
 * A unit is plain text. "s", "ms", "us", "ns" and "B" are rescaled to suit the value, as are
 * "op/s" and "B/s"; "%" and "x" (a ratio) join the number; any other follows it as written.
 * A column whose unit is "p" holds p-values. Results are interned, and a missing value is a dash.
 */
#pragma once

#include "table/units.h"

#define MISSING_TEXT "–"

/* Three significant digits, or every whole digit with commas: 0.0123, 85.9, 6,910. */
const char *format_number(double value);
const char *format_fixed(double value, int decimals);
const char *format_integer(double value);

/* "1 op", "26 ops". */
const char *format_count(double count, const char *one, const char *many);

/* A name in at most `most` characters; a dash for NULL. */
const char *format_name(const char *name, long most);

/* "+18.0%", "−9.2%". */
const char *format_change(double percent);

/* "0.0015", "< 0.0001". */
const char *format_p(double p);

typedef struct {
    const char *number, *unit;
    double size; /* of `unit`, in the unit that was asked for */
} Quantity;

/* The number and the unit that suits it, apart; `unit` is "" when there is none. */
Quantity quantity_of(double value, const char *unit);

/* "11.6 ms", "16 MiB", "1.27×", "59.4%", "331 GB/s". */
const char *format_quantity(double value, const char *unit);

/* As format_quantity, without trailing zeros: for round values such as ticks and settings. */
const char *format_round(double value, const char *unit);

/* Joins a formatted number and a printed unit. */
const char *format_with_symbol(const char *number, const char *symbol);

/* The unit as printed: "µs" for "us". */
const char *unit_symbol(const char *unit);

typedef struct {
    double size;
    const char *symbol;
    double from; /* the least value shown in this unit, when that is not `size` */
} UnitScale;

/* The units among which quantity_of chooses, the largest first, up to one without a symbol. Times
 * are sized in seconds. NULL for a unit that is not rescaled. */
const UnitScale *unit_scales(const char *unit);

/* Whether format_quantity rescales the unit, so that each value must carry its own. */
bool unit_is_rescaled(const char *unit);

/* The amount that a formatted cell starts with, in seconds, bytes or ones, by which cells sort:
 * "55.7 k" is 55,700 and "900 µs" is 0.0009. Missing when it does not start with a number. */
double formatted_value(const char *text);

/* A column's header with its unit, and a cell as it reads under that header. */
const char *format_header(const Column *column);
const char *format_cell(const void *row, const Column *column);
