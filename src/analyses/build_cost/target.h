/* What kernel records and ninja logs both come down to: a target and its steps. */
#pragma once

#include "analyses/build_cost/build_cost.h"

typedef struct {
    const char *unit; /* a SoC's steps with one name add up to one unit */
    const char *part, *file_type;
    double duration_s, size_bytes;
    double failed;         /* 1, 0, or missing where the log would not say */
    double start_s, end_s; /* on any one clock; missing when the steps share none */
    double weighted_s;     /* set by target_schedule */
} Step;

typedef struct {
    const Computation *computation;
    BuildSummary summary;
    GArray *steps; /* Step */
} Target;

/* The caller adds steps, and fills what only it knows of the summary. */
Target *target_new(const Computation *computation, const char *name, const char *source);
void target_free(Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

/* Adds the target to every result table, unless it has no steps. */
void target_finish(Target *target);

/* Its part for target_finish: the timeline, parallelism and weighted times, if all steps have
 * times. Reorders the steps. */
void target_schedule(Target *target);

/* Its part for target_finish: splits the units, longest first, over workers. */
void target_plan_workers(const Target *target, const Rows *units);
