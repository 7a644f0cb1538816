/* How the durations of a build differ from its baseline's, name by name. */
#pragma once

#include "table/rows.h"

/* A time is missing on the side that lacks the name. */
typedef struct {
    const char *name;
    double before_s, now_s;
    double change_s, change_pct;
} Difference;

/* A Difference for each value of the text column `key`, from `duration_s`; the largest first. */
GArray *differences_new(const Rows *before, const Rows *now, const char *key);

/* The sum of those from `first` on. */
Difference differences_sum(const GArray *differences, size_t first, const char *name);
