/* The steps of the build cost analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/build_cost/tables.h"

/* Each adds its targets to the results: the SoCs of the kernel records, and the ninja logs. */
void build_cost_add_kernels(const Computation *computation);
void build_cost_add_logs(const Computation *computation);

void build_cost_present(const Presentation *presentation);
