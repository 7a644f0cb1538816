/* The user's say in an axis: its limits, label, unit and scale. */
#pragma once

#include "base/value.h"
#include "doc/chart.h"

#define AXIS_KEYS "min|max|label|unit|scale"

/* What is wrong with the values of those keys, or NULL. */
const char *axis_settings_check(const Value *given);

/* Limits stay in the axis's own unit. Its ticks take the unit that is given, or that the label has.
 */
void axis_settings_apply(Axis *axis, const Value *given);

/* Says how the chart's limits or log scales hide its data; NULL if they do not. */
const char *chart_hidden_data(const Chart *chart);
