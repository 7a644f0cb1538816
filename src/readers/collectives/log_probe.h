/* Telling a log of nccl-tests or rccl-tests from other text. */
#pragma once

#include "input/source.h"
#include "readers/collectives/words.h"

bool probe_nccl_log(Source *source);

/* Whether the line is the one that lists a run's parameters. */
bool is_parameter_line(Words line);

/* The words with which the line reports that the run was aborted; else NULL. */
const char *find_abort(const char *line);
