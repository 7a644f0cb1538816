/* What the gate concluded about each benchmark, so that the changed ones are shown first. */
#pragma once

#include "analyses/benchmarks/benchmarks.h"

typedef struct Verdicts Verdicts;

Verdicts *verdicts_new(const Presentation *presentation);
void verdicts_free(Verdicts *verdicts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdicts, verdicts_free)

/* The change of this very metric; or NULL, as for a NULL `benchmark`. */
const Change *verdict_on(const Verdicts *verdicts, const Benchmark *benchmark);

/* The weightiest change that stands out among all of the benchmark's metrics; or NULL. */
const Change *verdict_standing_out(const Verdicts *verdicts, const Benchmark *benchmark);

/* Those of `benchmarks` that have one, the weightiest first. */
Rows *verdicts_changed(const Verdicts *verdicts, const Rows *benchmarks);

/* Moves those to the front of `benchmarks`, and returns how many they are. */
size_t verdicts_put_first(const Verdicts *verdicts, Rows *benchmarks);
