#include "compare/gained_rows.h"

#include "base/number.h"
#include "stats/summary.h"

const Samples *gained_rows_take(Metric *current, const Metric *earlier) {
    const Samples *all = current->samples;
    size_t count = earlier->samples ? earlier->samples->count : 1;
    const double *old = earlier->samples ? earlier->samples->values : &earlier->value;
    if (!all || all->count < count || current->failed == 1 || !has_value(earlier->value))
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (all->values[i] != old[i])
            return NULL;
    if (all->count == count) {
        /* A harness's own summary of equal samples is left as it is. */
        if (current->value == stats_median(all->values, count))
            current->value = earlier->value;
        return NULL;
    }
    current->value = stats_median(all->values + count, all->count - count);
    return samples_new(all->values + count, all->count - count);
}
