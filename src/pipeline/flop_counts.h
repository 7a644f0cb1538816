/* --run-flopcounts: records that come from running the user's modules, not from an artifact. */
#pragma once

#include "pipeline/run.h"

/* Adds the flop counts of each kernel run, from the modules in the folder `given`. */
void flop_counts_gather(Run *run, const char *given);
