/* What a unit, as people write it, measures. This is the program's one table of units. */
#pragma once

#include "table/schema.h"

typedef enum {
    UNIT_UNKNOWN,
    UNIT_TIME,  /* also per operation, token or the like */
    UNIT_RATE,  /* anything per time */
    UNIT_SIZE,  /* bytes, also per operation or the like */
    UNIT_COST,  /* cycles, instructions, allocations or energy */
    UNIT_YIELD, /* work per cycle or joule, or a rate per device or watt */
    UNIT_OTHER, /* known, with no direction: %, W, MHz */
} UnitKind;

/* The exponents of seconds, bytes and joules: a rate of bytes is {-1, 1, 0}. A count has none. */
typedef struct {
    int time, size, energy;
} UnitPowers;

typedef struct {
    UnitKind kind;
    Better better;
    const char *symbol; /* its usual spelling: "GB/s" for "gb/sec"; else as written */
    const char *per;    /* of a time, what it is counted for: "op" for "ns/op"; or NULL */
    const char *stored; /* what results in it are kept in: "s", "B/s", "op/s"; else `symbol` */
    const char *base;   /* the same for all units that convert to each other */
    UnitPowers powers;
    /* The factor to `base`, as a fraction, since dividing by 1e9 is exact and 1e-9 is not. */
    double times, over;
} Unit;

/* NULL and "" give no unit, whose texts are NULL. */
Unit unit_parse(const char *written);

static inline bool unit_powers_equal(UnitPowers a, UnitPowers b) {
    return a.time == b.time && a.size == b.size && a.energy == b.energy;
}

static inline UnitPowers unit_powers_over(UnitPowers a, UnitPowers b) {
    return (UnitPowers){a.time - b.time, a.size - b.size, a.energy - b.energy};
}

/* The symbol of the time, size, energy or power with these powers and this factor; or NULL. */
const char *unit_with_factor(UnitPowers powers, double factor);

/* A conversion. One of the two is 1, so that a whole factor costs one rounding. */
typedef struct {
    double times, over;
} UnitFactor;

#define SAME_UNIT ((UnitFactor){1, 1})

UnitFactor unit_factor_of(double times, double over);

/* NaN when either is NULL, or the two measure different things. "1/s" converts to any count per
 * time. */
UnitFactor unit_factor(const char *from, const char *to);

static inline double unit_apply(UnitFactor factor, double amount) {
    return amount * factor.times / factor.over;
}

static inline double unit_convert(double amount, const char *from, const char *to) {
    return unit_apply(unit_factor(from, to), amount);
}

/* How many of `to` make one `from`. */
static inline double unit_ratio(const char *from, const char *to) {
    return unit_convert(1, from, to);
}

/* The seconds in a unit of time, and the bytes in a unit of size; NaN for any other unit. */
double unit_seconds(const char *written);
double unit_bytes(const char *written);

/* The factor of a prefix that stands alone, as in "10k" or "4Mi"; NaN for any other text. */
double unit_prefix_factor(const char *prefix);

/* Whether a word names something of which fewer are better: errors, misses, retries. */
bool unit_counts_faults(const char *word);
