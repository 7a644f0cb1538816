/* Keeps the least ops of a profile from failing a run that got faster as a whole. */
#pragma once

#include "compare/case.h"

/* From the `current` Metric of each such op to its share of the profile, as a `double *`. There is
 * a Judgement for each of the `cases`. */
GHashTable *minor_ops_find(const GArray *cases, const Judgement *judgements);
