/* Python's arithmetic: integers are exact, `/` gives a float, `//` and `%` round downwards.
 * Where Python's integers would grow past 127 bits, or its floats turn infinite, these fail. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __SIZEOF_INT128__
typedef __int128 Whole;
typedef unsigned __int128 Magnitude;
#else
typedef int64_t Whole;
typedef uint64_t Magnitude;
#endif

typedef struct {
    bool is_whole;
    Whole whole;
    double real; /* always set: the nearest float to a whole number */
} Number;

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_FLOOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_POWER,
} Operator;

static inline Number arithmetic_whole(Whole whole) {
    return (Number){.is_whole = true, .whole = whole, .real = (double)whole};
}

static inline Number arithmetic_real(double real) {
    return (Number){.real = real};
}

/* These replace their first argument by the result, and return what is wrong or NULL. */
const char *arithmetic_apply(Number *left, Operator operation, Number right);
/* `function` is log2, sqrt, ceil or floor. */
const char *arithmetic_call(Number *argument, const char *function);

bool arithmetic_is_less(Number a, Number b);
