/* Records the machine and build that a harness's file describes. */
#pragma once

#include "input/source.h"
#include "records/environment.h"

/* Keeps the first that a file gives. Warns of a debug build and of a loaded machine. */
void environment_record(Source *source, Dataset *records, Environment environment);

/* From a part of a harness's JSON, which may be NULL. */
Environment asv_environment(const Value *params);
Environment dotnet_environment(const Value *host);
Environment google_environment(const Value *context);
Environment jmh_environment(const Value *result);
Environment nvbench_environment(const Value *devices);
Environment pyperf_environment(const Value *file);
Environment pytest_environment(const Value *machine);

/* From the lines that a harness prints before its results. */
Environment google_console_environment(const Source *source);
Environment jmh_console_environment(const Source *source);

/* Either name may be NULL. */
Environment environment_of_processors(const char *cpu, const char *gpu);
