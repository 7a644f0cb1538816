/* Keeps apart the benchmarks of one file that share a name. */
#pragma once

#include "records/benchmarks.h"

#include <glib.h>

typedef struct Namesakes Namesakes;

Namesakes *namesakes_new(void);
void namesakes_free(Namesakes *namesakes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Namesakes, namesakes_free)

/* From 1, in order of appearance: the number of `identity` among those that have had `key`.
 * A NULL identity is always a new one. */
unsigned namesakes_number(Namesakes *namesakes, const char *key, const char *identity);

/* Adds " #2" to the name for the number 2, and so on; nothing for 1. */
void measurement_number(Measurement *measurement, unsigned number);

/* The same by the number of `identity` among those with this suite, name and metric. */
void namesakes_rename(Namesakes *namesakes, Measurement *measurement, const char *identity);
