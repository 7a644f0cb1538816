/* JMH's CSV and its console, as the results that its JSON has. */
#pragma once

#include "base/value.h"
#include "input/source.h"

/* A member that JMH's JSON lacks, since it has the samples themselves. */
#define SAMPLE_COUNT "sampleCount"

typedef void JmhRowHandler(Place place, const Value *result, void *data);

bool jmh_csv_probe(Source *source);
void jmh_csv_read(Source *source, JmhRowHandler *handle, void *data);

bool jmh_text_probe(Source *source);
void jmh_text_read(Source *source, JmhRowHandler *handle, void *data);

/* Only the console shows the benchmarks that failed. The other forms leave them out, or give the
 * iterations before the failure as if nothing had happened. This reads through the source, and
 * rewinds it. The result, which the caller frees, is a list of results in the layout of the JSON,
 * each with a "line" and a JMH_FAILURE and without a score. */
Value *jmh_find_failures(Source *source);
#define JMH_FAILURE "failure"
