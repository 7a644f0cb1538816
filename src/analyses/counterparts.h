/* What a section may know of how its results were matched with the baseline's. */
#pragma once

#include "records/metrics.h"

typedef struct Counterparts Counterparts;

/* From the `in_baseline` of the analysis's tracked results. NULL when none has one; every function
 * here takes that. */
Counterparts *counterparts_new(const Dataset *results, const char *analysis);
void counterparts_free(Counterparts *counterparts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counterparts, counterparts_free)

/* The baseline's result for the one of this file that was tracked under these names; or NULL. */
const Metric *counterpart_result(const Counterparts *counterparts, const char *source,
                                 const char *name, const char *metric, const char *unit);

/* The baseline's file from which most of this file's results continue; or NULL. */
const char *counterpart_source(const Counterparts *counterparts, const char *source);

/* What the baseline calls something that changes.rename has renamed; else `name`
 * itself. `name` may be only the start of the tracked names, as an op's name is. */
const char *counterpart_earlier_name(const Counterparts *counterparts, const char *name);
