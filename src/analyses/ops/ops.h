/* The steps of the op profile analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/ops/tables.h"

void ops_compute(const Computation *computation);
void ops_derive_costs(Dataset *results);
void ops_present(const Presentation *presentation);
