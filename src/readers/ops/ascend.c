/* Huawei Ascend: msprof's op_summary and the PyTorch profiler's kernel_details. */
#include "readers/ops/gpu_table.h"
#include "readers/reader.h"

#define NAME "Op Name|Name"
#define TYPE "OP Type|Type"
#define DURATION "Task Duration(*|Duration(us)"

static const char *const columns[] = {NAME, TYPE, DURATION, NULL};

static bool probe(Source *source) {
    return csv_probe(source, columns);
}

static void read_tasks(Source *source, Dataset *records) {
    static const CallLayout layout = {.profiler = "Ascend",
                                      .required = columns,
                                      .name = NAME,
                                      .type = TYPE,
                                      .device = "Device_id",
                                      .stream = "Stream ID",
                                      .start = "Task Start Time*|Start Time*",
                                      .duration = DURATION};
    gpu_table_read_calls(source, &layout, records);
}

const Reader ascend_reader = {
    .name = "ascend",
    .description = "Ascend's op_summary and kernel_details CSV",
    .command = "msprof --output=DIR COMMAND, or torch_npu.profiler",
    .probe = probe,
    .read = read_tasks,
};
