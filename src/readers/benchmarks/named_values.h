/* Any CSV of names and values, of one run or of several. */
#pragma once

#include "readers/reader.h"

bool named_values_probe_runs(Source *source);
void named_values_read_runs(Source *source, Dataset *records);
