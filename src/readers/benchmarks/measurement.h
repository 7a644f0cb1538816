/* What the readers of benchmarks share: units, names and the checks on a record. */
#pragma once

#include "input/source.h"
#include "records/benchmarks.h"

#define LOWER "lower"
#define HIGHER "higher"

/* Why a report passes over a file of several runs. */
#define SEVERAL_RUNS "it holds several runs; add them to a history with 'benchfolio history import'"

/* Whether the file is named as prose or code, in which results are only quoted. */
bool is_prose_or_code(const Source *source);

/* A record with no numbers yet. Absolute paths in the name are cut to their last part. */
Measurement measurement_new(Place place, const char *harness, const char *suite, const char *name);

/* Sets the metric, unit and direction that the unit as `written` implies (time, throughput, else
 * "value"), and converts the numbers that the record has so far. */
void measurement_convert(Measurement *measurement, const char *written);

/* As measurement_convert, for a metric that keeps its own name. */
void measurement_convert_as(Measurement *measurement, const char *metric, const char *written);

/* Appends the record, or leaves it out with a warning if it has no usable number. One that
 * failed is kept without numbers. */
void measurement_add(Source *source, Dataset *records, const Measurement *measurement);

/* The numbers in a JSON list, or in a list of lists. Warns about any other item. */
const Samples *samples_of_list(Source *source, const Measurement *owner, const Value *list);

/* Keeps apart the benchmarks of one file that share a name. */
typedef struct Namesakes Namesakes;

Namesakes *namesakes_new(void);
void namesakes_free(Namesakes *namesakes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Namesakes, namesakes_free)

/* From 1, in order of appearance: the number of `identity` among those that have had `key`.
 * A NULL identity is always a new one. */
unsigned namesakes_number(Namesakes *namesakes, const char *key, const char *identity);

/* Adds " #2" to the name of the second identity with this suite, name and metric, and so on. */
void namesakes_rename(Namesakes *namesakes, Measurement *measurement, const char *identity);
