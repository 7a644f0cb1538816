/* Names and units that must come out alike from a harness's own file and from data.js. */
#pragma once

#include "readers/benchmarks/measurement.h"

/* Converts a record of Go's, whose metrics are known by their units. */
void go_convert(Measurement *measurement, const char *unit);

/* The suite is the package, and the name "Class.method/parameter=value/threads=4". */
Measurement jmh_measurement(Place place, const char *benchmark, Value *params, double threads);

/* The suite is the file of `node_id`, "tests/test_io.py::test_read[4]", and the name the rest. */
Measurement pytest_measurement(Place place, const char *node_id);
