/* The text of a figure's value labels. */
#pragma once

#include "figure/figure.h"

/* For a value of that channel. It has no unit where the axis's title has that. */
const char *value_label(double value, const Channel *channel, LabelFormat format);
