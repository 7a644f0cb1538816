/* results.json: a run's description, its options, and every table with its schema. */
#pragma once

#include "base/settings.h"
#include "records/run_info.h"
#include "table/table.h"

enum { RESULTS_FORMAT_VERSION = 1 };

void results_json_write(const RunInfo *run, const Settings *settings, const Dataset *results,
                        GString *out);
