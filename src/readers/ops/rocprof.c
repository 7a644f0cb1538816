/* AMD's rocprof and rocprofv3: kernel dispatches, and their totals by name. */
#include "base/text.h"
#include "readers/ops/gpu_table.h"
#include "readers/reader.h"
#include "records/ops.h"

#define BEGIN "BeginNs|Start_Timestamp"
#define END "EndNs|End_Timestamp"

static const char *const trace_columns[] = {"KernelName", BEGIN, END, NULL};
static const char *const stats_columns[] = {"Name", "Calls", "TotalDurationNs", NULL};

static bool probe_trace(Source *source) {
    return csv_probe(source, trace_columns);
}

static void read_trace(Source *source, Dataset *records) {
    static const char *const counter_columns[] = {"KernelName", "Counter_Name", NULL};
    static const CallLayout layout = {.profiler = "rocprof",
                                      .required = trace_columns,
                                      .name = "KernelName",
                                      .device = "gpu-id|Agent_Id",
                                      .start = BEGIN,
                                      .end = END,
                                      .duration = "DurationNs",
                                      .stream = "Stream_Id|Queue_Id"};
    if (csv_probe(source, counter_columns))
        source->passed = "rocprof's counters, which repeat each dispatch for every counter";
    else
        gpu_table_read_calls(source, &layout, records);
}

const Reader rocprof_trace_reader = {
    .name = "rocprof-trace",
    .description = "The kernel trace of rocprof and rocprofv3, as CSV",
    .command = "rocprofv3 --kernel-trace --output-format csv -- COMMAND",
    .probe = probe_trace,
    .read = read_trace,
};

static bool probe_stats(Source *source) {
    return csv_probe(source, stats_columns);
}

/* A call of the HIP or HSA runtime, or one of rocprofv3's own categories. */
static bool is_not_kernel(const char *name) {
    return g_regex_match_simple("^((__)?hip[A-Z]\\w*|hsa_\\w+|nccl[A-Z][A-Za-z]*|roctx[A-Z]\\w*|"
                                "(MEMORY|SCRATCH_MEMORY|KFD)_[A-Z_]+|[A-Z_]+_API(_EXT)?|"
                                "KERNEL_DISPATCH|Copy(Host|Device)To(Host|Device))$",
                                name, 0, 0);
}

static bool has_no_kernel(const Table *totals) {
    TABLE_FOREACH (const OpTotal, total, totals)
        if (!is_not_kernel(total->name))
            return false;
    return table_length(totals) > 0;
}

/* All of rocprof's statistics have the same columns, so the file's name or its rows must tell. */
static void read_stats(Source *source, Dataset *records) {
    static const char *const other_files[] = {
        "*hip_stats.*",    "*hsa_stats.*",        "*api_stats.*",    "*copy_stats.*",
        "*domain_stats.*", "*allocation_stats.*", "*memory_stats.*", NULL};
    bool is_other = text_glob_any(other_files, source->name);
    if (!is_other) {
        g_autoptr(Dataset) totals = dataset_new();
        gpu_table_read_totals(source, "rocprof", stats_columns, totals);
        is_other = has_no_kernel(dataset_table(totals, &op_totals_schema));
        if (!is_other)
            dataset_absorb(records, totals);
    }
    if (is_other)
        source->passed = "rocprof's totals of something other than kernels";
}

const Reader rocprof_stats_reader = {
    .name = "rocprof-stats",
    .description = "The kernel totals of rocprof and rocprofv3, as CSV",
    .command = "rocprofv3 --kernel-trace --stats --output-format csv -- COMMAND",
    .probe = probe_stats,
    .read = read_stats,
};
