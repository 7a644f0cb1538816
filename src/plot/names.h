/* Names the series in the plot: at the ends of their lines, or beside them. */
#pragma once

#include "plot/layout.h"

/* The way to try first, and the one to try when `failed` found no room. */
Naming names_first_choice(const Chart *chart);
Naming names_next_choice(const Chart *chart, Naming failed);

/* The room that they need right of the area. */
double names_margin(const Layout *layout);

/* False when some name found no room. */
bool names_draw(Layout *layout);
