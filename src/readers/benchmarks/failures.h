/* Runs that crashed or were stopped, and benchmarks that were skipped on purpose. */
#pragma once

#include "input/source.h"
#include "table/table.h"

/* If the line is one with which a runtime, a shell, an MPI launcher or Slurm reports that a program
 * has died: what happened, in words that name no host or path. Else NULL. */
const char *crash_reported_in(const char *line);

/* The first such report in the lines of `text` after `*line`, which is set to its line; or NULL. */
const char *crash_reported_after(const char *text, long *line);

/* Records a failure that belongs to no benchmark, as the result "HARNESS run". `suite` may be NULL.
 */
void run_failure_add(Source *source, Dataset *records, long line, const char *harness,
                     const char *suite, const char *failure);

/* Removes the other metrics of each benchmark that has failed in one of its repeats. */
void drop_metrics_of_failures(Dataset *records);

/* A skipped benchmark is no result and no failure. */
void note_skipped(const Source *source, long line, const char *name);
