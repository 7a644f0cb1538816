/* What an experiment shows. */
#pragma once

#include "experiment/charts.h"

/* Adds its rows of the table `experiments`. */
void experiment_describe(const FindingSink *sink);

/* Adds its findings with their charts. */
void experiment_add_findings(const FindingSink *sink);

/* The kinds. Each returns whether it found something. */
bool finding_of_comparison(const FindingSink *sink, const Factor *factor,
                           const ExperimentMetric *metric, int weight);
bool finding_of_scaling(const FindingSink *sink, const ExperimentMetric *metric);
bool finding_of_load(const FindingSink *sink, const ExperimentMetric *metric);
bool finding_of_sizes(const FindingSink *sink, const ExperimentMetric *metric);
bool finding_of_trend(const FindingSink *sink, const ExperimentMetric *metric);
bool finding_of_values(const FindingSink *sink, const ExperimentMetric *metric);
