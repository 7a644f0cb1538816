/* Groups and summarises rows into the points of a figure. */
#pragma once

#include "figure/points.h"

Points *points_of(const Rows *rows, const FigureSpec *spec);
