/* The steps of the computation, which hand each other the series that were measured. */
#pragma once

#include "analyses/collectives/collectives.h"
#include "analyses/collectives/setup.h"

typedef struct {
    CollectiveSeries summary;
    GPtrArray *sizes; /* for each row of `curve`, the Rows of CollectivePoint behind it */
    Table *curve;     /* CollectiveCurve, by rising size */
    const char *folder;
    bool gave_wrong_values, is_below_threshold;
    bool is_reference, is_candidate;
} Measured;

typedef struct {
    Measured *reference, *candidate;
} Pair;

/* The series of the points, as an array that owns its Measured. */
GPtrArray *measure_series(const Computation *computation, const Rows *points);

/* Whether collectives.placement lets the point count. */
bool placement_counts(const Settings *settings, const CollectivePoint *point);

/* Pairs each series with its references, and sets their roles. The result is a GArray of Pair. */
GArray *pair_with_references(const Computation *computation, const GPtrArray *measured);

void compare_pair(const Computation *computation, Pair pair);
void group_series(const Computation *computation, const GPtrArray *measured, const GArray *pairs);
void add_scaling(Dataset *results);
void track_series(const Computation *computation, const Measured *series);

/* A size without rounding, for names and messages: "16 MiB", "3000000 B". */
const char *exact_size(double bytes);
