/* The results of the collectives analysis. Tables refer to a series by its number. */
#pragma once

#include "records/collectives.h"

typedef struct {
    double series;
    const char *label, *source;
    double run;
    const char *setup, *collective;
    double ranks;
    const char *dtype, *redop, *mode, *variant, *device, *kind;
    double sizes, failed;
    double peak_busbw_gb_s, peak_size_bytes, half_peak_size_bytes;
    double latency_us, latency_size_bytes;
    double fit_latency_us, fit_latency_se_us, fit_algbw_gb_s, fit_algbw_se_gb_s, fit_busbw_gb_s;
    double fit_error_pct;
    double link_gb_s, link_share_pct;
    double launches;
    double drop_size_bytes, drop_from_bytes, drop_to_pct;
} CollectiveSeries;
extern const Schema collective_series_schema;

typedef struct {
    double series;
    const char *label;
    double size_bytes, time_us, busbw_gb_s, busbw_low_gb_s, busbw_high_gb_s, wrong;
    double lanes, link_cap_gb_s, lane_cap_gb_s, link_util_pct;
    double busbw_step; /* not a column: see CollectivePoint */
} CollectiveCurve;
extern const Schema collective_curves_schema;

typedef struct {
    double comparison;
    const char *reference, *candidate, *setup;
    double size_bytes;
    double reference_time_us, candidate_time_us, latency_ratio, latency_improvement_pct;
    double reference_busbw_gb_s, candidate_busbw_gb_s, bandwidth_ratio, bandwidth_improvement_pct;
    double speedup, tied;
    double bandwidth_ratio_low, bandwidth_ratio_high;
    double lanes, link_cap_gb_s, lane_cap_gb_s, link_util_pct;
} CollectiveComparison;
extern const Schema collective_comparison_schema;

typedef struct {
    double comparison;
    const char *setup, *reference, *candidate;
    double reference_series, candidate_series;
    double sizes, faster, slower, mean_speedup;
    double best_speedup, best_size_bytes, worst_speedup, worst_size_bytes;
    const Samples *lead_changes_bytes;
    double lanes, link_util_pct;
} CollectiveSpeedup;
extern const Schema collective_speedups_schema;

typedef struct {
    const char *setup;
    double series;
    const char *label;
    double is_reference, of_median_pct, worst_of_median_pct, worst_size_bytes, slow, in_band;
} CollectiveMember;
extern const Schema collective_groups_schema;

typedef struct {
    const char *setup;
    double size_bytes, count;
    double busbw_gb_s, busbw_low_gb_s, busbw_high_gb_s;
    double time_us, time_low_us, time_high_us;
} CollectiveBand;
extern const Schema collective_bands_schema;

typedef struct {
    const char *collective, *dtype, *family;
    double ranks, count, peak_busbw_gb_s, latency_us, of_fewest_pct, limit_bytes;
} CollectiveScaling;
extern const Schema collective_scaling_schema;

typedef struct {
    const char *source, *label;
    double matrix;
    const char *test;
    double links, slow_links;
    double median_gb_s, median_ns;
    const char *slowest;
    double slowest_gb_s, slowest_ns, slowest_of_median_pct;
} CollectiveMatrix;
extern const Schema collective_matrices_schema;
