#include "records/kernels.h"

static const Column run_columns[] = {
    KEY_TEXT(KernelRun, variant, "Variant"),
    KEY_TEXT(KernelRun, arch, "Architecture"),
    KEY_TEXT(KernelRun, scope, "File"),
    KEY_TEXT(KernelRun, precision, "Precision"),
    KEY_TEXT(KernelRun, pipe, "Pipe"),
    NOTE_TEXT(KernelRun, processor, "Processor"),
    NOTE_TEXT(KernelRun, label, "Label"),
    COUNT(KernelRun, launches, "Launches"),
    KEY_INTEGER(KernelRun, threads, "Threads"),
    KEY_INTEGER(KernelRun, n, "Size"),
    COUNT(KernelRun, n_iter, "Iterations"),
    MEASURE(KernelRun, flops, "Flops"),
    MEASURE(KernelRun, bytes, "Traffic", "B"),
    MEASURE(KernelRun, cycles, "Cycles"),
    MEASURE(KernelRun, seconds, "Time", "s"),
    MEASURE(KernelRun, gflop_s, "Performance", "GFLOP/s"),
    MEASURE(KernelRun, intensity, "Intensity", "flop/byte"),
    {0},
};
const Schema kernel_runs_schema = {"kernel_runs", "Kernel runs", "a timed run", sizeof(KernelRun),
                                   run_columns};

static const Column usage_columns[] = {
    KEY_TEXT(KernelUsage, variant, "Variant"),
    KEY_TEXT(KernelUsage, arch, "Architecture"),
    KEY_TEXT(KernelUsage, scope, "File"),
    KEY_TEXT(KernelUsage, kind, "Kind"),
    KEY_TEXT(KernelUsage, name, "Name"),
    MEASURE(KernelUsage, amount, "Amount"),
    {0},
};
const Schema kernel_usages_schema = {"kernel_usages", "Kernels' usage", "a pipe or a memory level",
                                     sizeof(KernelUsage), usage_columns};

static const Column count_columns[] = {
    KEY_TEXT(FlopCount, variant, "Variant"),
    KEY_TEXT(FlopCount, arch, "Architecture"),
    KEY_INTEGER(FlopCount, n, "Size"),
    MEASURE(FlopCount, flops, "Flops"),
    NOTE_FLAG(FlopCount, from_module, "From a module"),
    {0},
};
const Schema flop_counts_schema = {"flop_counts", "Flop counts", "a variant at a size",
                                   sizeof(FlopCount), count_columns};

static const Column module_columns[] = {
    KEY_TEXT(FlopModule, variant, "Variant"),
    KEY_TEXT(FlopModule, path, "File"),
    {0},
};
const Schema flop_modules_schema = {"flop_modules", "Flop-count modules", "a Python module",
                                    sizeof(FlopModule), module_columns};

static const Column ceiling_columns[] = {
    KEY_TEXT(MachineCeiling, path, "File"),
    KEY_TEXT(MachineCeiling, kind, "Kind"),
    KEY_TEXT(MachineCeiling, name, "Name"),
    MEASURE(MachineCeiling, value, "Value"),
    NOTE_FLAG(MachineCeiling, measured, "Measured"),
    NOTE_TEXT(MachineCeiling, tool, "Tool"),
    NOTE_TEXT(MachineCeiling, pipe, "Pipe"),
    NOTE_TEXT(MachineCeiling, processor, "Processor"),
    KEY_TEXT(MachineCeiling, arch, "Architecture"),
    KEY_TEXT(MachineCeiling, device, "Device"),
    KEY_INTEGER(MachineCeiling, threads, "Threads"),
    {0},
};
const Schema machine_ceilings_schema = {"machine_ceilings", "Machine ceilings", "a ceiling",
                                        sizeof(MachineCeiling), ceiling_columns};
