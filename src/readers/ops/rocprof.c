/* AMD's rocprof and rocprofv3: kernel dispatches, and their totals by name. */
#include "base/text.h"
#include "readers/ops/gpu_table.h"
#include "readers/reader.h"

#define BEGIN "BeginNs|Start_Timestamp"
#define END "EndNs|End_Timestamp"

static const char *const trace_columns[] = {"KernelName", BEGIN, END, NULL};
static const char *const stats_columns[] = {"Name", "Calls", "TotalDurationNs", NULL};

static bool probe_trace(Source *source) {
    return csv_probe(source, trace_columns);
}

static void read_trace(Source *source, Dataset *records) {
    static const char *const counter_columns[] = {"KernelName", "Counter_Name", NULL};
    static const CallLayout layout = {
        "rocprof",      trace_columns, .name = "KernelName",    .device = "gpu-id|Agent_Id",
        .start = BEGIN, .end = END,    .duration = "DurationNs"};
    if (csv_probe(source, counter_columns))
        source->passed = "rocprof's counters, which repeat each dispatch for every counter";
    else
        gpu_table_read_calls(source, &layout, records);
}

const Reader rocprof_trace_reader = {"rocprof-trace", "rocprof and rocprofv3 kernel traces as CSV",
                                     probe_trace, read_trace};

static bool probe_stats(Source *source) {
    return csv_probe(source, stats_columns);
}

static void read_stats(Source *source, Dataset *records) {
    /* These have the same columns; only their names tell them from the kernels' file. */
    static const char *const not_kernels[] = {"*hip_stats.*",  "*hsa_stats.*",    "*api_stats.*",
                                              "*copy_stats.*", "*domain_stats.*", NULL};
    if (text_glob_any(not_kernels, source->name))
        source->passed = "rocprof's totals of something other than kernels";
    else
        gpu_table_read_totals(source, "rocprof", stats_columns, records);
}

const Reader rocprof_stats_reader = {"rocprof-stats", "rocprof and rocprofv3 kernel totals as CSV",
                                     probe_stats, read_stats};
