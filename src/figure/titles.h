/* Words for a user's columns, on axes and in captions. */
#pragma once

#include "table/schema.h"

/* "CPU frequency" for cpu_hz, "p99 latency" for p99_ms, and "Threads" for num_threads. A title that
 * was not made from the column's header stays. */
const char *column_title(const Column *column);

/* What a unit measures: "Time", "Power"; or "Value". */
const char *unit_title(const char *unit);

const char *label_without_unit(const char *label);

/* A label within a sentence, without its unit: "workload", but still "GPU". */
const char *label_in_sentence(const char *label);
