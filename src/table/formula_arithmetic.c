#include "table/formula_arithmetic.h"

#include "base/number.h"

static double modulo(double a, double b) {
    double remainder = fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

/* Not floor(a / b): 1 // 0.1 is 9, because 0.1 is a little more than a tenth. */
static double floor_divide(double a, double b) {
    double remainder = fmod(a, b);
    double quotient = (a - remainder) / b - (remainder != 0 && (remainder < 0) != (b < 0));
    return floor(quotient) + (quotient - floor(quotient) > 0.5);
}

static double result_of(TermKind kind, double a, double b) {
    switch (kind) {
    case TERM_NEGATE:
        return -a;
    case TERM_ADD:
        return a + b;
    case TERM_SUBTRACT:
        return a - b;
    case TERM_MULTIPLY:
        return a * b;
    case TERM_DIVIDE:
        return a / b;
    case TERM_FLOOR_DIVIDE:
        return floor_divide(a, b);
    case TERM_MODULO:
        return fabs(a) <= 0x1p53 ? modulo(a, b) : NAN;
    case TERM_POWER:
        return pow(a, b);
    case TERM_MIN:
        return fmin(a, b);
    case TERM_MAX:
        return fmax(a, b);
    case TERM_ABS:
        return fabs(a);
    case TERM_CEIL:
        return ceil(a);
    case TERM_FLOOR:
        return floor(a);
    case TERM_SQRT:
        return sqrt(a);
    case TERM_LOG:
        return log(a);
    case TERM_LOG2:
        return log2(a);
    case TERM_EXP:
        return exp(a);
    default:
        g_return_val_if_reached(NAN);
    }
}

static const char *problem_of(TermKind kind, double a, double b) {
    bool divides = kind == TERM_DIVIDE || kind == TERM_FLOOR_DIVIDE || kind == TERM_MODULO;
    if ((divides && b == 0) || (kind == TERM_POWER && a == 0))
        return "division by zero";
    if (kind == TERM_POWER && a < 0 && b != floor(b))
        return "a negative number has no real fractional power";
    if (kind == TERM_MODULO)
        return "the number is too large for an exact remainder";
    if (kind == TERM_SQRT)
        return "sqrt needs a number of at least 0";
    if (kind == TERM_LOG2)
        return "log2 needs a number above 0";
    return kind == TERM_LOG ? "log needs a number above 0" : "the result is too large";
}

double formula_arithmetic(TermKind kind, double a, double b, const char **problem) {
    if (!has_value(a) || !has_value(b))
        return NAN;
    double result = result_of(kind, a, b);
    if (isfinite(result))
        return result;
    *problem = problem_of(kind, a, b);
    return NAN;
}
