/* What stands above the data: the panel's or the y axis's title, and the legend or colour scale. */
#pragma once

#include "plot/layout.h"

/* Draws it at the top of the scene, and returns its height. */
double heading_draw(Layout *layout);

/* The series that a legend would name: the first of each name and look. */
GPtrArray *legend_series(const Chart *chart);
