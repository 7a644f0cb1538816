/* Makes the user's own figures and numbers, once the results are known. */
#pragma once

#include "pipeline/run.h"

/* Sets the run's `figures`, and its table of numbers. False after a usage error. */
bool run_make_figures(Run *run);
