#include "base/arithmetic.h"

#include "base/text.h"

#include <math.h>

#define TOO_LARGE "the result is too large"
#define BY_ZERO "division by zero"
#define LARGEST_WHOLE ((Whole)(~(Magnitude)0 >> 1))

static Magnitude magnitude(Whole value) {
    return value < 0 ? -(Magnitude)value : (Magnitude)value;
}

/* The nearest double to a / b. Long division gives 55 bits, and any remainder sets the last of
 * them, so that the result is rounded only once. */
static double true_divide(Whole a, Whole b) {
    Magnitude divisor = magnitude(b);
    Magnitude quotient = magnitude(a) / divisor;
    Magnitude remainder = magnitude(a) % divisor;
    int exponent = 0;
    for (; a != 0 && quotient >> 54 == 0; exponent--) {
        remainder *= 2;
        quotient *= 2;
        if (remainder >= divisor) {
            remainder -= divisor;
            quotient++;
        }
    }
    double size = ldexp((double)(quotient | (remainder != 0)), exponent);
    return (a < 0) != (b < 0) ? -size : size;
}

static bool power_overflows(Whole base, Whole exponent, Whole *power) {
    for (*power = 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 && __builtin_mul_overflow(*power, base, power))
            return true;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base))
            return true;
    }
    return false;
}

/* Results stay within ±LARGEST_WHOLE, so that no later negation or division can overflow. */
static const char *apply_whole(Number *left, Operator operation, Whole b) {
    Whole a = left->whole, result = 0;
    bool overflows = false;
    if (operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT) {
        overflows = __builtin_add_overflow(a, operation == OPERATOR_ADD ? b : -b, &result);
    } else if (operation == OPERATOR_MULTIPLY) {
        overflows = __builtin_mul_overflow(a, b, &result);
    } else if (operation == OPERATOR_POWER) {
        overflows = power_overflows(a, b, &result);
    } else if (b == 0) {
        return BY_ZERO;
    } else if (operation == OPERATOR_DIVIDE) {
        *left = arithmetic_real(true_divide(a, b));
        return NULL;
    } else {
        Whole quotient = a / b, remainder = a % b;
        if (remainder != 0 && (a < 0) != (b < 0)) { /* C rounds towards zero, Python downwards */
            quotient--;
            remainder += b;
        }
        result = operation == OPERATOR_MODULO ? remainder : quotient;
    }
    if (overflows || result < -LARGEST_WHOLE)
        return TOO_LARGE;
    *left = arithmetic_whole(result);
    return NULL;
}

static double real_modulo(double a, double b) {
    double remainder = fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

/* Not floor(a / b): 1 // 0.1 is 9, because 0.1 is a little more than a tenth. */
static double real_floor_divide(double a, double b) {
    double remainder = fmod(a, b);
    double quotient = (a - remainder) / b - (remainder != 0 && (remainder < 0) != (b < 0));
    return floor(quotient) + (quotient - floor(quotient) > 0.5);
}

static double real_result(double a, Operator operation, double b) {
    switch (operation) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return a * b;
    case OPERATOR_DIVIDE:
        return a / b;
    case OPERATOR_FLOOR_DIVIDE:
        return real_floor_divide(a, b);
    case OPERATOR_MODULO:
        return real_modulo(a, b);
    case OPERATOR_POWER:
        break;
    }
    return pow(a, b);
}

const char *arithmetic_apply(Number *left, Operator operation, Number right) {
    bool is_power = operation == OPERATOR_POWER;
    if (left->is_whole && right.is_whole && !(is_power && right.whole < 0))
        return apply_whole(left, operation, right.whole);
    double a = left->real, b = right.real;
    bool divides = operation == OPERATOR_DIVIDE || operation == OPERATOR_FLOOR_DIVIDE ||
                   operation == OPERATOR_MODULO;
    if ((divides && b == 0) || (is_power && a == 0 && b < 0))
        return BY_ZERO;
    if (is_power && a < 0 && b != floor(b))
        return "a negative number has no real fractional power";
    *left = arithmetic_real(real_result(a, operation, b));
    return isfinite(left->real) ? NULL : TOO_LARGE;
}

static bool fits_whole(double real) {
    return fabs(real) < (double)LARGEST_WHOLE;
}

const char *arithmetic_call(Number *argument, const char *function) {
    double real = argument->real;
    if (text_equal(function, "log2")) {
        *argument = arithmetic_real(log2(real));
        return real > 0 ? NULL : "log2 needs a number above 0";
    }
    if (text_equal(function, "sqrt")) {
        *argument = arithmetic_real(sqrt(real));
        return real >= 0 ? NULL : "sqrt needs a number of at least 0";
    }
    if (argument->is_whole)
        return NULL;
    if (!fits_whole(real))
        return TOO_LARGE;
    *argument = arithmetic_whole((Whole)(text_equal(function, "ceil") ? ceil(real) : floor(real)));
    return NULL;
}

bool arithmetic_is_less(Number a, Number b) {
    if (a.real != b.real || (!a.is_whole && !b.is_whole))
        return a.real < b.real;
    /* Equal as floats, which a whole number may be only by rounding. */
    if (!fits_whole(a.real) && a.is_whole != b.is_whole)
        return a.is_whole == (a.real > 0);
    return (a.is_whole ? a.whole : (Whole)a.real) < (b.is_whole ? b.whole : (Whole)b.real);
}
