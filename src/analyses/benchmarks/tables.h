/* The results of the general benchmarks analysis. */
#pragma once

#include "table/table.h"

enum { FEWEST_FOR_QUARTILES = 5 }; /* with fewer samples, `low` and `high` are the extremes */

typedef struct {
    const char *source, *suite, *name, *metric, *unit, *better;
    double n, value, ci_low, ci_high, low, high, cv_pct;
    const char *failure;
    const char *result; /* its name in the metrics table */
    double main;
    const char *curve, *parameter;
    double x;
    const Samples *samples;
    const char *dimensions;

    /* Known only while computing. */
    const char *harness, *family;
    bool suite_counts;
} Benchmark;
extern const Schema benchmarks_schema;

typedef struct {
    const char *source, *label, *harness;
    double benchmarks, failed, cv_pct;
} BenchmarkFile;
extern const Schema benchmark_files_schema;
