/* Files that hold several runs, for `history import`: a CSV of benchmarks with a run or a date
 * column, and github-action-benchmark's data.js. */
#pragma once

#include "input/source.h"
#include "table/table.h"

bool past_runs_probe(Source *source);

/* Appends rows of measurements_schema in the file's order, each with its `run`. As with any
 * reader, they do not count if the source has failed and `keep_rows` is not set. Returns the file's
 * web address for commits, as in report.commit_url; or NULL. */
const char *past_runs_read(Source *source, Dataset *records);
