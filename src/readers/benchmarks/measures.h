/* A reader declares its metrics as a table: where a result has the numbers of each. */
#pragma once

#include "input/json_paths.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/units.h"

typedef struct {
    const char *metric; /* NULL for the one that the unit implies */
    const char *unit;
    /* Paths for json_find, or NULL, for these fields of a Measurement. */
    const char *sample, *samples, *median, *mean, *sd, *count, *low, *high;
    const char *better;   /* LOWER, HIGHER or NEITHER; NULL for what the unit implies */
    bool zero_is_missing; /* the harness writes 0 for what it did not measure */
} MeasurePaths;

/* A copy of `named` with this metric and its numbers, in base units. */
Measurement measure_read(Source *source, const Measurement *named, const Value *result,
                         const MeasurePaths *measure);

/* Adds that record. Unless it has failed, one without a value gives a warning instead. */
void measure_add(Source *source, Dataset *records, const Measurement *named, const Value *result,
                 const MeasurePaths *measure);

/* Adds those of a list, which ends before the first without a `metric`, for which the result has a
 * value. */
void measures_add(Source *source, Dataset *records, const Measurement *named, const Value *result,
                  const MeasurePaths *measures);

/* Adds a metric that the reader has computed, if it has a value or the benchmark has failed. */
void measure_add_number(Source *source, Dataset *records, const Measurement *named,
                        const char *metric, double value, const char *unit);
