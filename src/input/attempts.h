/* When the errors of a load test make it a failed run. */
#pragma once

#include "input/source.h"

typedef struct {
    double failed, attempted; /* requests, transactions or datagrams */
} Attempts;

/* Why the run failed, interned: nothing was completed, or a larger share of the attempts failed
 * than inputs.tolerated_errors_pct allows. Else NULL, after a warning if any failed.
 * Missing counts give NULL. */
const char *attempts_failure(Source *source, long line, Attempts attempts);
