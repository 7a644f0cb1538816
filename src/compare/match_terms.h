/* Matches the results that a cosmetic edit of a table has renamed, by the terms of their names. */
#pragma once

#include "base/diag.h"
#include "records/metrics.h"

/* `matches` has the earlier result, or NULL, for each of `current`. This fills its gaps from those
 * of `earlier` that it does not hold yet. A pair's units may differ, but they convert. All are
 * `const Metric *`, and `diagnostics` may be NULL. */
void match_by_terms(const GPtrArray *current, const GPtrArray *earlier, GPtrArray *matches,
                    Diagnostics *diagnostics);
