#include "analyses/profile/profile.h"

#define UNIT_HELP "Such as s, B, samples or instructions"

static const Column total_columns[] = {
    KEY_TEXT(ProfileTotal, source, "File", .identifies = "file"),
    NOTE_TEXT(ProfileTotal, name, "Profile", .identifies = "profile",
              .help = "The file's name, without process ids and times"),
    KEY_TEXT(ProfileTotal, event, "Event"),
    MEASURE(ProfileTotal, total, "Total", NULL, BETTER_LOWER, .in_row_unit = true),
    NOTE_TEXT(ProfileTotal, unit, "Unit", .help = UNIT_HELP),
    COUNT(ProfileTotal, samples, "Samples", .help = "Empty when the costs were counted"),
    COUNT(ProfileTotal, functions, "Functions"),
    MEASURE(ProfileTotal, unknown_pct, "Without a name", "%",
            .help = "The self cost of code that has no symbols"),
    NOTE_FLAG(ProfileTotal, tracked, "Tracked", .help = "The total is a tracked result"),
    NOTE_FLAG(ProfileTotal, apportioned, "Apportioned",
              .help = "The stacks are estimated from pairs of caller and callee"),
    NOTE_TEXT(ProfileTotal, tool, "Tool"),
    {0},
};
const Schema profile_totals_schema = {"profile_totals", "Profiles", "an event of one profile",
                                      sizeof(ProfileTotal), total_columns};

static const Column function_columns[] = {
    KEY_TEXT(ProfileFunction, source, "File", .identifies = "file"),
    KEY_TEXT(ProfileFunction, event, "Event"),
    KEY_TEXT(ProfileFunction, function, "Function"),
    MEASURE(ProfileFunction, self, "Self", NULL, BETTER_LOWER, "Without what it calls",
            .in_row_unit = true),
    MEASURE(ProfileFunction, total, "Total", NULL, BETTER_LOWER,
            "With what it calls; a recursive call counts once", .in_row_unit = true),
    NOTE_TEXT(ProfileFunction, unit, "Unit", .help = UNIT_HELP),
    MEASURE(ProfileFunction, self_pct, "Self share", "%"),
    MEASURE(ProfileFunction, total_pct, "Total share", "%"),
    COUNT(ProfileFunction, calls, "Calls", .help = "Where the profiler counts them"),
    NOTE_TEXT(ProfileFunction, line, "Costliest line", .identifies = "line",
              .help = "Where the profile has lines"),
    MEASURE(ProfileFunction, line_pct, "Line's share", "%", .help = "Of the function's self cost"),
    {0},
};
const Schema profile_functions_schema = {"profile_functions", "Functions",
                                         "a function of one profile and event",
                                         sizeof(ProfileFunction), function_columns};

static const Schema *const tables[] = {&profile_totals_schema, &profile_functions_schema, NULL};

static const MetricWords metric_words[] = {
    {"Ir", "instruction count"},
    {"cpu", "CPU time"},
    {"cpu-clock", "CPU time"},
    {"task-clock", "CPU time"},
    {"cpu-clock:u", "user CPU time"},
    {"inuse_space", "memory in use"},
    {"alloc_space", "allocated memory"},
    {"samples", "sample count"},
    {0},
};

static const Option options[] = {
    {"rows", OPTION_INTEGER, "The most functions in each table; the CSV has all", "10", .least = 1},
    {"graphs", OPTION_INTEGER, "The most profiles and events that are shown in detail", "4",
     .least = 1},
    {0},
};

const Analysis profile_analysis = {
    .name = "profile",
    .title = "Profiles",
    .summary = "Show which functions a profile's time, instructions or memory go to",
    .method = "A function's self cost is that of the stacks that end in it, and its total that of "
              "the stacks that hold it, each counted once. Threads add up, and events stay apart. "
              "The hottest path follows the costliest call for as long as that outweighs the "
              "caller's own cost and a quarter of the path's first frame. In a flame graph, a "
              "function that calls itself is one frame.",
    .options = {"profile", options},
    .tables = tables,
    .metric_words = metric_words,
    .compute = profile_compute,
    .present = profile_present,
};
