/* Sums by name that span several results, and so cannot be stored with one: over the targets that
 * are shown together, and between a build and its baseline. */
#pragma once

#include "analyses/build_cost/tables.h"

/* A BuildTotal for each name among `totals`, with its duration and share; the costliest first. */
Table *totals_by_name(const Rows *totals);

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
