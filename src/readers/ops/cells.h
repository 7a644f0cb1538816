/* Cells and headers as GPU profilers write them, in CSV and in text tables alike. */
#pragma once

#include <stdbool.h>

/* The nanoseconds in the unit that ends a header, as in "Duration (us)". That is 1 when the header
 * names no unit, and missing when its brackets hold an unknown one. */
double header_unit_ns(const char *header);

/* The bytes in the unit that ends a header, as in "Bytes (MB)"; 1 when it names none. */
double header_unit_bytes(const char *header);

/* A cell that carries its unit, such as "2.000 ms" or "4.0 MiB"; missing for any other. */
double cell_with_unit_ns(const char *cell);
double cell_with_unit_bytes(const char *cell);

/* The last number in the cell: "Agent 2" and "NVIDIA H100 (2)" are both device 2. Without one, 0.
 */
double cell_device(const char *cell);

/* Whether nsys's category of an operation, such as CUDA_API, is work on the host. */
bool is_host_category(const char *category);
