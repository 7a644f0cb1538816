/* NVIDIA Nsight Systems: a CSV file with one report of `nsys stats`. */
#include "readers/ops/gpu_table.h"
#include "readers/reader.h"

static const char *const trace_columns[] = {"Start*", "Duration*", "Strm", "Name", NULL};
static const char *const summary_columns[] = {"Name|Operation", "Instances", "Total Time*", NULL};

static bool probe_trace(Source *source) {
    return csv_probe(source, trace_columns);
}

static void read_trace(Source *source, Dataset *records) {
    static const CallLayout layout = {.profiler = "nsys",
                                      .required = trace_columns,
                                      .name = "Name",
                                      .device = "Device",
                                      .start = "Start*",
                                      .duration = "Duration*",
                                      .stream = "Strm",
                                      .bytes = "Bytes*"};
    gpu_table_read_calls(source, &layout, records);
}

const Reader nsys_trace_reader = {
    .name = "nsys-trace",
    .description = "Nsight Systems' GPU trace, as CSV",
    .command = "nsys stats --report cuda_gpu_trace --format csv --output . REPORT",
    .probe = probe_trace,
    .read = read_trace,
};

static bool probe_summary(Source *source) {
    static const char *const any_summary[] = {
        "Time (%)|Time", "Total Time*", "Num Calls|Count|Instances", "Med*", "StdDev*", NULL};
    return csv_probe(source, summary_columns) || csv_probe(source, any_summary);
}

static void read_summary(Source *source, Dataset *records) {
    static const char *const mpi_columns[] = {"Source", "Instances", NULL};
    if (csv_probe(source, summary_columns) && !csv_probe(source, mpi_columns))
        gpu_table_read_totals(source, "nsys", summary_columns, records);
    else
        source->passed = "nsys's totals of something other than kernels";
}

const Reader nsys_summary_reader = {
    .name = "nsys-summary",
    .description = "Nsight Systems' kernel totals, as CSV",
    .command = "nsys stats --report cuda_gpu_kern_sum --format csv --output . REPORT",
    .probe = probe_summary,
    .read = read_summary,
};
