/* github-action-benchmark's data.js: every run of every suite, as JSON behind an assignment. */
#pragma once

#include "readers/reader.h"

bool action_data_probe(Source *source);

/* As past_runs_read. */
const char *action_data_read_runs(Source *source, Dataset *records);
