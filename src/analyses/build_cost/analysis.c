#include "analyses/build_cost/build_cost.h"

static const Option options[] = {
    {"exclude", OPTION_LIST, "Globs of operators to leave out", .example = "[moe_gather_v2]"},
    {"merge", OPTION_LIST, "Globs of operators whose variants count as one unit",
     .example = "[\"moe_token_*\"]"},
    {0},
};

static const Schema *const tables[] = {&build_summary_schema, &build_totals_schema,
                                       &build_cost_schema, NULL};

const Analysis build_cost_analysis = {
    .name = "build-cost",
    .title = "Build cost",
    .summary = "Show where a build's time goes",
    .method = "Each unit counts with its latest compile. Busy time is the time in which any step "
              "ran, and parallelism is the sum of the durations divided by it.",
    .options = {"build_cost", options},
    .tables = tables,
    .compute = build_cost_compute,
    .present = build_cost_present,
};
