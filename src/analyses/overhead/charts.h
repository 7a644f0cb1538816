/* The section's figures. One without data is dropped later. */
#pragma once

#include "analyses/overhead/view.h"

void overhead_chart_losses(const OverheadView *view, Phase phase);
void overhead_chart_threads(const OverheadView *view);
void overhead_chart_flags(const OverheadView *view);
void overhead_chart_probes(const OverheadView *view);
