/* Lays out a section's nodes as blocks. */
#pragma once

#include "output/pdf/flow.h"

void flow_section(Flow *flow, const Section *section);
