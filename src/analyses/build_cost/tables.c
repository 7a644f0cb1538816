#include "analyses/build_cost/tables.h"

#include "base/intern.h"
#include "base/text.h"

#define WEIGHTED_HELP "The duration, shared among the steps that ran at the same time"
#define BOUND_HELP "No split finishes sooner: the even share, or the longest unit"
#define PART_HELP "The operator, the crate, or the output's directory"

static const Column summary_columns[] = {
    KEY_TEXT(BuildSummary, target, "Target", .identifies = "build"),
    COUNT(BuildSummary, steps, "Steps", .help = "Compiles or commands, failed ones included"),
    COUNT(BuildSummary, failed, "Failed", .help = "Ninja logs only the steps that succeed"),
    MEASURE(BuildSummary, sum_s, "Total", "s", BETTER_LOWER, "The sum of the durations"),
    MEASURE(BuildSummary, busy_s, "Busy", "s", BETTER_LOWER, "The time in which any step ran"),
    MEASURE(BuildSummary, parallelism, "Parallelism", "x", .help = "sum_s / busy_s"),
    COUNT(BuildSummary, lanes, "Peak jobs", .help = "The most steps that ran at once"),
    MEASURE(BuildSummary, serial_s, "Serial", "s", .help = "The time in which one step ran alone"),
    MEASURE(BuildSummary, paused_s, "Paused", "s", .help = "Long pauses, cut from the timeline"),
    COUNT(BuildSummary, units, "Units"),
    COUNT(BuildSummary, units_80, "Units for 80%", .help = "The fewest that make 80% of sum_s"),
    COUNT(BuildSummary, size_bytes, "Size", "B", BETTER_LOWER),
    NOTE_TEXT(BuildSummary, soc, "SoC", .help = "Only for kernel records"),
    COUNT(BuildSummary, rebuilt, "Rebuilt", .help = "Records replaced by a later one"),
    COUNT(BuildSummary, unbuilt, "Not built", .help = "Scripts without a record"),
    COUNT(BuildSummary, excluded, "Excluded", .help = "Compiles dropped by build_cost.exclude"),
    NOTE_TEXT(BuildSummary, build, "Build", .help = "Among several: last, largest or latest"),
    COUNT(BuildSummary, known_steps, "Steps in the log", .help = "Counting each once"),
    NOTE_FLAG(BuildSummary, incremental, "Incremental", .help = "It ran under half of known_steps"),
    NOTE_TEXT(BuildSummary, source, "Source", .identifies = "file",
              .help = "The log, or the records' first folder"),
    NOTE_TEXT(BuildSummary, tool, "Tool", .help = "CANN, ninja, cargo or clang"),
    NOTE_TEXT(BuildSummary, profile, "Profile", .help = "Of a cargo build"),
    MEASURE(BuildSummary, frontend_s, "Front end", "s", BETTER_LOWER, "Of clang's compiles"),
    MEASURE(BuildSummary, backend_s, "Back end", "s", BETTER_LOWER),
    MEASURE(BuildSummary, serial_pct, "Serial share", "%", .help = "serial_s / busy_s"),
    NOTE_TEXT(BuildSummary, top_weighted_unit, "Top weighted unit",
              .help = "The unit with the largest weighted time"),
    MEASURE(BuildSummary, top_weighted_pct, "Top weighted share", "%",
            .help = "Its weighted time / busy_s"),
    {0},
};
const Schema build_summary_schema = {"build_summary", "Builds",
                                     "a target: a SoC, or one tool's build", sizeof(BuildSummary),
                                     summary_columns};

static const Column cost_columns[] = {
    KEY_TEXT(BuildCost, target, "Target", .identifies = "build"),
    KEY_TEXT(BuildCost, unit, "Unit", .help = "OP,N-i, a step's first output, or a crate"),
    MEASURE(BuildCost, duration_s, "Duration", "s", BETTER_LOWER),
    COUNT(BuildCost, size_bytes, "Size", "B", BETTER_LOWER),
    MEASURE(BuildCost, weighted_s, "Weighted time", "s", BETTER_LOWER, WEIGHTED_HELP),
    NOTE_FLAG(BuildCost, failed, "Failed", .help = "One of its compiles left no binary"),
    NOTE_TEXT(BuildCost, part, "Part", .help = PART_HELP),
    NOTE_TEXT(BuildCost, file_type, "File type", .help = "For cargo, the kind of unit"),
    NOTE_INTEGER(BuildCost, group, "Group", .help = "Its worker, with build_cost.groups"),
    MEASURE(BuildCost, frontend_s, "Front end", "s", BETTER_LOWER,
            "From clang, or from cargo for a library"),
    MEASURE(BuildCost, backend_s, "Back end", "s", BETTER_LOWER,
            "Optimisation and code generation"),
    {0},
};
const Schema build_cost_schema = {
    "build_cost",      "Build cost by unit", "a unit that can be built alone",
    sizeof(BuildCost), cost_columns,         "target unit duration_s weighted_s size_bytes group"};

static const Column total_columns[] = {
    KEY_TEXT(BuildTotal, target, "Target", .identifies = "build"),
    KEY_TEXT(BuildTotal, by, "By", .help = "operator, directory, file type, crate or kind"),
    KEY_TEXT(BuildTotal, name, "Name"),
    COUNT(BuildTotal, units, "Units"),
    COUNT(BuildTotal, failed, "Failed", .help = "How many of its units"),
    MEASURE(BuildTotal, duration_s, "Duration", "s", BETTER_LOWER),
    MEASURE(BuildTotal, share_pct, "Share", "%", .help = "Of the target's sum_s"),
    MEASURE(BuildTotal, weighted_s, "Weighted time", "s", BETTER_LOWER, WEIGHTED_HELP),
    COUNT(BuildTotal, size_bytes, "Size", "B", BETTER_LOWER),
    {0},
};
const Schema build_totals_schema = {"build_totals", "Build cost totals",
                                    "an operator, crate, directory or file type of one target",
                                    sizeof(BuildTotal), total_columns};

static const Column group_columns[] = {
    KEY_TEXT(BuildGroup, target, "Target", .identifies = "build"),
    KEY_INTEGER(BuildGroup, group, "Group", .help = "From 1; build_cost lists its units"),
    COUNT(BuildGroup, units, "Units"),
    MEASURE(BuildGroup, duration_s, "Duration", "s", BETTER_LOWER),
    MEASURE(BuildGroup, lower_bound_s, "Lower bound", "s", .help = BOUND_HELP),
    MEASURE(BuildGroup, over_bound_pct, "Over the bound", "%"),
    NOTE_TEXT(BuildGroup, longest_unit, "Longest unit"),
    {0},
};
const Schema build_groups_schema = {"build_groups", "Build groups",
                                    "a group of units for one worker", sizeof(BuildGroup),
                                    group_columns};

static const Column scaling_columns[] = {
    KEY_TEXT(BuildScaling, target, "Target", .identifies = "build"),
    KEY_INTEGER(BuildScaling, workers, "Workers"),
    MEASURE(BuildScaling, finish_s, "Finishing time", "s", BETTER_LOWER, "Of the slowest group"),
    MEASURE(BuildScaling, lower_bound_s, "Lower bound", "s", .help = BOUND_HELP),
    NOTE_FLAG(BuildScaling, at_limit, "At the limit", .help = "Within 2% of the longest unit"),
    {0},
};
const Schema build_scaling_schema = {"build_scaling", "Build time by number of workers",
                                     "a target split over a number of workers",
                                     sizeof(BuildScaling), scaling_columns};

static const Column span_columns[] = {
    KEY_TEXT(BuildSpan, target, "Target", .identifies = "build"),
    KEY_TEXT(BuildSpan, unit, "Unit"),
    NOTE_TEXT(BuildSpan, part, "Part", .help = PART_HELP),
    NOTE_INTEGER(BuildSpan, lane, "Lane", .help = "From 1: the first that was free"),
    MEASURE(BuildSpan, start_s, "Start", "s", .help = "Since the first step, without long pauses"),
    MEASURE(BuildSpan, end_s, "End", "s"),
    NOTE_FLAG(BuildSpan, failed, "Failed"),
    {0},
};
const Schema build_timeline_schema = {"build_timeline", "Build timeline", "a step on its lane",
                                      sizeof(BuildSpan), span_columns};

static const Column load_columns[] = {
    KEY_TEXT(BuildLoad, target, "Target", .identifies = "build"),
    MEASURE(BuildLoad, time_s, "Time", "s", .help = "On the clock of build_timeline"),
    MEASURE(BuildLoad, running, "Steps running", .help = "The mean until the next row's time"),
    {0},
};
const Schema build_parallelism_schema = {"build_parallelism", "Build parallelism",
                                         "a period of a build", sizeof(BuildLoad), load_columns};

static const Column hotspot_columns[] = {
    KEY_TEXT(BuildHotspot, target, "Target", .identifies = "build"),
    KEY_TEXT(BuildHotspot, kind, "Kind", .help = "header or template"),
    KEY_TEXT(BuildHotspot, name, "Name",
             .help = "The end of a header's path; a template without its arguments"),
    MEASURE(BuildHotspot, duration_s, "Total", "s", BETTER_LOWER,
            "With whatever it includes or instantiates"),
    MEASURE(BuildHotspot, self_s, "Self", "s", BETTER_LOWER,
            "Without the others of its kind within it"),
    MEASURE(BuildHotspot, share_pct, "Share", "%", .help = "Of the target's sum_s; shares overlap"),
    COUNT(BuildHotspot, count, "Count", .help = "Times parsed or instantiated"),
    COUNT(BuildHotspot, units, "Units", .help = "The translation units that have it"),
    {0},
};
const Schema build_hotspots_schema = {"build_hotspots", "Headers and templates",
                                      "a header or template, over all of clang's compiles",
                                      sizeof(BuildHotspot), hotspot_columns};

const BuildTerms *build_terms(const BuildSummary *summary) {
    static const BuildTerms kernels = {.tool = TOOL_CANN,
                                       .title = "Kernels",
                                       .step = "compile",
                                       .steps = "compiles",
                                       .part = BY_OPERATOR,
                                       .parts = "operators"};
    static const BuildTerms ninja = {.tool = TOOL_NINJA,
                                     .title = "Ninja",
                                     .step = "step",
                                     .steps = "steps",
                                     .part = BY_DIRECTORY,
                                     .parts = "directories",
                                     .type = BY_FILE_TYPE,
                                     .types = "file types"};
    static const BuildTerms cargo = {.tool = TOOL_CARGO,
                                     .title = "Cargo",
                                     .step = "unit",
                                     .steps = "units",
                                     .part = BY_CRATE,
                                     .parts = "crates",
                                     .type = BY_KIND,
                                     .types = "kinds"};
    static const BuildTerms clang = {.tool = TOOL_CLANG,
                                     .title = "Clang",
                                     .step = "compile",
                                     .steps = "compiles",
                                     .part = BY_DIRECTORY,
                                     .parts = "directories"};
    if (summary->soc)
        return &kernels;
    if (text_equal(summary->tool, TOOL_CARGO))
        return &cargo;
    return text_equal(summary->tool, TOOL_CLANG) ? &clang : &ninja;
}

const char *build_tracked_name(const BuildSummary *summary) {
    const char *tool = build_terms(summary)->tool;
    if (summary->soc)
        return intern_printf("all kernels, %s", summary->soc);
    if (summary->profile)
        return intern_printf("%s build, %s", tool, summary->profile);
    return intern_printf("%s build", tool);
}
