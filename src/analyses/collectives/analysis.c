#include "analyses/collectives/collectives.h"

static const Option options[] = {
    {"reference", OPTION_LIST,
     "Globs of the files that the others are compared with, each with the nearest; by default "
     "those under a folder named nccl, or the log when the others are sweeps",
     .example = "\"*default*.log\""},
    {"placement", OPTION_CHOICE, "Which of a log's two placements counts at each size", "best",
     "best|out-of-place|in-place"},
    {"sweep_collective", OPTION_CHOICE, "The collective that sweep files measure", "all_reduce",
     "all_reduce|all_gather|reduce_scatter|alltoall|broadcast|reduce|gather|scatter|sendrecv"},
    {"link_gb_s", OPTION_NUMBER,
     "The link's speed in GB/s, of which each peak is given as a share; by default a sweep's own",
     .least = 0.001, .most = 1e9, .example = "450"},
    {"tie_pct", OPTION_NUMBER, "Two series within this percentage of each other count as tied", "5",
     .most = 100},
    {"slow_pct", OPTION_NUMBER,
     "Among many similar series or links, how far below their median one must be to be named as "
     "slow, in "
     "percent",
     "10", .most = 100},
    {0},
};

static const Schema *const tables[] = {
    &collective_series_schema,   &collective_speedups_schema, &collective_comparison_schema,
    &collective_groups_schema,   &collective_bands_schema,    &collective_scaling_schema,
    &collective_curves_schema,   &collective_points_schema,   &collective_failures_schema,
    &collective_matrices_schema, &collective_links_schema,    NULL};

static const MetricWords metric_words[] = {{"busbw", "bus bandwidth"}, {0}};

const Analysis collectives_analysis = {
    .name = "collectives",
    .title = "Collectives",
    .summary = "Compare the bandwidth and latency of collective communication",
    .method = "Bus bandwidth is size over time, scaled so that it can be compared with a link's "
              "speed whatever the number of ranks; GB/s is decimal. Each size counts with its best "
              "row: over placements (unless one is configured), repeats and lane counts. A "
              "speed-up is the reference's time over the candidate's, or the ratio of bandwidths "
              "where a time is lacking, and is averaged geometrically. The fit is time = latency + "
              "size / bandwidth, by least squares on relative residuals.",
    .options = {"collectives", options},
    .tables = tables,
    .metric_words = metric_words,
    .compute = collectives_compute,
    .present = collectives_present,
};
