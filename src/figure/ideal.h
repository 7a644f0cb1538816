/* The line of ideal scaling: a time falls in step with x, a rate or a speed-up rises with it, and
 * an efficiency stays. */
#pragma once

#include "figure/points.h"

#define IDEAL_SERIES "Ideal"

/* The point where a panel's line starts: the best at the least x, of the series that the spec names
 * or else of all. NULL if there is none. */
const FigurePoint *ideal_start(const Points *points, const FigureSpec *spec, unsigned panel);

double ideal_value(const Points *points, const FigureSpec *spec, const FigurePoint *start,
                   double x);

void ideal_draw(Chart *chart, const Points *points, const FigureSpec *spec, unsigned panel);
