/* The findings at the head of an analysis's section. */
#pragma once

#include "analyses/analysis.h"

/* Adds those that the analysis computed, with their charts, to the section that it presented. The
 * weightiest opens it. Where it computed none, its opening paragraph is a finding. */
void finding_nodes_add(const Presentation *presentation, const char *analysis);

/* With its emphasis. */
Rich *finding_text(const Finding *finding);
