#include "stats/tail.h"

#include <glib.h>
#include <gsl/gsl_sort.h>
#include <math.h>

enum { FITTED_VALUES = 20 };

Tail stats_fit_tail(const double *excesses, size_t count, size_t total, double prior_excess) {
    if (count == 0)
        return (Tail){.mean_excess = prior_excess};
    double largest[FITTED_VALUES + 1] = {0};
    gsl_sort_largest(largest, MIN(count, FITTED_VALUES + 1), excesses, 1, count);
    size_t fitted = MIN(count, FITTED_VALUES);
    double start = largest[fitted];
    double sum = prior_excess;
    for (size_t i = 0; i < fitted; i++)
        sum += largest[i] - start;
    return (Tail){.start = start,
                  .share = (double)fitted / (double)total,
                  .mean_excess = sum / (double)(fitted + 1)};
}

double stats_tail_p(const Tail *tail, double excess) {
    if (tail->share == 0)
        return 0;
    return fmin(1, tail->share * exp((tail->start - excess) / tail->mean_excess));
}
