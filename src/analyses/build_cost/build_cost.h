/* The steps of the build cost analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/build_cost/tables.h"

/* Each adds its targets to the results. */
void build_cost_add_kernels(const Computation *computation);
void build_cost_add_ninja_logs(const Computation *computation);
void build_cost_add_cargo_builds(const Computation *computation);
void build_cost_add_clang_traces(const Computation *computation);

void build_cost_derive_costs(Dataset *results);
void build_cost_present(const Presentation *presentation);
