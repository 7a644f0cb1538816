/* What a series measures, which decides what it can be compared with. */
#pragma once

#include "analyses/collectives/tables.h"
#include "table/rows.h"

/* Text is interned. All but `redop` may be missing, and then match anything. */
typedef struct {
    const char *collective;
    double ranks;
    const char *dtype, *redop, *mode;
    bool mode_is_exact;    /* no mode then means a plain blocking call, not an unknown mode */
    bool size_is_per_rank; /* as MPI benchmarks count a gather's size; nccl-tests counts all ranks'
                            */
} Setup;

Setup setup_of(const CollectiveSeries *series);
bool setups_match(Setup a, Setup b);

/* What either of two matching setups knows. */
Setup setups_join(Setup a, Setup b);

/* "collective=all_reduce, ranks=8, dtype=float". */
const char *setup_dimensions(Setup setup);

/* "all_reduce, 8 ranks, float". */
const char *setup_title(Setup setup);

/* " The runs were on different devices: A and B.", if these CollectiveSeries did; else "". */
const char *devices_remark(const Rows *series);

/* A size without rounding, for names and messages: "16 MiB", "3000000 B". */
const char *exact_size(double bytes);
