/* What is recorded of compute kernels, and of the machines that run them. */
#pragma once

#include "base/diag.h"
#include "table/table.h"

/* Kinds of processor, so that a GPU's kernels are not compared with a CPU's ceilings. */
#define PROCESSOR_CPU "CPU"
#define PROCESSOR_NVIDIA "NVIDIA GPU"
#define PROCESSOR_AMD "AMD GPU"

/* One timed run of a kernel, or the sum of a GPU kernel's launches. */
typedef struct {
    const char *variant, *arch;
    /* The file, where only runs within it are repeats; NULL in measurement logs, which leave their
     * flops to be counted and whose repeats lie in any file. */
    const char *scope;
    const char *precision; /* "DP" or "SP", from hardware counters */
    const char *pipe;      /* that does most of its flops (records/pipes.h), or NULL */
    const char *processor; /* NULL when unknown */
    const char *label;     /* a shorter name, or NULL */
    double launches;
    double threads;
    double n;
    double n_iter;             /* missing outside measurement logs, and then as good as 1 */
    double flops, bytes;       /* of one iteration */
    double cycles, seconds;    /* of all iterations */
    double gflop_s, intensity; /* where the tool reports them itself */
    Place place;
} KernelRun;
extern const Schema kernel_runs_schema;

/* A kernel's flops on one pipe, or its traffic at one level of memory. */
typedef struct {
    const char *variant, *arch, *scope; /* as in its KernelRun */
    const char *kind;                   /* "compute" or "memory" */
    const char *name;                   /* a pipe, "DRAM", "L2" or "L1" */
    double amount;                      /* flops or bytes */
} KernelUsage;
extern const Schema kernel_usages_schema;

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

#define TOOL_ERT "ERT"
#define TOOL_NSIGHT_COMPUTE "Nsight Compute"
#define TOOL_ROCPROF "rocprof-compute"
#define TOOL_STREAM "STREAM"

typedef struct {
    const char *path;
    const char *kind; /* "compute" in GFLOP/s, or "memory" in GB/s */
    const char *name;
    double value;
    double measured; /* 0 when it comes from the machine's specification */
    const char *tool;
    const char *pipe;          /* of a compute ceiling (records/pipes.h), or NULL */
    const char *processor;     /* NULL when unknown */
    const char *arch, *device; /* tell the machines of one file apart; either may be NULL */
    double threads;            /* with which it was measured; 0 when unknown */
} MachineCeiling;
extern const Schema machine_ceilings_schema;
