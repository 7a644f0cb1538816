#include "analyses/ops/tables.h"

#include "table/format.h"

#define BOUND_HELP "compute, memory or both when at 65% of that peak; else neither"
#define SPAN_HELP "From the start of the first op to the end of the last"
#define COMMUNICATION_HELP "The time in which a collective ran; empty on Tenstorrent devices"
#define OVERLAP_HELP "The share of that time in which a compute kernel ran too"

static const Column summary_columns[] = {
    KEY_TEXT(OpSummary, source, "Profile", .identifies = "file"),
    NOTE_TEXT(OpSummary, profiler, "Profiler"),
    NOTE_TEXT(OpSummary, chip, "Chip"),
    NOTE_TEXT(OpSummary, signpost, "Signpost", .help = "Where the counted ops start"),
    NOTE_TEXT(OpSummary, duration, "Duration",
              .help = "The column that total_us adds up: fw or kernel"),
    COUNT(OpSummary, devices, "Devices"),
    COUNT(OpSummary, ops, "Ops", .help = "Those in the total"),
    MEASURE(OpSummary, total_us, "Total", "us", BETTER_LOWER,
            "The sum of the included ops; with trace replays, of the mean replay"),
    MEASURE(OpSummary, total_fw_us, "Firmware", "us", BETTER_LOWER, "The total by firmware time"),
    MEASURE(OpSummary, total_kernel_us, "Kernel", "us", BETTER_LOWER, "The total by kernel time"),
    MEASURE(OpSummary, busy_us, "Busy", "us", BETTER_LOWER,
            "The time in which any op ran: on the busiest Tenstorrent device, or summed over GPUs"),
    MEASURE(OpSummary, tokens_per_s, "Tokens/s", NULL, BETTER_HIGHER,
            "Decode: 1 / total, for each user. Prefill: seqlen / total"),
    MEASURE(OpSummary, sequences_per_s, "Sequences/s", NULL, BETTER_HIGHER, "Prefill: 1 / total"),
    NOTE_INTEGER(OpSummary, seqlen, "Sequence length", .help = "Empty for decode"),
    COUNT(OpSummary, skipped_ops, "Skipped ops", .help = "By ops.skip_first and ops.skip_last"),
    MEASURE(OpSummary, skipped_us, "Skipped", "us"),
    NOTE_INTEGER(OpSummary, layers, "Layers", .help = "ops.estimate_full_model"),
    MEASURE(OpSummary, full_model_us, "Full model", "us", BETTER_LOWER,
            "layers × total_us + skipped_us"),
    MEASURE(OpSummary, full_model_tokens_per_s, "Full-model tokens/s", NULL, BETTER_HIGHER),
    COUNT(OpSummary, replays, "Replays", .help = "How many trace replays the totals average"),
    COUNT(OpSummary, unreplayed_ops, "Ops outside replays", .help = "Left out of the totals"),
    MEASURE(OpSummary, gap_us, "Gaps", "us", BETTER_LOWER,
            "Between the included ops, as the mean over devices; never part of the total"),
    COUNT(OpSummary, compiled_ops, "Cache misses", .help = "Ops that missed the program cache"),
    COUNT(OpSummary, host_ops, "Host ops"),
    MEASURE(OpSummary, host_us, "Host time", "us", BETTER_LOWER, "Never part of the total"),
    MEASURE(OpSummary, skew_us, "Skew", "us", BETTER_LOWER,
            "The slowest device's time less the mean, summed over ops other than collectives"),
    NOTE_TEXT(OpSummary, top_op, "Costliest op"),
    MEASURE(OpSummary, top_pct, "Share", "%"),
    NOTE_FLAG(OpSummary, language_model, "Language model",
              .help = "Whether reports give tokens/s; see ops.language_model"),
    NOTE_FLAG(OpSummary, on_host, "On the host",
              .help = "The ops were timed on the CPU, by a runtime"),
    MEASURE(OpSummary, span_us, "Span", "us", BETTER_LOWER, SPAN_HELP),
    MEASURE(OpSummary, idle_us, "Idle", "us", BETTER_LOWER,
            "The span less the busy time, summed over GPUs"),
    MEASURE(OpSummary, busy_pct, "Busy share", "%", BETTER_HIGHER, "Of the span"),
    MEASURE(OpSummary, communication_us, "Communication", "us", BETTER_LOWER, COMMUNICATION_HELP),
    MEASURE(OpSummary, overlap_pct, "Overlapped", "%", BETTER_HIGHER, OVERLAP_HELP),
    COUNT(OpSummary, inferences, "Inferences", .help = "ONNX Runtime's runs after the warm-up"),
    MEASURE(OpSummary, inference_us, "Inference", "us", BETTER_LOWER,
            "Their mean op time, which is tracked and compared in place of total_us"),
    {0},
};
const Schema op_summary_schema = {
    "op_summary",
    "Op profiles",
    "a profile",
    sizeof(OpSummary),
    summary_columns,
    "source devices ops total_us total_fw_us total_kernel_us busy_us tokens_per_s"};

static const Column time_columns[] = {
    KEY_TEXT(OpTime, source, "Profile", .identifies = "file"),
    KEY_INTEGER(OpTime, index, "Index", .help = "From 0"),
    NOTE_INTEGER(OpTime, line, "Line", .help = "Of the op's first row in the file"),
    NOTE_TEXT(OpTime, op, "Op", .help = "The whole name"),
    NOTE_TEXT(OpTime, detail, "Detail", .help = "A matmul's shape, or an Ascend task's name"),
    MEASURE(OpTime, time_us, "Time", "us", BETTER_LOWER,
            "The maximum over devices; for a collective, as ops.collectives says"),
    MEASURE(OpTime, min_us, "Fastest device", "us"),
    MEASURE(OpTime, max_us, "Slowest device", "us"),
    NOTE_FLAG(OpTime, included, "Included", .help = "Whether the op counts in the total"),
    NOTE_TEXT(OpTime, left_out, "Left out",
              .help = "Why not: skip_first, skip_last, not replayed or incomplete replay"),
    NOTE_INTEGER(OpTime, device, "Device", .help = "The one that took longest"),
    SAMPLES(OpTime, device_us, "Each device", "us",
            .help = "With several devices: the times of those that have one, by device id"),
    MEASURE(OpTime, gap_us, "Gap", "us", .help = "Before the op, as the mean over devices"),
    NOTE_INTEGER(OpTime, trace, "Trace"),
    NOTE_INTEGER(OpTime, replay, "Replay"),
    MEASURE(OpTime, tflop_s, "Compute", "TFLOP/s", BETTER_HIGHER, "Of a matmul, on kernel time"),
    MEASURE(OpTime, flops_pct, "Of compute peak", "%", BETTER_HIGHER),
    MEASURE(OpTime, dram_gb_s, "DRAM", "GB/s", BETTER_HIGHER, "Empty when no tensor is in DRAM"),
    MEASURE(OpTime, dram_pct, "Of DRAM peak", "%", BETTER_HIGHER),
    NOTE_TEXT(OpTime, bound, "Bound", .help = BOUND_HELP),
    {0},
};
const Schema op_times_schema = {"op_times", "Ops in order", "an op, merged over devices",
                                sizeof(OpTime), time_columns};

static const Column group_columns[] = {
    KEY_TEXT(OpGroup, source, "Profile", .identifies = "file"),
    KEY_TEXT(OpGroup, op, "Whole name"),
    NOTE_TEXT(OpGroup, name, "Op", .help = "Without namespaces, templates and arguments"),
    COUNT(OpGroup, count, "Calls"),
    MEASURE(OpGroup, total_us, "Time", "us", BETTER_LOWER),
    MEASURE(OpGroup, share_pct, "Share", "%"),
    MEASURE(OpGroup, mean_us, "Mean", "us", BETTER_LOWER),
    {0},
};
const Schema op_groups_schema = {"op_groups",   "Time by op name",
                                 "an op name",  sizeof(OpGroup),
                                 group_columns, "source name count total_us share_pct mean_us"};
const Schema op_host_schema = {"op_host", "Host ops", "the name of an op that ran on the host",
                               sizeof(OpGroup), group_columns};

static const Column region_columns[] = {
    KEY_TEXT(OpRegion, source, "Profile", .identifies = "file"),
    KEY_TEXT(OpRegion, region, "Region", .help = "Its opening signpost"),
    KEY_INTEGER(OpRegion, occurrence, "Pass", .help = "From 1"),
    NOTE_INTEGER(OpRegion, line, "Line"),
    NOTE_INTEGER(OpRegion, depth, "Depth", .help = "How many regions enclose it"),
    NOTE_FLAG(OpRegion, closed, "Closed", .help = "If false, it ends at the next signpost"),
    COUNT(OpRegion, ops, "Ops"),
    MEASURE(OpRegion, total_us, "Time", "us", BETTER_LOWER, "With the regions inside it"),
    {0},
};
const Schema op_regions_schema = {"op_regions", "Passes through regions",
                                  "one pass through a signposted region", sizeof(OpRegion),
                                  region_columns};

static const Column region_summary_columns[] = {
    KEY_TEXT(OpRegionSummary, source, "Profile", .identifies = "file"),
    KEY_TEXT(OpRegionSummary, region, "Region"),
    NOTE_INTEGER(OpRegionSummary, depth, "Depth", .help = "Of its first pass"),
    COUNT(OpRegionSummary, passes, "Passes"),
    COUNT(OpRegionSummary, ops, "Ops", .help = "In all passes"),
    MEASURE(OpRegionSummary, total_us, "Total", "us", BETTER_LOWER),
    MEASURE(OpRegionSummary, mean_us, "Mean", "us", BETTER_LOWER),
    MEASURE(OpRegionSummary, sd_us, "SD", "us"),
    MEASURE(OpRegionSummary, median_us, "Median", "us", BETTER_LOWER),
    MEASURE(OpRegionSummary, min_us, "Min", "us"),
    MEASURE(OpRegionSummary, max_us, "Max", "us"),
    {0},
};
const Schema op_region_summary_schema = {"op_region_summary", "Regions",
                                         "a region, over its passes", sizeof(OpRegionSummary),
                                         region_summary_columns};

static const Column replay_columns[] = {
    KEY_TEXT(OpReplay, source, "Profile", .identifies = "file"),
    KEY_INTEGER(OpReplay, trace, "Trace"),
    KEY_INTEGER(OpReplay, replay, "Replay"),
    NOTE_FLAG(OpReplay, included, "Included", .help = "False for an incomplete replay"),
    COUNT(OpReplay, ops, "Ops"),
    MEASURE(OpReplay, total_us, "Time", "us", BETTER_LOWER),
    MEASURE(OpReplay, gap_us, "Gaps", "us", BETTER_LOWER),
    {0},
};
const Schema op_replays_schema = {"op_replays", "Trace replays", "one replay of a trace",
                                  sizeof(OpReplay), replay_columns};

static const Column device_columns[] = {
    KEY_TEXT(OpDevice, source, "Profile", .identifies = "file"),
    KEY_INTEGER(OpDevice, device, "Device"),
    COUNT(OpDevice, ops, "Ops"),
    MEASURE(OpDevice, total_us, "Sum", "us", BETTER_LOWER, "Of its own times"),
    MEASURE(OpDevice, busy_us, "Busy", "us", BETTER_LOWER, "The time in which any op ran on it"),
    MEASURE(OpDevice, slowest_pct, "Slowest in", "%",
            .help = "Of the ops that several devices ran, other than collectives"),
    MEASURE(OpDevice, lag_us, "Lag", "us", BETTER_LOWER,
            "Its time less the mean, summed over the ops in which it was the slowest"),
    MEASURE(OpDevice, span_us, "Span", "us", BETTER_LOWER, SPAN_HELP),
    MEASURE(OpDevice, idle_us, "Idle", "us", BETTER_LOWER, "The span less the busy time"),
    MEASURE(OpDevice, busy_pct, "Busy share", "%", BETTER_HIGHER, "Of the span"),
    MEASURE(OpDevice, communication_us, "Communication", "us", BETTER_LOWER, COMMUNICATION_HELP),
    MEASURE(OpDevice, overlap_pct, "Overlapped", "%", BETTER_HIGHER, OVERLAP_HELP),
    {0},
};
const Schema op_devices_schema = {"op_devices", "Devices", "a device of one profile",
                                  sizeof(OpDevice), device_columns};

static const Column skew_columns[] = {
    KEY_TEXT(OpSkew, source, "Profile", .identifies = "file"),
    KEY_TEXT(OpSkew, name, "Op"),
    MEASURE(OpSkew, skew_us, "Skew", "us", BETTER_LOWER,
            "The slowest device's time less the mean, summed over the calls"),
    NOTE_INTEGER(OpSkew, device, "Device", .help = "The one that causes most of it"),
    MEASURE(OpSkew, device_lag_us, "Lag of that device", "us", BETTER_LOWER),
    {0},
};
const Schema op_skew_schema = {"op_skew", "Skew by op name", "an op name in which some device lags",
                               sizeof(OpSkew), skew_columns};

static const Column gap_columns[] = {
    KEY_TEXT(OpGap, source, "Profile", .identifies = "file"),
    KEY_INTEGER(OpGap, rank, "Rank"),
    NOTE_INTEGER(OpGap, device, "Device"),
    MEASURE(OpGap, start_us, "Start", "us", .help = "From the start of the span"),
    MEASURE(OpGap, gap_us, "Gap", "us", BETTER_LOWER),
    MEASURE(OpGap, idle_pct, "Share of idle time", "%", .help = "Of its device's"),
    NOTE_TEXT(OpGap, before, "Previous op"),
    NOTE_TEXT(OpGap, after, "Next op"),
    NOTE_INTEGER(OpGap, line, "Line", .help = "Of the next op in the file"),
    {0},
};
const Schema op_gaps_schema = {"op_gaps", "Longest gaps",
                               "one of the 20 longest times in which a device ran nothing",
                               sizeof(OpGap), gap_columns};

static const Column stream_columns[] = {
    KEY_TEXT(OpStream, source, "Profile", .identifies = "file"),
    KEY_INTEGER(OpStream, device, "Device"),
    KEY_INTEGER(OpStream, stream, "Stream",
                .help = "Or queue, or thread; empty when there is none"),
    COUNT(OpStream, ops, "Ops"),
    MEASURE(OpStream, busy_us, "Busy", "us", BETTER_LOWER),
    MEASURE(OpStream, busy_pct, "Busy share", "%", .help = "Of the span"),
    {0},
};
const Schema op_streams_schema = {"op_streams", "Streams", "a stream of one device",
                                  sizeof(OpStream), stream_columns};

static const Column timeline_columns[] = {
    KEY_TEXT(OpTimelineBar, source, "Profile", .identifies = "file"),
    KEY_FLAG(OpTimelineBar, zoomed, "Zoomed", .help = "Of the closer view of a mostly idle trace"),
    KEY_INTEGER(OpTimelineBar, device, "Device"),
    KEY_INTEGER(OpTimelineBar, stream, "Stream"),
    NOTE_TEXT(OpTimelineBar, work, "Work", .help = "compute, communication or copy"),
    MEASURE(OpTimelineBar, start_us, "Start", "us", .help = "From the start of the span"),
    MEASURE(OpTimelineBar, end_us, "End", "us", .help = "The start plus the time of its ops"),
    COUNT(OpTimelineBar, ops, "Ops"),
    NOTE_TEXT(OpTimelineBar, longest_op, "Longest op"),
    {0},
};
const Schema op_timeline_schema = {"op_timeline", "Timeline",
                                   "a bar of the timeline: one op, or several short ones",
                                   sizeof(OpTimelineBar), timeline_columns};

static const Column copy_columns[] = {
    KEY_TEXT(OpCopy, source, "Profile", .identifies = "file"),
    KEY_TEXT(OpCopy, name, "Copy"),
    NOTE_FLAG(OpCopy, included, "Included", .help = "Whether these count in the total"),
    COUNT(OpCopy, count, "Calls"),
    MEASURE(OpCopy, total_us, "Time", "us", BETTER_LOWER),
    COUNT(OpCopy, bytes, "Size", "B"),
    MEASURE(OpCopy, gb_s, "Bandwidth", "GB/s", BETTER_HIGHER,
            "Of the calls with a size and a time"),
    {0},
};
const Schema op_copies_schema = {"op_copies", "Copies", "the copies or fills of one kind",
                                 sizeof(OpCopy), copy_columns};

static const Column matmul_columns[] = {
    KEY_TEXT(OpMatmul, source, "Profile", .identifies = "file"),
    KEY_TEXT(OpMatmul, shape, "Shape", .help = "M × K × N, padded, after any batch"),
    KEY_TEXT(OpMatmul, fidelity, "Fidelity"),
    KEY_INTEGER(OpMatmul, cores, "Cores", .help = "Those that compute"),
    COUNT(OpMatmul, flops, "Flops", .help = "Of one call"),
    KEY_INTEGER(OpMatmul, dram_bytes, "DRAM traffic", "B", .help = "Of one call"),
    COUNT(OpMatmul, count, "Calls"),
    MEASURE(OpMatmul, kernel_us, "Kernel", "us", BETTER_LOWER, "Of all calls"),
    MEASURE(OpMatmul, intensity, "Intensity", "flop/byte"),
    MEASURE(OpMatmul, tflop_s, "TFLOP/s", NULL, BETTER_HIGHER),
    MEASURE(OpMatmul, peak_tflop_s, "Compute peak", "TFLOP/s"),
    MEASURE(OpMatmul, flops_pct, "Compute", "%", BETTER_HIGHER, "Of the peak"),
    MEASURE(OpMatmul, dram_gb_s, "DRAM rate", "GB/s", BETTER_HIGHER),
    MEASURE(OpMatmul, peak_dram_gb_s, "DRAM peak", "GB/s"),
    MEASURE(OpMatmul, dram_pct, "DRAM", "%", BETTER_HIGHER, "Of the peak"),
    NOTE_TEXT(OpMatmul, bound, "Bound", .help = BOUND_HELP),
    {0},
};
const Schema op_matmuls_schema = {"op_matmuls", "Matmuls",
                                  "the matmuls of one shape, fidelity and placement",
                                  sizeof(OpMatmul), matmul_columns};

static const Column advice_columns[] = {
    KEY_TEXT(OpAdvice, source, "Profile", .identifies = "file"),
    KEY_INTEGER(OpAdvice, rank, "Rank"),
    NOTE_TEXT(OpAdvice, subject, "Subject"),
    MEASURE(OpAdvice, time_us, "Time", "us", .help = "What the subject takes, which ranks it"),
    NOTE_TEXT(OpAdvice, evidence, "Evidence"),
    {0},
};
const Schema op_advice_schema = {"op_advice", "Where to look first",
                                 "something that takes much of a profile's time", sizeof(OpAdvice),
                                 advice_columns};

Table *op_groups_by_name(const Rows *groups) {
    Table *names = rows_add_up(groups, "name", "count total_us share_pct");
    table_sort(names, "-total_us");
    return names;
}

const char *format_us(double time_us) {
    return format_quantity(time_us, "us");
}
