/* What the unit of a benchmark says about its metric, and its numbers in base units. */
#pragma once

#include "records/benchmarks.h"

#define LOWER "lower"
#define HIGHER "higher"
#define NEITHER "neither"

/* Sets the metric, unit and direction that the unit as `written` implies (time, throughput, else
 * "value"), and converts the numbers that the record has so far. */
void measurement_convert(Measurement *measurement, const char *written);

/* The metric of a user's counter, which must not pass for a benchmark's main one. */
const char *counter_metric(const char *key);

/* As measurement_convert, for a metric that keeps its own name. */
void measurement_convert_as(Measurement *measurement, const char *metric, const char *written);
