/* The verdicts as JUnit XML, which CI systems show as tests. */
#pragma once

#include "records/run_info.h"
#include "table/table.h"

/* A case for each row of `changes`, and an error for each input that could not be read. */
void junit_write(const RunInfo *run, const Dataset *results, GString *out);
