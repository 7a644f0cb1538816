/* Numbers as text, independent of the locale. A missing number is NaN throughout the program. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* No measurement is this large; keeping below it, no sum or square can overflow. */
#define NUMBER_LIMIT 1e100

static inline bool has_value(double value) {
    return !isnan(value);
}

/* a / b, or missing when either is missing or b is 0. */
static inline double ratio(double a, double b) {
    return isfinite(a / b) ? a / b : NAN;
}

/* A sum that ignores missing terms. It is missing only if both arguments are. */
static inline double add_present(double sum, double term) {
    if (!has_value(sum))
        return term;
    return has_value(term) ? sum + term : sum;
}

/* The change from `before` to `after`, in percent of the former's size. */
static inline double percent_change(double before, double after) {
    return 100 * ratio(after - before, fabs(before));
}

static inline bool is_power_of_two(double value) {
    return value > 0 && exp2(round(log2(value))) == value;
}

/* -1, 0 or 1, for sorting in rising order. */
static inline int number_compare(double a, double b) {
    return (a > b) - (a < b);
}

/* For sorting from the largest down, with missing values last. */
static inline int number_compare_falling(double a, double b) {
    return has_value(a) && has_value(b) ? number_compare(b, a) : has_value(b) - has_value(a);
}

/* Hashes the double at `number`. GLib 2.74's g_double_hash takes only its whole part. */
unsigned number_hash(const void *number);

/* The whole of `text` as a plain decimal number with an optional exponent, else NaN. */
double number_parse(const char *text);

/* As number_parse, with the given decimal mark ('.' or ','), and with thousands separated by the
 * other mark, a space or an apostrophe. */
double number_parse_grouped(const char *text, char decimal_mark);

enum { NUMBER_TEXT_SIZE = 32 };

/* The shortest text that reads back as the same finite `value`. Returns `buffer`. */
char *number_write(double value, char buffer[NUMBER_TEXT_SIZE]);

/* The same, but it returns the end of the text. */
char *number_write_at(double value, char buffer[NUMBER_TEXT_SIZE]);

/* number_write, interned. */
const char *number_text(double value);

/* The same for a part of a TEXT_KEY: -0 is 0, and a missing number is NULL. */
static inline const char *number_key(double value) {
    return has_value(value) ? number_text(value + 0.0) : NULL;
}

/* Whether a person may have chosen the number: 250, 0.01 and 4096, but not 1873 or 0.4171. */
bool number_is_round(double number);
