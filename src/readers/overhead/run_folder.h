/* A ProfInfer run folder, as seen from one of its files. A damaged file says nothing about itself,
 * so it is known by its neighbours. Links are never followed. */
#pragma once

#include "input/source.h"
#include "records/overhead.h"

/* The folder `depth` levels above the source: 1 for metrics.json, 2 for a configuration. */
RunFolder run_folder_of(const Source *source, int depth);

/* Whether the file's name matches the glob, compressed or not. */
bool run_file_is(const char *name, const char *glob);

/* The location of the folder's metrics.json, or of its last configuration; else NULL. */
const char *run_folder_metrics(RunFolder folder);
const char *run_folder_config(RunFolder folder);

/* Whether the head is that of a configuration, or of a run's metrics. */
bool is_run_config(const Source *source);
bool is_run_metrics(const Source *source);

/* Whether the folder's configuration or its metrics show that it holds a run. */
bool run_folder_is_known(const Source *source, RunFolder folder);
