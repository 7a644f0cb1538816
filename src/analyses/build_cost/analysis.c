#include "analyses/build_cost/build_cost.h"

static const Option options[] = {
    {"exclude", OPTION_LIST, "Globs of operators to leave out; they match with or without _apt",
     .example = "[moe_gather_v2]"},
    {"merge", OPTION_LIST, "Globs of operators whose variants count as one unit, OP,1-0",
     .example = "[\"moe_token_*\"]"},
    {"groups", OPTION_INTEGER, "Split each SoC's units evenly over this many CI workers",
     .least = 1, .most = MOST_WORKERS, .example = "4"},
    {"build", OPTION_CHOICE,
     "What to report of a ninja log, clang's traces or cargo's timings: the last build, the one "
     "with most steps, or every step's latest time",
     "last", "last|largest|latest"},
    {0},
};

static const Schema *const tables[] = {
    &build_summary_schema,     &build_totals_schema,   &build_cost_schema,
    &build_groups_schema,      &build_scaling_schema,  &build_timeline_schema,
    &build_parallelism_schema, &build_hotspots_schema, NULL};

static void compute(const Computation *computation) {
    build_cost_add_kernels(computation);
    build_cost_add_ninja_logs(computation);
    build_cost_add_cargo_builds(computation);
    build_cost_add_clang_traces(computation);
}

static const MetricWords metric_words[] = {{"sum_s", "total build time"},
                                           {"frontend_s", "front-end time"},
                                           {"backend_s", "back-end time"},
                                           {0}};

const Analysis build_cost_analysis = {
    .name = "build-cost",
    .title = "Build cost",
    .summary = "Show where a build's time goes, and split it over CI workers",
    .method =
        "Busy time is the time in which any step ran, and parallelism is the sum of the "
        "durations divided by it. A step's weighted time is its duration shared among the "
        "steps that ran at the same time. The logs name no workers, so the timeline puts each "
        "step on the first free lane. A rebuilt kernel counts with its latest compile.",
    .options = {"build_cost", options},
    .tables = tables,
    .metric_words = metric_words,
    .compute = compute,
    .derive_costs = build_cost_derive_costs,
    .present = build_cost_present,
};
