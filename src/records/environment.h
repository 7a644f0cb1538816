/* The machine and build that a harness records with its results. It never holds a host name. */
#pragma once

#include "base/value.h"
#include "table/table.h"

/* Where a run's files name several CPUs, GPUs or compilers, the text lists them as "a; b". */
typedef struct {
    const char *source;
    const char *cpu, *gpu;
    double clock_mhz, cores;
    const char *compiler; /* or interpreter, or virtual machine */
    const char *build;    /* "debug" or "release" */
    double load;          /* the one-minute load average */
} Environment;
extern const Schema environment_schema;

#define NO_ENVIRONMENT ((Environment){.clock_mhz = NAN, .cores = NAN, .load = NAN})

bool environment_is_known(const Environment *environment);

/* Adds what another file of the same run records. A debug build and the highest load prevail. */
void environment_combine(Environment *run, const Environment *file);

/* The same for each row of the table `environment`. */
void environment_combine_files(Environment *run, const Dataset *results);

/* Copies the fields that `into` lacks. */
void environment_fill_gaps(Environment *into, const Environment *from);

/* As a history stores it; NULL when nothing is known. */
Value *environment_to_value(const Environment *environment);
Environment environment_from_value(const Value *map);

/* Such as "AMD EPYC 7763, 8 cores, 2,450 MHz, release build", without the load; or NULL. */
const char *environment_text(const Environment *environment);

/* Such as "cores from 16 to 4 and clock from 3,500 MHz to 2,450 MHz", over what both know; NULL
 * when they agree. The load does not count. */
const char *environment_difference(const Environment *before, const Environment *now);
