/* The labels of guides, rules and single data. One that finds no room is left to its tooltip. */
#pragma once

#include "plot/layout.h"

/* Guides and notes, which come before the series' names. Adds the guides that found no room to the
 * layout's `unnamed_guides`. */
void annotations_draw_guides(Layout *layout);
void annotations_draw(Layout *layout);

/* The room that the labels of bars need beyond the area: to its right, or above it. */
double annotations_margin(const Layout *layout);
