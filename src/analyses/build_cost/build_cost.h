/* The steps of the build cost analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/build_cost/tables.h"

void build_cost_compute(const Computation *computation);
void build_cost_present(const Presentation *presentation);
