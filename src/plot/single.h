/* Lays out one set of axes: a whole chart, or one panel. */
#pragma once

#include "plot/layout.h"

/* Draws the frame and the data below `top`, in a scene that is `height` high (0 for what they
 * need). False when the series cannot be named in the layout's way. */
bool single_draw(Layout *layout, double top, double height);
