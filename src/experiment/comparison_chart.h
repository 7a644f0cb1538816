#pragma once

#include "experiment/charts.h"
#include "experiment/standings.h"

/* Lines over what is swept, or else bars: of the values in a single case, of the ratios in each of
 * a few, or of each variant's geometric mean. Returns the chart's name. */
const char *chart_add_comparison(const FindingSink *sink, const Standings *standings);

/* The curves along which a metric is best shown; NULL if nothing is swept. */
Curves *curves_to_show(const Experiment *experiment, const ExperimentMetric *metric);
