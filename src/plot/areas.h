/* Bands, stacked and stepped areas, and the bins of histograms. */
#pragma once

#include "plot/drawing.h"

void draw_band(const Drawing *drawing);
void draw_area(const Drawing *drawing, const GArray *points);

/* Histograms may lie on one another, so all their fills come before their outlines. */
void draw_bin_fills(const Drawing *drawing);
void draw_bin_outline(const Drawing *drawing);
void draw_steps(const Drawing *drawing, const GArray *points);
