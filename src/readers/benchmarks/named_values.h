/* Any CSV of names and values, of one run or of several. */
#pragma once

#include "readers/reader.h"

/* The source must have passed table_columns_probe_runs. */
void named_values_read_runs(Source *source, Dataset *records);
