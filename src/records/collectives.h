/* What benchmarks of collective communication record. */
#pragma once

#include "base/diag.h"
#include "table/table.h"

#define UNKNOWN_COLLECTIVE "unknown"
#define OUT_OF_PLACE "out-of-place"
#define IN_PLACE "in-place"

/* One size and placement, or one row of a sweep, as the benchmark printed it. */
typedef struct {
    const char *source;
    double run, line;
    const char *kind;       /* nccl (any output of nccl-tests or rccl-tests), sweep, osu or imb */
    const char *collective; /* missing in a sweep, which does not say */
    double ranks;
    const char *device, *dtype, *redop;
    double root;
    const char *mode;
    const char *variant; /* settings that tell runs of one setup apart, such as "CUDA, D to D" */
    double size_bytes;
    const char *placement;
    double time_us, algbw_gb_s, busbw_gb_s;
    double wrong, max_error, cpu_time_us;
    double min_time_us, max_time_us, p99_time_us, time_cv_pct;
    const char *algorithm, *protocol;
    double channels;
    double lanes, link_cap_gb_s, lane_cap_gb_s, link_util_pct;
    double busbw_sd_gb_s;
    const Samples *busbw_samples;

    /* Not columns. A step is the place value of a number's last printed digit. */
    double time_step, algbw_step, busbw_step;
    const char *folder; /* the name of the folder that holds the file */
} CollectivePoint;
extern const Schema collective_points_schema;

/* A run that did not end well. */
typedef struct {
    const char *source;
    double run, line;
    const char *collective;
    double ranks;
    const char *cause; /* wrong-values, below-threshold or aborted */
    const char *detail;
} CollectiveFailure;
extern const Schema collective_failures_schema;

/* A cell of a matrix of bandwidths or latencies between processors. */
typedef struct {
    const char *source;
    double matrix; /* the file's nth */
    const char *test;
    const char *row, *column; /* such as "CPU 0" and "GPU 3"; no row for a copy within a GPU */
    const char *link;         /* the two in the direction that the test gives: "GPU 3 → CPU 0" */
    double bandwidth_gb_s, latency_ns;
    double of_median_pct, slow; /* set by the analysis */
} CollectiveLink;
extern const Schema collective_links_schema;

/* Bus bandwidth over size / time; missing when the arguments do not settle it. */
double collective_bus_factor(const char *collective, double ranks);

/* One spelling for each data type, such as "float" for "fp32"; NULL for a word that is none. */
const char *collective_dtype(const char *word);
