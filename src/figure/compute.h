/* Groups and summarises rows into the points of a figure. */
#pragma once

#include "figure/points.h"

/* The id of the column, if the rows have it, that says why a value under `id` is missing: "OOM". */
const char *failure_column_id(const char *id);

Points *points_of(const Rows *rows, const FigureSpec *spec);
