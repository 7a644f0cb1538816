/* How often values exceed a limit, and by how much: an exponential tail through the largest. */
#pragma once

#include <stddef.h>

typedef struct {
    double start;       /* the excess from which the tail is fitted */
    double share;       /* of all values that lie beyond `start` */
    double mean_excess; /* of those, over `start` */
} Tail;

/* `excesses` are positive: those of the `count` values, among `total`, that passed the limit.
 * `prior_excess` counts as one more in the mean, which a few small excesses would understate. */
Tail stats_fit_tail(const double *excesses, size_t count, size_t total, double prior_excess);

/* The chance that a value passes the limit by `excess` or more; 0 if none has passed it. */
double stats_tail_p(const Tail *tail, double excess);
