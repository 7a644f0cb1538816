#include "analyses/roofline/roofline.h"

static const Option options[] = {
    {"flops", OPTION_MAP,
     "Flops per iteration for each VARIANT or ARCH/VARIANT, as Python arithmetic over n_p, n_obs "
     "and the constants",
     .example = "{simd: \"n_p * (12 + 5 * n_obs)\"}", .check = roofline_check_formulas},
    {"n_obs", OPTION_INTEGER, "The n_obs of formulas and flop-count modules", "2"},
    {"constants", OPTION_MAP, "Further names for formulas", .example = "{lanes: 8}",
     .check = roofline_check_constants},
    {"roofs", OPTION_TREE,
     "Ceilings, each with a name, one of flops_per_cycle, gflop_s, bytes_per_cycle and gb_s, and "
     "optionally an arch and a count of threads",
     .example = "[{name: FMA, flops_per_cycle: 16}, {name: DRAM, bytes_per_cycle: 6}]",
     .check = roofline_check_roofs},
    {"clock_ghz", OPTION_NUMBER, "The clock rate, to convert between cycles and seconds",
     .least = 0.001, .most = 100, .example = "3.2"},
    {"machine", OPTION_TEXT,
     "Whose ceilings apply, as roofline_roofs names it, if there is a choice",
     .example = "skylake"},
    {"reference", OPTION_TEXT,
     "The variant that speed-ups compare with (default: baseline, else the slowest in logs)",
     .example = "naive"},
    {"module_timeout_s", OPTION_NUMBER, "The seconds that each flop-count module may take", "10",
     .least = 0.1, .most = 600},
    {0},
};

static const Schema *const tables[] = {&roofline_points_schema, &roofline_roofs_schema,
                                       &roofline_usage_schema, NULL};

static const MetricWords metric_words[] = {
    {"flops_per_cycle", "flop/cycle"}, {"gflop_s", "GFLOP/s"}, {0}};

const Analysis roofline_analysis = {
    .name = "roofline",
    .title = "Roofline",
    .summary = "Place kernels under a machine's compute and memory ceilings",
    .method = "Intensity is flops divided by bytes moved, and performance is flops divided by the "
              "mean time of the repeats. A point's roof is the lower of the compute ceiling for "
              "its precision and its intensity times the slowest memory's bandwidth; the two meet "
              "at the ridge point. Speed-ups compare the time per iteration at the same size.",
    .options = {"roofline", options},
    .tables = tables,
    .metric_words = metric_words,
    .compute = roofline_compute,
    .present = roofline_present,
};
