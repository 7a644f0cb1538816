/* A file that gains rows each night gives its whole past as samples. Only the new ones count. */
#pragma once

#include "records/metrics.h"

/* The samples that `current` has after all those of `earlier`; NULL unless it begins with them.
 * Its value becomes their median. If it has gained none, it takes the earlier value. It keeps all
 * its samples, by which the next run is recognised in turn. */
const Samples *gained_rows_take(Metric *current, const Metric *earlier);
