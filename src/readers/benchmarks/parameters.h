/* The parameters in a benchmark's name, as its dimensions. */
#pragma once

#include "records/benchmarks.h"

#include <stdbool.h>

/* Sets `dimensions` and `family` from the name, or from `spelled` if there is one. "size=64" and
 * "threads:2" have their own keys. A number that stands by itself is "arg", a second one "arg2";
 * with `has_text_arguments`, so is each word after a slash. */
void parameters_find(Measurement *measurement, bool has_text_arguments);

/* Adds "/key=value" to the name, which may be NULL so far, and the pair to the dimensions. A word
 * that opens the name stands without its key. An empty value adds nothing. */
void parameters_append(Measurement *measurement, const char *key, const char *value);

/* In "zipf_lru_reads=90" beside "zipf_lfu_reads=90", the key is "reads" and the rest is the name.
 * Shortens such keys in the records of one file; names stay as they are. */
void parameters_shorten_keys(Dataset *records);
