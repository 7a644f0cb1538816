/* Each anonymous report numbers its aliases by itself, so its host-1 may be another's host-2. */
#pragma once

#include "base/diag.h"
#include "records/run_info.h"
#include "table/rows.h"

/* The label that holds an anonymous run's alias for all of its labels. */
#define ALIAS_LABEL "labels"
/* The label whose number the user chooses, and which takes the place of that alias. */
#define SETUP_LABEL "setup"

/* Of an anonymous run's metrics, drops those that are known by an alias, with a warning. With
 * `needs_labels` the run is known by its labels, so all are dropped if those are an alias. */
void aliased_results_drop(Rows *metrics, const RunInfo *run, bool needs_labels,
                          Diagnostics *diagnostics);

/* The number that the user gave the run's machine; or NULL. */
const char *run_setup_number(const RunInfo *run);
