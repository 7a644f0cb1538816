#pragma once

#include "doc/document.h"

/* Draws the finding's chart from finding_charts and finding_points. NULL if it has none. */
Node *finding_figure_add(Section *section, const Dataset *results, const Finding *finding);
