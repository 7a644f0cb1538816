/* Reads the CSV files of GPU and NPU profilers, which differ only in the names of their columns.
 *
 * Each name is a pattern of input/csv.h, or NULL. A header may end in its unit, as in
 * "Duration (us)"; without one it is in nanoseconds, unless its cells carry units. */
#pragma once

#include "input/csv.h"
#include "table/table.h"

/* A row is one call. Its duration is `duration`, or else `end` less `start`. */
typedef struct {
    const char *profiler;
    const char *const *required;
    const char *name;
    const char *type; /* where a row has one, it is the op's name, and `name` is the call's */
    const char *device, *stream, *start, *end, *duration, *bytes;
} CallLayout;

void gpu_table_read_calls(Source *source, const CallLayout *layout, Dataset *records);

/* A row is all calls of one name. `required` is the name, the count and the total, in that order.
 */
void gpu_table_read_totals(Source *source, const char *profiler, const char *const *required,
                           Dataset *records);
