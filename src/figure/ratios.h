/* Sets a figure's points against their reference, and closes them with a total. */
#pragma once

#include "figure/points.h"

/* Makes the point a ratio to its reference, whose value may be missing. Its error bar then has the
 * spread of both, except for a box and where it `is_itself` the reference. */
void point_divide(FigurePoint *point, const FigurePoint *reference, bool is_itself,
                  const Points *points, const FigureSpec *spec);

/* Gives the value axis the label and unit of a ratio. */
void points_name_ratio(Points *points, const Schema *schema, const FigureSpec *spec);

/* Adds the total of each series in each panel as a last category. */
void points_add_totals(Points *points, TotalKind kind);
