#include "analyses/build_cost/tables.h"

static const Column cost_columns[] = {
    KEY_TEXT(BuildCost, target, "Target"),
    KEY_TEXT(BuildCost, unit, "Unit"),
    NOTE_TEXT(BuildCost, group, "Operator"),
    MEASURE(BuildCost, duration_s, "Duration", "s", BETTER_LOWER),
    COUNT(BuildCost, size_bytes, "Size", "B", BETTER_LOWER),
    {0},
};
const Schema build_cost_schema = {
    "build_cost",      "Build cost by unit", "a unit that can be built alone",
    sizeof(BuildCost), cost_columns,         "target unit duration_s size_bytes"};

static const Column total_columns[] = {
    KEY_TEXT(BuildTotal, target, "Target"),
    KEY_TEXT(BuildTotal, group, "Operator"),
    COUNT(BuildTotal, units, "Units"),
    MEASURE(BuildTotal, duration_s, "Duration", "s", BETTER_LOWER),
    MEASURE(BuildTotal, share_pct, "Share", "%"),
    COUNT(BuildTotal, size_bytes, "Size", "B", BETTER_LOWER),
    {0},
};
const Schema build_totals_schema = {"build_totals", "Build cost by operator",
                                    "an operator of one target", sizeof(BuildTotal), total_columns};

static const Column summary_columns[] = {
    KEY_TEXT(BuildSummary, target, "Target"),
    COUNT(BuildSummary, steps, "Steps"),
    COUNT(BuildSummary, failed, "Failed"),
    MEASURE(BuildSummary, sum_s, "Total", "s", BETTER_LOWER, "The sum of the durations"),
    MEASURE(BuildSummary, busy_s, "Busy", "s", BETTER_LOWER, "The time in which any step ran"),
    MEASURE(BuildSummary, parallelism, "Parallelism", "x", .help = "sum_s / busy_s"),
    {0},
};
const Schema build_summary_schema = {"build_summary", "Builds", "a target: a SoC, or a ninja log",
                                     sizeof(BuildSummary), summary_columns};
