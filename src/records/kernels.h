/* What is recorded of compute kernels, and of the machines that run them. */
#pragma once

#include "base/diag.h"
#include "table/table.h"

/* One timed run of a kernel. */
typedef struct {
    const char *variant, *arch;
    /* The file, where only runs within it are repeats; NULL in measurement logs, which leave their
     * flops to be counted and whose repeats lie in any file. */
    const char *scope;
    const char *precision; /* "DP" or "SP", from hardware counters */
    double threads;
    double n;
    double n_iter;             /* missing outside measurement logs, and then as good as 1 */
    double flops, bytes;       /* of one iteration */
    double cycles, seconds;    /* of all iterations */
    double gflop_s, intensity; /* where the tool reports them itself */
    Place place;
} KernelRun;
extern const Schema kernel_runs_schema;

/* The flops of one iteration at one size. */
typedef struct {
    const char *variant;
    const char *arch; /* NULL for any */
    double n, flops;
    double from_module; /* 1 from a Python module, 0 from a table */
    Place place;
} FlopCount;
extern const Schema flop_counts_schema;

/* A Python module that could count flops. It was seen, not run. */
typedef struct {
    const char *variant, *path;
} FlopModule;
extern const Schema flop_modules_schema;

typedef struct {
    const char *path;
    const char *kind; /* "compute" in GFLOP/s, or "memory" in GB/s */
    const char *name;
    double value;
    double measured; /* 0 when it comes from the machine's specification */
} MachineCeiling;
extern const Schema machine_ceilings_schema;
