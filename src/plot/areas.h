/* Bands and stepped areas. */
#pragma once

#include "plot/drawing.h"

void draw_band(const Drawing *drawing);
void draw_steps(const Drawing *drawing, const GArray *points);
