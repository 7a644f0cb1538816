/* Sorts benchmarks into experiments, and pools the files that are repeats. */
#pragma once

#include "analyses/benchmarks/benchmarks.h"
#include "experiment/experiment.h"

/* An Experiment for each set of like files, the largest first: those of one harness, or own tables
 * with the same dimensions. They point into the table `benchmarks`, whose rows gain the dimensions
 * that their paths add. Of rows that are repeats, all but the first are marked `is_pooled`. */
GPtrArray *benchmarks_infer_experiments(const Computation *computation);

Benchmark *experiment_benchmark(const Experiment *experiment, size_t row);
