/* Says in words what a declared figure shows. */
#pragma once

#include "figure/parts.h"

/* "Time by workload. Each value is the median of 5 repeats; error bars span the quartiles." */
const char *parts_caption(const GPtrArray *parts);

bool part_shows_spread(const FigurePart *part);
