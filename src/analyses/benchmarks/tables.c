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
    {0},
};
const Schema benchmark_files_schema = {"benchmark_files", "Benchmark files", "a file of benchmarks",
                                       sizeof(BenchmarkFile), file_columns};
