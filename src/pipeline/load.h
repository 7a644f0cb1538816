/* Turns PATHs into jobs: each results.json among them gives its own, and the rest are computed. */
#pragma once

#include "pipeline/run.h"
#include "records/job.h"

/* NULL after a usage error. The computed job, if any, takes over the run's results. */
GPtrArray *load_jobs(Run *run, const GPtrArray *paths);

/* The jobs of `--baseline PATH`: a results.json, a report folder or other artifacts. */
GPtrArray *load_baseline(const Run *run, const char *path);
