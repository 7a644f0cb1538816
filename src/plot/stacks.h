/* Lays stacked bars and areas on those before them. */
#pragma once

#include "doc/chart.h"

/* Each such datum gets its end as its value, and its start in `box_low`. */
void stack_series(Chart *chart);
