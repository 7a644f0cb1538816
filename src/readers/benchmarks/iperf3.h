/* iperf's results, for the readers of its two forms. */
#pragma once

#include "input/source.h"
#include "table/table.h"

/* `document` is a test as iperf3's JSON has it. */
void iperf_add_test(Source *source, Place place, const char *harness, const Value *document,
                    Dataset *records);
