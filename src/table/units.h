/* What a unit, as people write it, measures. */
#pragma once

#include "table/schema.h"

typedef enum {
    UNIT_UNKNOWN,
    UNIT_TIME,  /* also per operation, token or the like */
    UNIT_RATE,  /* anything per time */
    UNIT_SIZE,  /* bytes */
    UNIT_COST,  /* cycles, instructions, allocations or energy */
    UNIT_OTHER, /* known, with no direction: %, W, MHz */
} UnitKind;

typedef struct {
    UnitKind kind;
    const char *symbol; /* its usual spelling: "GB/s" for "gb_per_s"; else as written */
    const char *base;   /* for a time or a rate, its base unit: "s", "B/s", "op/s" */
    /* The factor to `base`, as a fraction, since dividing by 1e9 is exact and 1e-9 is not. */
    double times, over;
} Unit;

Unit unit_parse(const char *written);

/* The bytes in a unit of size; NaN for any other unit. */
double unit_bytes(const char *written);

Better unit_better(Unit unit);

/* `amount` in the unit `to`; NaN when the two measure different things. */
double unit_convert(double amount, const char *from, const char *to);
