/* From the counters of one launch to its time, flops and bytes, by NERSC's roofline method. */
#pragma once

#include "readers/roofline/ncu_launches.h"

/* What a launch asked of one pipe or one level of memory. */
typedef struct {
    const char *kind; /* "compute" or "memory" */
    const char *name; /* a pipe, "DRAM", "L2" or "L1"; interned */
    double amount;    /* flops or bytes; missing if only the peak was collected */
    double peak;      /* the most per second, at the launch's clock rates; or missing */
    bool is_partial;  /* some of the counters that make up the amount were not collected */
} NcuUsage;

double ncu_seconds(const NcuLaunch *launch);

/* A GArray of NcuUsage. */
GArray *ncu_usage(const NcuLaunch *launch);

/* Whether the launch ran any instruction on tensor cores, as far as that was collected. */
bool ncu_used_tensor_cores(const NcuLaunch *launch);
