/* Says in words what a declared figure shows. */
#pragma once

#include "figure/points.h"

/* "Time by workload. Each value is the median of 5 repeats; error bars span the quartiles." */
const char *points_caption(const Points *points, const FigureSpec *spec, bool shows_spread);

/* A label within a sentence, without its unit: "workload", but still "GPU". */
const char *label_in_sentence(const char *label);
