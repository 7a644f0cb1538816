/* The serving benchmarks' results, for the readers of their two forms. */
#pragma once

#include "input/source.h"
#include "table/table.h"

/* A member that the JSON lacks: why the run failed. */
#define SERVING_FAILURE "(failure)"

typedef struct ServingRuns ServingRuns;

/* `form` is missing, or FORM_CONSOLE. */
ServingRuns *serving_runs_begin(Source *source, Dataset *records, double form);

/* `run` has the members of the JSON. */
void serving_runs_add(const ServingRuns *runs, Place place, const Value *run);

/* Tells the file's runs apart, and frees `runs`. */
void serving_runs_end(ServingRuns *runs);
