/* Turns PATHs into jobs: each results.json among them gives its own, and the rest are computed. */
#pragma once

#include "pipeline/run.h"
#include "records/job.h"

/* NULL after a usage error. The computed job, if any, takes over the run's results. */
GPtrArray *load_jobs(Run *run, const GPtrArray *paths);

/* The jobs of `--baseline PATH`: a results.json, a report folder or other artifacts. */
GPtrArray *load_baseline(const Run *run, const char *path);

/* The run of the history that --current-run names, or else the latest: a job for each set of labels
 * that has it, or for that of --label. NULL after a usage error. */
GPtrArray *load_current_run(Run *run);

/* Sets `*baseline` to the jobs of the run that --baseline-run names, one for each of the
 * MeasuredRuns in `current` whose labels have it. False after a usage error. */
bool load_baseline_run(const Run *run, const GArray *current, GPtrArray **baseline);

/* The time that --since stands for. False after a usage error. */
bool load_since(const Run *run, gint64 *since);
