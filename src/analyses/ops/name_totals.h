/* A profile's time by short op name. */
#pragma once

#include "analyses/ops/tables.h"
#include "table/rows.h"

typedef struct {
    const char *name;
    const char *whole; /* the costliest of its whole names */
    double variants;   /* how many of those there are */
    double count, total_us, share_pct;
} NameTotal;

/* A GArray of NameTotal from op_groups, the costliest first. */
GArray *name_totals_new(const Rows *groups);

/* Replaces the names after the first `most` by their sum, which has no name. Returns how many it
 * replaced: none, if there is only one. */
size_t name_totals_fold(GArray *names, size_t most);
