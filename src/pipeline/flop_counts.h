/* --run-flopcounts: records that come from running the user's modules, not from an artifact. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

/* Adds the flop counts of each kernel run, from the modules in the folder `given`. */
void flop_counts_gather(const char *given, const Settings *settings, Dataset *records,
                        Diagnostics *diagnostics);
