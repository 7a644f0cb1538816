/* The machine and build that a harness records with its results. It never holds a host name. */
#pragma once

#include "base/value.h"
#include "table/table.h"

typedef struct {
    const char *source;
    const char *cpu;
    double clock_mhz, cores;
    const char *compiler; /* or interpreter, or virtual machine */
    const char *build;    /* "debug" or "release" */
    double load;          /* the one-minute load average */
} Environment;
extern const Schema environment_schema;

#define NO_ENVIRONMENT ((Environment){.clock_mhz = NAN, .cores = NAN, .load = NAN})

bool environment_is_known(const Environment *environment);

/* Fills what `run` lacks from the rows of the table `environment`, the first file first. */
void environment_add_files(Environment *run, const Dataset *results);

/* Fills what `into` lacks. */
void environment_merge(Environment *into, const Environment *from);

/* As a history stores it; NULL when nothing is known. */
Value *environment_to_value(const Environment *environment);
Environment environment_from_value(const Value *map);

/* Such as "cores from 16 to 4 and clock from 3,500 MHz to 2,450 MHz", over what both know; NULL
 * when they agree. The load does not count. */
const char *environment_difference(const Environment *before, const Environment *now);
