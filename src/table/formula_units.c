#include "table/formula_units.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

static const UnitPowers no_powers = {0};

TermUnit term_unit_of(const char *symbol) {
    Unit unit = unit_parse(symbol);
    return (TermUnit){.is_known = symbol != NULL,
                      .powers = unit.powers,
                      .times = unit.times,
                      .over = unit.over,
                      .symbol = symbol,
                      .constant = NAN,
                      .scaled_by = 1};
}

UnitFactor term_unit_factor(TermUnit from, TermUnit to) {
    if (!from.is_known || !to.is_known)
        return SAME_UNIT;
    if (!unit_powers_equal(from.powers, to.powers))
        return (UnitFactor){NAN, 1};
    return unit_factor_of(from.times * to.over, from.over * to.times);
}

static bool is_power_of(double value, double base) {
    double exponent = round(log(value) / log(base));
    return exponent != 0 && fabs(value / pow(base, exponent) - 1) < 1e-12;
}

static bool is_conversion(double constant) {
    return constant > 0 && (is_power_of(constant, 1000) || is_power_of(constant, 1024));
}

/* In a product, a percentage or a ratio is a plain number. */
static bool has_factor_unit(TermUnit unit) {
    return unit.is_known && !text_is_one_of(unit.symbol, "%|x|X|×|p");
}

static const char *quotient_symbol(TermUnit above, TermUnit below) {
    const char *upper = has_factor_unit(above) ? above.symbol : "1";
    if (!upper || !below.symbol || strchr(upper, '/') || strchr(below.symbol, '/'))
        return NULL;
    return intern_printf("%s/%s", upper, below.symbol);
}

static TermUnit inverse_of(TermUnit unit) {
    TermUnit inverse = unit;
    inverse.powers = unit_powers_over(no_powers, unit.powers);
    inverse.times = unit.over;
    inverse.over = unit.times;
    return inverse;
}

/* Both have a unit, or `left` is a plain number over `right`. */
static TermUnit combine(TermUnit left, bool divides, TermUnit right) {
    TermUnit unit = has_factor_unit(left) ? left : term_unit_of(NULL);
    TermUnit divisor = divides ? right : inverse_of(right);
    unit.is_known = true;
    unit.powers = unit_powers_over(unit.powers, divisor.powers);
    unit.times *= divisor.over;
    unit.over *= divisor.times;
    unit.symbol = divides ? quotient_symbol(left, right) : NULL;
    if (!unit.symbol)
        unit.symbol = unit_with_factor(unit.powers, unit.times / unit.over);
    unit.is_known = unit.symbol || !unit_powers_equal(unit.powers, no_powers);
    return unit;
}

TermUnit term_unit_of_product(TermUnit left, TermKind kind, TermUnit right,
                              UnitFactor *right_factor) {
    bool divides = kind != TERM_MULTIPLY;
    TermUnit unit = term_unit_of(NULL);
    *right_factor = SAME_UNIT;
    if (left.is_converted || right.is_converted || is_conversion(left.constant) ||
        is_conversion(right.constant)) {
        unit.is_converted = true;
    } else if (!has_factor_unit(right)) {
        unit = has_factor_unit(left) ? left : unit;
    } else if (!has_factor_unit(left) && !divides) {
        unit = right;
    } else if (divides && has_factor_unit(left) && unit_powers_equal(left.powers, right.powers)) {
        *right_factor = term_unit_factor(right, left);
    } else {
        unit = combine(left, divides, right);
    }
    double left_scale = has_value(left.constant) ? left.constant : left.scaled_by;
    double right_scale = has_value(right.constant) ? right.constant : right.scaled_by;
    unit.scaled_by = divides ? left_scale / right_scale : left_scale * right_scale;
    unit.constant = NAN;
    return unit;
}

TermUnit term_unit_of_power(TermUnit base, double exponent) {
    enum { LARGEST_POWER = 8 };
    TermUnit unit = term_unit_of(NULL);
    unit.is_converted = base.is_converted;
    double time = base.powers.time * exponent, size = base.powers.size * exponent;
    double energy = base.powers.energy * exponent;
    bool is_whole = time == floor(time) && size == floor(size) && energy == floor(energy);
    if (!has_factor_unit(base) || !is_whole ||
        !(fabs(time) + fabs(size) + fabs(energy) <= LARGEST_POWER))
        return unit;
    unit.powers = (UnitPowers){(int)time, (int)size, (int)energy};
    unit.is_known = !unit_powers_equal(unit.powers, no_powers);
    unit.times = pow(base.times, exponent);
    unit.over = pow(base.over, exponent);
    unit.symbol = unit_with_factor(unit.powers, unit.times / unit.over);
    return unit;
}

static bool is_in_bits(const char *symbol) {
    return strstr(unit_parse(symbol).symbol, "bit") || strstr(unit_parse(symbol).symbol, "b/");
}

UnitFactor term_unit_factor_to(TermUnit unit, const char *wanted) {
    UnitFactor factor = term_unit_factor(unit, term_unit_of(wanted));
    if (unit.is_known && unit.powers.size == 1 && unit.scaled_by == 8 && is_in_bits(wanted))
        return unit_factor_of(factor.times, factor.over * 8); /* the bytes are bits already */
    bool is_done_by_hand = fabs(unit_apply(factor, 1) / unit.scaled_by - 1) < 1e-12;
    return is_done_by_hand ? SAME_UNIT : factor;
}

const char *term_unit_name(TermUnit unit) {
    return unit.symbol ? unit.symbol : "a product of units";
}
