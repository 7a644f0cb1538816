/* What the readers of benchmarks share: making a record, and checking it. */
#pragma once

#include "input/source.h"
#include "records/benchmarks.h"

/* Why a report passes over a file of several runs. */
#define SEVERAL_RUNS "it holds several runs; add them to a history with 'benchfolio history import'"

/* Whether the file is named as prose or code, in which results are only quoted. */
bool is_prose_or_code(const Source *source);

/* Any other file may, and so may Markdown: a manual reaches a reader only as a PATH. */
bool may_hold_console_output(const Source *source);

/* What follows `label` in a text, which may be NULL; or NULL. And the number there; or NaN. */
const char *text_after(const char *text, const char *label);
double number_after(const char *text, const char *label);

/* The first line of the head that holds `text`, interned; or NULL. */
const char *head_line_with(const Source *source, const char *text);

/* A record with no numbers yet. Absolute paths in the name are cut to their last part. */
Measurement measurement_new(Place place, const char *harness, const char *suite, const char *name);

/* Appends the record, or leaves it out with a warning if it has no usable number. One that
 * failed is kept without numbers. */
void measurement_add(Source *source, Dataset *records, const Measurement *measurement);

/* For a file in a harness's format: warns if it gave neither a record nor a message. */
void measurements_expect_some(Source *source, const Dataset *records);

/* The numbers in a JSON list, or in a list of lists. Warns about any other item. */
const Samples *samples_of_list(Source *source, const Measurement *owner, const Value *list);

/* Gives all of a file's measurements the date of its run, which may be NULL. */
void measurements_date(Dataset *records, const char *written);
