/* The chart with which a section shows what changed in it, whatever its analysis. */
#pragma once

#include "analyses/analysis.h"
#include "report/outcome.h"

/* Puts it before the section's other figures and tables. It has each of the section's results that
 * the first screen shows, unless that has no ratio to its baseline. */
void change_figure_add(const Presentation *presentation, const Outcome *outcome);
