/* Variants compared within one run. */
#pragma once

#include "analyses/benchmarks/benchmarks.h"

#define BY_FILE "file"
#define BY_JOB "merged job"
#define BY_NAME "name"

/* Chooses what to compare, and fills the three tables of comparisons. */
void variants_compare(const Computation *computation, const Rows *benchmarks);

/* The same for the jobs of a merged report, whose results hold every job's benchmarks. */
void variants_compare_jobs(const Computation *computation);

/* Takes VariantValue rows with a variant and a case each. Variants that share cases form one
 * comparison, which gets a reference, speed-ups and their means. A NULL `scope` is named after that
 * reference. Returns whether there was any comparison. */
bool speedups_add(const Computation *computation, const Table *values, const char *scope);

/* Whether the text is named like a baseline: "base", "naive", "old.txt". */
bool is_named_like_reference(const char *text);

/* The benchmark's name without the dimensions `omitted` and `also_omitted`, which may be NULL. */
const char *benchmark_case(const Benchmark *benchmark, const char *omitted,
                           const char *also_omitted);
