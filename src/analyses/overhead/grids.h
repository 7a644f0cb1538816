/* The section's tables. */
#pragma once

#include "analyses/overhead/view.h"

void overhead_table_of_sets(const OverheadView *view);
void overhead_table_of_tests(const OverheadView *view);
void overhead_table_of_flags(const OverheadView *view);
void overhead_table_of_probes(const OverheadView *view);
