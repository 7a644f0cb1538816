/* Records the machine and build that a harness's file describes. */
#pragma once

#include "input/source.h"
#include "records/environment.h"

/* Keeps the first that a file gives. Warns of a debug build and of a loaded machine. */
void environment_record(Source *source, Dataset *records, Environment environment);

/* From Google Benchmark's `context`, pytest-benchmark's `machine_info`, and a result of JMH. */
Environment google_environment(const Value *context);
Environment pytest_environment(const Value *machine);
Environment jmh_environment(const Value *result);

/* Only the name of a CPU, which may be NULL. */
Environment environment_of_cpu(const char *cpu);
