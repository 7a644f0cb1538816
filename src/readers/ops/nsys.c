/* NVIDIA Nsight Systems: the CSV reports of `nsys stats`. */
#include "readers/ops/gpu_table.h"
#include "readers/reader.h"

static const char *const trace_columns[] = {"Start*", "Duration*", "Strm", "Name", NULL};
static const char *const summary_columns[] = {"Name|Operation", "Instances", "Total Time*", NULL};

static bool probe_trace(Source *source) {
    return csv_probe(source, trace_columns);
}

static void read_trace(Source *source, Dataset *records) {
    static const CallLayout layout = {"nsys",
                                      trace_columns,
                                      .name = "Name",
                                      .device = "Device",
                                      .start = "Start*",
                                      .duration = "Duration*"};
    gpu_table_read_calls(source, &layout, records);
}

const Reader nsys_trace_reader = {"nsys-trace", "nsys stats, the cuda_gpu_trace report as CSV",
                                  probe_trace, read_trace};

static bool probe_summary(Source *source) {
    return csv_probe(source, summary_columns);
}

static void read_summary(Source *source, Dataset *records) {
    gpu_table_read_totals(source, "nsys", summary_columns, records);
}

const Reader nsys_summary_reader = {
    "nsys-summary", "nsys stats, the cuda_gpu_kern_sum report as CSV", probe_summary, read_summary};
