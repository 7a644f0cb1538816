/* Variants compared within one run. */
#pragma once

#include "analyses/benchmarks/experiments.h"

#define BY_JOB "merged job"

/* Fills the three tables of comparisons, for the variants of each Experiment. */
void variants_compare(const Computation *computation, const Rows *benchmarks,
                      const GPtrArray *experiments);

/* The same for the jobs of a merged report, whose results hold every job's benchmarks. */
void variants_compare_jobs(const Computation *computation);

/* Adds a row for the benchmark, still without its case, to a table of VariantValue. */
VariantValue *variant_value_add(Table *values, const Benchmark *benchmark, const char *dimension,
                                const char *variant);

/* "prefix: label"; either may be NULL. */
const char *label_with_prefix(const char *prefix, const char *label);

/* Takes VariantValue rows with a variant and a case each. Variants that share cases form one
 * comparison, which gets a reference, speed-ups and their means. A NULL `scope` is named after that
 * reference. Returns whether there was any comparison. */
bool speedups_add(const Computation *computation, const Table *values, const char *scope);
