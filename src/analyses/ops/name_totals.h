/* A profile's time by short op name, beside its baseline's. The baseline is known only when results
 * are shown, so these sums are not stored. */
#pragma once

#include "analyses/counterparts.h"
#include "analyses/ops/tables.h"
#include "table/rows.h"

typedef struct {
    const char *name;
    const char *whole; /* the costliest of its whole names */
    double variants;   /* how many of those there are */
    double count, total_us, share_pct;
    double baseline_count, baseline_us;
    double change_us;        /* a name that one run lacks takes no time there */
    double change_share_pct; /* of the change in the profile's total */
} NameTotal;

/* The change in a profile's total from its baseline's. */
typedef struct {
    double us, pct;
} TotalChange;

/* Missing if `baseline` is NULL. */
TotalChange total_change(const OpSummary *summary, const OpSummary *baseline);

/* A GArray of NameTotal from each run's op_groups, the costliest first. */
GArray *name_totals_new(const Rows *groups, const Rows *baseline_groups,
                        const Counterparts *counterparts, TotalChange change);

/* A copy, with the largest change in either direction first. */
GArray *name_totals_by_change(const GArray *names);

/* Replaces the names after the first `most` by their sum, which has no name. Returns how many it
 * replaced: none, if there is only one. */
size_t name_totals_fold(GArray *names, size_t most);
