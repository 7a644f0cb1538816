/* The steps of the collectives analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/collectives/tables.h"

extern const Analysis collectives_analysis;

void collectives_compute(const Computation *computation);
void collectives_present(const Presentation *presentation);
