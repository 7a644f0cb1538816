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
    const char *errors;         /* as in Measurement */
    const char *own_dimensions; /* without those that its path adds */
    double date;                /* of its run, if the file says */
    double form;                /* as in Measurement, but 0 for the fullest */
    double mean;
    const Samples *rounds; /* as in Metric */
    bool suite_counts, is_own_table;
    bool is_pooled;     /* its value is now a sample of another row */
    bool is_superseded; /* a later file has the same result, which is tracked instead */
} Benchmark;
extern const Schema benchmarks_schema;

typedef struct {
    const char *source, *label, *harness;
    double benchmarks, failed, cv_pct;
    double is_own_table;
} BenchmarkFile;
extern const Schema benchmark_files_schema;

/* One cell of a comparison. `scope` and `dimension` identify the comparison. */
typedef struct {
    const char *scope, *dimension, *variant;
    double is_reference;
    const char *case_name, *metric, *unit, *better;
    double value, low, high;
    double best;
    const char *failure;
    const char *parameter, *panel;
    double x;
    const char *source;
    const char *case_label;

    const Samples *samples; /* known only while computing */
} VariantValue;
extern const Schema benchmark_variants_schema;

typedef struct {
    const char *dimension, *reference, *candidate, *case_name, *metric;
    double reference_value, value, speedup, ci_low, ci_high, p;
    const char *unit, *scope;
} CaseSpeedup;
extern const Schema benchmark_comparison_schema;

typedef struct {
    const char *dimension, *reference, *candidate, *metric;
    double cases, geomean, best, worst, worse_cases;
    const char *scope;
} MeanSpeedup;
extern const Schema benchmark_speedups_schema;
