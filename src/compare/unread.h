/* A file that is there but no longer gives its results must not pass the gate. */
#pragma once

#include "compare/rules.h"
#include "store/measured_run.h"

/* Reports an error for each input of `run` that was not read whole, if one of the gated results in
 * `lost` came from it. Those are the `const Metric *` of earlier runs that `run` lacks. So it does
 * for the newest of several dated files. */
void unread_files_report(const MeasuredRun *run, const GPtrArray *lost, const Rules *rules,
                         Diagnostics *diagnostics);
