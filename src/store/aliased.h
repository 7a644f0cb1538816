/* Each anonymous report numbers its aliases by itself, so its host-1 may be another's host-2. */
#pragma once

#include "base/diag.h"
#include "records/run_info.h"
#include "table/rows.h"

/* The label that holds an anonymous run's name for all of its labels, such as "setup-1". */
#define ALIAS_LABEL "labels"
/* The label with which the user chooses the number in that name. */
#define SETUP_LABEL "setup"
#define SETUP_HINT "give each set of labels a number of its own with --label " SETUP_LABEL "=N"

/* The words of `text` that look like aliases, as interned text. */
GPtrArray *words_like_aliases(const char *text);

/* Whether the run is anonymous, and the user did not choose the number of its labels. */
bool run_has_aliased_labels(const RunInfo *run);

/* Of an anonymous run's metrics, drops those that are known by an alias, with a warning. With
 * `needs_labels` the run is known by its labels, so all are dropped if those are an alias. */
void aliased_results_drop(Rows *metrics, const RunInfo *run, bool needs_labels,
                          Diagnostics *diagnostics);

/* The number that the user gave the run's labels; or 0. */
unsigned run_setup_number(const RunInfo *run);
