/* The results of the op profile analysis. With trace replays, counts and totals are those of the
 * mean replay, except in op_times, op_replays and the regions. */
#pragma once

#include "base/settings.h"
#include "table/rows.h"

typedef struct {
    const char *source, *profiler, *chip, *signpost, *duration;
    double devices, ops, total_us, total_fw_us, total_kernel_us, busy_us;
    double tokens_per_s, sequences_per_s, seqlen;
    double skipped_ops, skipped_us, layers, full_model_us, full_model_tokens_per_s;
    double replays, unreplayed_ops;
    double gap_us, compiled_ops, host_ops, host_us, skew_us;
    const char *top_op;
    double top_pct, language_model;
    double on_host, span_us, idle_us, busy_pct, communication_us, overlap_pct;
    double inferences, inference_us;
} OpSummary;
extern const Schema op_summary_schema;

/* The time by which a profile is quoted, tracked and compared: never with a warm-up. */
static inline double op_summary_time(const OpSummary *summary) {
    return isnan(summary->inference_us) ? summary->total_us : summary->inference_us;
}

/* Times that add up to more than this many times what they cover are said to overlap. */
#define OVERLAP_TOLERANCE 1.05

/* A device whose busy share is below this is mostly idle. */
#define MOSTLY_IDLE_PCT 50

#define SKIPPED_FIRST "skip_first"
#define SKIPPED_LAST "skip_last"

typedef struct {
    const char *source;
    double index, line;
    const char *op, *detail;
    double time_us, min_us, max_us, included;
    const char *left_out;
    double device;
    const Samples *device_us;
    double gap_us, trace, replay;
    double tflop_s, flops_pct, dram_gb_s, dram_pct;
    const char *bound;
} OpTime;
extern const Schema op_times_schema;

typedef struct {
    const char *source, *op, *name;
    double count, total_us, share_pct, mean_us;
} OpGroup;
extern const Schema op_groups_schema;
extern const Schema op_host_schema; /* its rows are OpGroup too */

/* An OpGroup for each short name among `groups`, with the costliest of its whole names; the
 * costliest first. */
Table *op_groups_by_name(const Rows *groups);

typedef struct {
    const char *source, *region;
    double occurrence, line, depth, closed, ops, total_us;
} OpRegion;
extern const Schema op_regions_schema;

typedef struct {
    const char *source, *region;
    double depth, passes, ops, total_us, mean_us, sd_us, median_us, min_us, max_us;
} OpRegionSummary;
extern const Schema op_region_summary_schema;

typedef struct {
    const char *source;
    double trace, replay, included, ops, total_us, gap_us;
} OpReplay;
extern const Schema op_replays_schema;

typedef struct {
    const char *source;
    double device, ops, total_us, busy_us, slowest_pct, lag_us;
    double span_us, idle_us, busy_pct, communication_us, overlap_pct;
} OpDevice;
extern const Schema op_devices_schema;

typedef struct {
    const char *source, *name;
    double skew_us, device, device_lag_us;
} OpSkew;
extern const Schema op_skew_schema;

typedef struct {
    const char *source;
    double rank, device, start_us, gap_us, idle_pct;
    const char *before, *after;
    double line;
} OpGap;
extern const Schema op_gaps_schema;

typedef struct {
    const char *source;
    double device, stream, ops, busy_us, busy_pct;
} OpStream;
extern const Schema op_streams_schema;

#define WORK_COMPUTE "compute"
#define WORK_COMMUNICATION "communication"
#define WORK_COPY "copy"

typedef struct {
    const char *source;
    double zoomed, device, stream;
    const char *work;
    double start_us, end_us, ops;
    const char *longest_op;
} OpTimelineBar;
extern const Schema op_timeline_schema;

typedef struct {
    const char *source, *name;
    double included, count, total_us, bytes, gb_s;
} OpCopy;
extern const Schema op_copies_schema;

typedef struct {
    const char *source, *shape, *fidelity;
    double cores, flops, dram_bytes, count, kernel_us, intensity;
    double tflop_s, peak_tflop_s, flops_pct, dram_gb_s, peak_dram_gb_s, dram_pct;
    const char *bound;
} OpMatmul;
extern const Schema op_matmuls_schema;

/* A matmul that reaches this share of a peak is bound by it. */
#define BOUND_PCT 65

/* The least DRAM peak that the matmul's card may have: a profile names only the chip, whose peak is
 * that of its fastest card. */
double matmul_least_dram_peak(const Settings *settings, const OpSummary *summary,
                              const OpMatmul *matmul);

typedef struct {
    const char *source;
    double rank;
    const char *subject;
    double time_us;
    const char *evidence;
} OpAdvice;
extern const Schema op_advice_schema;

/* A time in microseconds, in the unit that suits it. */
const char *format_us(double time_us);
