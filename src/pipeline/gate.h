/* The exit status of `report`. */
#pragma once

#include "pipeline/run.h"

/* The exit status with --gate taken into account; its reasons go to stderr. */
ExitStatus gate_status(const Run *run);
