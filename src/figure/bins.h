/* The bins of a histogram. */
#pragma once

#include "figure/points.h"

enum { MOST_BINS = 1000 };

/* Rising edges for all of a histogram's values, as a GArray of double; empty without values. */
GArray *bins_choose(const GArray *values, const FigureSpec *spec);

/* Adds a point like `like` for each bin. A bin holds its lower edge, and the last one both.
 * Returns how many of the values lie in none. */
unsigned bins_count(Points *points, FigurePoint like, const GArray *edges, const GArray *values);
