#include "analyses/benchmarks/comparison_view.h"
#include "analyses/benchmarks/variants.h"

static const Option options[] = {
    {"exclude", OPTION_LIST, "Globs of benchmark names to leave out",
     .example = "[\"BM_Warmup*\"]"},
    {"lower", OPTION_LIST, "Globs of metrics for which lower is better, so that they are gated",
     .example = "[CYCLES, user_time]"},
    {"higher", OPTION_LIST, "Globs of metrics for which higher is better", .example = "[hit_rate]"},
    {"suite_in_name", OPTION_CHOICE,
     "When a result's name includes its suite: only where two suites have that name, or always",
     "needed", "needed|always"},
    {"compare", OPTION_TEXT,
     "The dimension whose values are compared; or file, name or none. Unset, the obvious one",
     .example = "system"},
    {"reference", OPTION_TEXT,
     "A glob for the value that the others are measured against. Unset, one named like a "
     "baseline, else the first",
     .example = "\"Base*\""},
    {"sweep", OPTION_TEXT, "The dimension along which curves run. Unset, the obvious one",
     .example = "threads"},
    {"metric", OPTION_TEXT, "The metric that leads the findings. Unset, a time or a rate",
     .example = "p99"},
    {"repeats", OPTION_LIST, "Dimensions that only count repeats, whose results are pooled",
     .example = "[round]"},
    {"rows", OPTION_INTEGER, "The most benchmarks in each file's table; the CSV has all",
     G_STRINGIFY(USUAL_ROWS), .least = 1, .most = 500},
    {"files", OPTION_INTEGER, "The most files that are shown in detail", G_STRINGIFY(USUAL_FILES),
     .least = 1, .most = 40},
    {0},
};

static const Schema *const tables[] = {&benchmarks_schema,         &benchmark_files_schema,
                                       &benchmark_variants_schema, &benchmark_comparison_schema,
                                       &benchmark_speedups_schema, NULL};

static const MetricWords metric_words[] = {{"cpu_time", "CPU time"}, {0}};

const Analysis benchmarks_analysis = {
    .name = "benchmarks",
    .title = "Benchmarks",
    .summary = "Show the results of benchmark harnesses, and of your own tables and logs, and "
               "compare variants",
    .method =
        "A benchmark's value is the harness's median, else the median of its samples, else "
        "the harness's mean. Variation is the standard deviation of the repeats over their "
        "mean. Benchmarks that differ in one number form a curve. A speed-up is a ratio of two "
        "values; its 95% interval is Price and Bonett's for a ratio of medians, and p is from the "
        "Mann-Whitney test. A benchmark that failed has no "
        "value, and a metric of unknown direction is shown but not compared.",
    .options = {"benchmarks", options},
    .tables = tables,
    .metric_words = metric_words,
    .compute = benchmarks_compute,
    .present = benchmarks_present,
    .compute_jobs = variants_compare_jobs,
    .present_jobs = comparisons_present_jobs,
};
