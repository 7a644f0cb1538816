/* Records the machine and build that a harness's file describes. */
#pragma once

#include "input/source.h"
#include "records/environment.h"

/* Where a harness's JSON has them: paths for json_find, or NULL. */
typedef struct {
    const char *cpu, *gpu, *clock_mhz, *cores, *build, *load;
    const char *runtime, *version; /* together they name the compiler */
} EnvironmentPaths;

Environment environment_read(const Value *tree, const EnvironmentPaths *paths);

/* Keeps the first that a file gives. Warns of a debug build and of a loaded machine. */
void environment_record(Source *source, Dataset *records, Environment environment);
