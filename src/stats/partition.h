/* Splits jobs over workers so that the last worker finishes soonest. */
#pragma once

#include <stddef.h>

typedef struct {
    const double *sizes; /* from the largest down; none negative */
    size_t count;        /* at least 1 */
    size_t groups;       /* at least 1 */
} Partition;

/* No split beats this: the even share, or the largest job. */
double partition_lower_bound(const Partition *problem);

/* Writes each job's group, from 0, and returns the largest group's sum. The problem is NP-hard, so
 * each search stops after about `effort` elementary steps; small cases are solved exactly. The
 * result depends on the arguments alone. */
double partition_solve(const Partition *problem, long effort, unsigned *group_of);
