/* Nsight Compute's names for metrics and units. */
#pragma once

#include <stdbool.h>

#define NCU_INSTRUCTIONS "sm__sass_thread_inst_executed_op_"
#define NCU_TENSOR_OPS "sm__ops_path_tensor_"

/* The interned name under which a metric, or a section's label for one, is kept; NULL if it has no
 * bearing on a roofline. */
const char *ncu_metric_name(const char *printed, const char *unit);

/* One of `unit` ("Mbyte", "cycle/usecond", "Ghz") in bytes, seconds and ones; or missing. */
double ncu_unit_size(const char *unit);

/* Whether ncu prints the metric in scaled units, as it does times and bytes. It may be NULL. */
bool ncu_metric_needs_unit(const char *metric);
