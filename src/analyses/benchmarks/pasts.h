/* What a baseline or a history says of each benchmark, so that the changed ones are shown first. */
#pragma once

#include "analyses/benchmarks/benchmarks.h"

/* Any of these may be NULL. */
typedef struct {
    const Benchmark *before;          /* the baseline's, if it has a value */
    const Change *change;             /* of this very metric */
    const JudgedResult *standing_out; /* the weightiest such change among all its metrics */
} BenchmarkPast;

/* From each Benchmark of the results that has a past, to that. */
GHashTable *benchmark_pasts(const Presentation *presentation);

/* `benchmark` may be NULL. */
BenchmarkPast past_of(GHashTable *pasts, const Benchmark *benchmark);

/* Whether the baseline has a value for any of `benchmarks`. */
bool pasts_have_baseline(GHashTable *pasts, const Rows *benchmarks);

/* Moves those with a change that stands out to the front, the weightiest first, and counts them. */
size_t pasts_put_changed_first(GHashTable *pasts, Rows *benchmarks);
