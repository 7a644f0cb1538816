#include "analyses/ops/ops.h"

static const char *check_peaks(const Value *peaks) {
    const char *fault = option_check_keys(peaks, "LoFi|HiFi2|HiFi3|HiFi4");
    if (fault || !value_is_map(peaks))
        return fault;
    json_object_object_foreach ((Value *)peaks, fidelity, peak) {
        if (fidelity && !(value_number(peak) > 0))
            return "each peak must be a positive number";
    }
    return NULL;
}

static const Option options[] = {
    {"signpost", OPTION_TEXT, "Count only the ops from this signpost to the next",
     .example = "decode_start"},
    {"until", OPTION_TEXT, "End at this signpost, not at the next one", .example = "decode_end"},
    {"occurrence", OPTION_INTEGER, "Which repeat of the signpost to start at", "1", .least = 1},
    {"skip_first", OPTION_INTEGER, "Leave the first N ops out of the total", "0"},
    {"skip_last", OPTION_INTEGER, "Leave the last N ops out of the total", "0"},
    {"prefill", OPTION_FLAG, "The ops process a whole sequence, not one token"},
    {"seqlen", OPTION_INTEGER, "The tokens in a sequence; prefill needs it", .least = 1,
     .example = "128"},
    {"estimate_full_model", OPTION_INTEGER,
     "Estimate a model of N layers: N times the total, plus the skipped ops", .example = "32"},
    {"language_model", OPTION_CHOICE,
     "Whether reports give tokens/s; auto goes by the other settings and the ops' names", "auto",
     "auto|always|never"},
    {"duration", OPTION_CHOICE, "Count firmware or kernel time on Tenstorrent devices", "fw",
     "fw|kernel"},
    {"collectives", OPTION_CHOICE, "A collective's time over its devices", "min", "min|mean|max"},
    {"replays", OPTION_CHOICE, "Count the mean trace replay, or add up every op", "mean",
     "mean|sum"},
    {"chip", OPTION_CHOICE, "The chip whose peaks matmuls are compared with", "auto",
     "auto|wormhole|blackhole"},
    {"dram_gb_s", OPTION_NUMBER, "The DRAM peak in GB/s, in place of the chip's", .least = 0.001,
     .example = "448"},
    {"core_tflop_s", OPTION_MAP, "One core's peak in TFLOP/s by fidelity, in place of the chip's",
     .example = "{LoFi: 4.1, HiFi2: 2.05}", .check = check_peaks},
    {"details", OPTION_INTEGER,
     "Of several profiles, show the N longest in detail; by default three, and one in a PDF",
     .example = "5", .most = 20},
    {0},
};

static const Schema *const tables[] = {
    &op_summary_schema, &op_groups_schema,  &op_times_schema,          &op_matmuls_schema,
    &op_regions_schema, &op_replays_schema, &op_region_summary_schema, &op_devices_schema,
    &op_skew_schema,    &op_gaps_schema,    &op_streams_schema,        &op_timeline_schema,
    &op_copies_schema,  &op_host_schema,    &op_advice_schema,         NULL};

static const MetricWords metric_words[] = {{"total_us", "total time"}, {0}};

const Analysis ops_analysis = {
    .name = "ops",
    .title = "Op profile",
    .summary = "Show where a model's device time goes",
    .method = "The total is the sum of the ops' times over all streams and devices; busy time "
              "counts overlapping ops once. Gaps and host ops are never part of the total. On "
              "Tenstorrent devices the nth op of each device is one op, which takes as long as its "
              "slowest device; by default a collective counts with its fastest, since the others "
              "were waiting. There, trace replays are averaged, and a matmul is compute-bound or "
              "memory-bound when it reaches 65% of that peak, on padded sizes and kernel time.",
    .options = {"ops", options},
    .tables = tables,
    .metric_words = metric_words,
    .compute = ops_compute,
    .derive_costs = ops_derive_costs,
    .present = ops_present,
};
