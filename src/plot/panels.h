/* Small charts in a grid, which share their axes, titles and legend. */
#pragma once

#include "plot/layout.h"

/* Draws them all into a layout that has been started. `height` is 0 for what they need. */
void panels_draw(Layout *layout, double height);
