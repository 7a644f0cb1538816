/* The user's say in an axis: its limits, label, unit, scale and ticks. */
#pragma once

#include "base/value.h"
#include "doc/chart.h"

#define AXIS_KEYS "min|max|label|unit|scale|ticks"

/* What is wrong with the values of those keys, or NULL. */
const char *axis_settings_check(const Value *given);

/* Limits stay in the axis's own unit. Its ticks take the unit that is given, or that the label has.
 */
void axis_settings_apply(Axis *axis, const Value *given);

/* For an axis whose values are `factor` times those that its settings speak of. */
void axis_scale_settings(Axis *axis, const Value *given, double factor);

/* The numbers of a list, times `factor`; NULL unless it has from 1 to `most`, and they rise. */
const Samples *rising_numbers(const Value *list, size_t most, double factor);

/* Says how the chart's limits or log scales hide its data; NULL if they do not. */
const char *chart_hidden_data(const Chart *chart);
