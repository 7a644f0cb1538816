/* JMH's CSV and its closing table, as the results that its JSON has. */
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
