#include "analyses/benchmarks/tables.h"

static const Column benchmark_columns[] = {
    KEY_TEXT(Benchmark, source, "File", .identifies = "file"),
    KEY_TEXT(Benchmark, suite, "Suite", .identifies = "suite",
             .help = "A package, a program or a test case"),
    KEY_TEXT(Benchmark, name, "Benchmark", .help = "With its parameters"),
    KEY_TEXT(Benchmark, metric, "Metric"),
    NOTE_TEXT(Benchmark, unit, "Unit"),
    NOTE_TEXT(Benchmark, better, "Better", .help = "lower or higher; empty if it is not gated"),
    COUNT(Benchmark, n, "Repeats"),
    MEASURE(Benchmark, value, "Value", .in_row_unit = true,
            .help = "The harness's median, else that of the samples, else the harness's mean"),
    MEASURE(Benchmark, ci_low, "Interval from",
            .help = "The value's 95% interval: from 6 or more samples, or the harness's own"),
    MEASURE(Benchmark, ci_high, "Interval to"),
    MEASURE(Benchmark, low, "Low",
            .help =
                "The samples' first quartile (the least of up to 4), or the harness's lower bound"),
    MEASURE(Benchmark, high, "High", .help = "The other end of that range"),
    MEASURE(Benchmark, cv_pct, "Variation", "%", .help = "Standard deviation over mean"),
    NOTE_TEXT(Benchmark, failure, "Failure", .help = "Why it failed; it then has no value"),
    NOTE_TEXT(Benchmark, result, "Result",
              .help = "Its name in comparisons, with the suite where that tells it apart"),
    NOTE_FLAG(Benchmark, main, "Main", .help = "The benchmark's main metric"),
    NOTE_TEXT(Benchmark, curve, "Curve", .help = "Its sweep: the name with N for the parameter"),
    NOTE_TEXT(Benchmark, parameter, "Parameter", .help = "What the name calls N"),
    MEASURE(Benchmark, x, "N", .help = "The parameter's value"),
    SAMPLES(Benchmark, samples, "Samples"),
    NOTE_TEXT(Benchmark, dimensions, "Dimensions", .help = "Such as system=Ours, threads=8"),
    {0},
};
const Schema benchmarks_schema = {"benchmarks",           "Benchmarks",
                                  "a benchmark's metric", sizeof(Benchmark),
                                  benchmark_columns,      "name metric value n cv_pct"};

static const Column file_columns[] = {
    KEY_TEXT(BenchmarkFile, source, "Path", .identifies = "file"),
    NOTE_TEXT(BenchmarkFile, label, "File", .identifies = "suite",
              .help = "The shortest name that tells it apart"),
    NOTE_TEXT(BenchmarkFile, harness, "Harness"),
    COUNT(BenchmarkFile, benchmarks, "Benchmarks"),
    COUNT(BenchmarkFile, failed, "Failed"),
    MEASURE(BenchmarkFile, cv_pct, "Typical variation", "%",
            .help = "The median of cv_pct over its main metrics"),
    NOTE_FLAG(BenchmarkFile, is_own_table, "Own table", .help = "It is not a harness's format"),
    {0},
};
const Schema benchmark_files_schema = {"benchmark_files", "Benchmark files", "a file of benchmarks",
                                       sizeof(BenchmarkFile), file_columns};

/* "case" is a keyword, so the field has another name. */
#define CASE_COLUMN(Row)                                                                           \
    {                                                                                              \
        "case", offsetof(Row, case_name), COLUMN_TEXT, ROLE_KEY, "Case",                           \
            .help = "The benchmark's name without the compared dimension"                          \
    }
#define SCOPE_COLUMN(Row)                                                                          \
    KEY_TEXT(Row, scope, "Scope", .help = "Tells a report's comparisons apart; often a file")
#define DIMENSION_COLUMN(Row)                                                                      \
    KEY_TEXT(Row, dimension, "Dimension",                                                          \
             .help = "Whose values are compared; or file, name or merged job")

static const Column variant_columns[] = {
    SCOPE_COLUMN(VariantValue),
    DIMENSION_COLUMN(VariantValue),
    KEY_TEXT(VariantValue, variant, "Variant"),
    NOTE_FLAG(VariantValue, is_reference, "Reference"),
    CASE_COLUMN(VariantValue),
    KEY_TEXT(VariantValue, metric, "Metric"),
    NOTE_TEXT(VariantValue, unit, "Unit"),
    NOTE_TEXT(VariantValue, better, "Better"),
    MEASURE(VariantValue, value, "Value", .in_row_unit = true),
    MEASURE(VariantValue, low, "Low", .help = "As in benchmarks"),
    MEASURE(VariantValue, high, "High"),
    NOTE_FLAG(VariantValue, best, "Best", .help = "No variant is better in this case"),
    NOTE_TEXT(VariantValue, failure, "Failure"),
    NOTE_TEXT(VariantValue, parameter, "Parameter", .help = "The dimension that is swept, if any"),
    NOTE_TEXT(VariantValue, panel, "Curve", .help = "The case without that dimension"),
    MEASURE(VariantValue, x, "N", .help = "The parameter's value"),
    NOTE_TEXT(VariantValue, source, "File", .identifies = "file"),
    NOTE_TEXT(VariantValue, case_label, "Label",
              .help = "What tells the case apart, where its name is a chain of settings"),
    {0},
};
const Schema benchmark_variants_schema = {"benchmark_variants", "Compared variants",
                                          "a variant's metric in one case", sizeof(VariantValue),
                                          variant_columns};

static const Column comparison_columns[] = {
    DIMENSION_COLUMN(CaseSpeedup),
    KEY_TEXT(CaseSpeedup, reference, "Reference"),
    KEY_TEXT(CaseSpeedup, candidate, "Candidate"),
    CASE_COLUMN(CaseSpeedup),
    KEY_TEXT(CaseSpeedup, metric, "Metric"),
    MEASURE(CaseSpeedup, reference_value, "Reference value", .in_row_unit = true),
    MEASURE(CaseSpeedup, value, "Value", .in_row_unit = true),
    MEASURE(CaseSpeedup, speedup, "Speed-up", "x", .better = BETTER_HIGHER,
            .help = "The ratio of the two values; above 1 the candidate is better"),
    MEASURE(CaseSpeedup, ci_low, "Interval from", "x",
            .help = "The speed-up's 95% interval, given four or more samples of each"),
    MEASURE(CaseSpeedup, ci_high, "Interval to", "x"),
    MEASURE(CaseSpeedup, p, "p", "p", .help = "Of the Mann-Whitney test; not adjusted"),
    NOTE_TEXT(CaseSpeedup, unit, "Unit"),
    SCOPE_COLUMN(CaseSpeedup),
    {0},
};
const Schema benchmark_comparison_schema = {"benchmark_comparison", "Speed-ups by case",
                                            "a case that a candidate and its reference both have",
                                            sizeof(CaseSpeedup), comparison_columns};

static const Column speedup_columns[] = {
    DIMENSION_COLUMN(MeanSpeedup),
    KEY_TEXT(MeanSpeedup, reference, "Reference"),
    KEY_TEXT(MeanSpeedup, candidate, "Candidate"),
    KEY_TEXT(MeanSpeedup, metric, "Metric"),
    COUNT(MeanSpeedup, cases, "Cases", .help = "Those with a speed-up"),
    MEASURE(MeanSpeedup, geomean, "Geometric mean", "x", .better = BETTER_HIGHER),
    MEASURE(MeanSpeedup, best, "Best", "x"),
    MEASURE(MeanSpeedup, worst, "Worst", "x"),
    COUNT(MeanSpeedup, worse_cases, "Worse in", .help = "Cases whose speed-up is below 1"),
    SCOPE_COLUMN(MeanSpeedup),
    {0},
};
const Schema benchmark_speedups_schema = {"benchmark_speedups", "Mean speed-ups",
                                          "a candidate's metric", sizeof(MeanSpeedup),
                                          speedup_columns};
