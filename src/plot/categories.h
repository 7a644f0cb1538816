/* The names of categories and of their groups, beside or under the data. */
#pragma once

#include "plot/layout.h"
#include "plot/upright_names.h"

/* Whether the rows have no names, and so may be as thin as need be. */
bool rows_are_lanes(const Layout *layout);

/* The least height of a row in which its name fits. */
double rows_least_height(const Layout *layout);
double rows_name_width(const Layout *layout);
void rows_draw_names(Layout *layout, double left);

/* The height includes the groups' names. */
UprightNames columns_plan(const Layout *layout);
void columns_draw_names(Layout *layout);
