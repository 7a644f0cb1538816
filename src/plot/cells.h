/* A heat map's cells and its colour scale. */
#pragma once

#include "plot/drawing.h"

void draw_cells(const Drawing *drawing);

/* The scale with its title and its ends, on one line. */
double color_scale_width(const Layout *layout);
void color_scale_draw(Layout *layout, Point left);
