/* A target and its steps: the common form of every build tool's records. */
#pragma once

#include "analyses/build_cost/build_cost.h"

typedef struct {
    const char *unit; /* a SoC's steps with one name add up to one unit */
    const char *part, *file_type;
    double duration_s, size_bytes;
    double failed;         /* 1, 0, or missing where the log would not say */
    double start_s, end_s; /* on any one clock; missing when the steps share none */
    double weighted_s;     /* set by target_schedule */
    double frontend_s, backend_s;
} TargetStep;

typedef struct {
    const Computation *computation;
    BuildSummary summary;
    GArray *steps;       /* TargetStep */
    bool is_incomplete;  /* the build stopped at an error */
    const Rows *details; /* CompileDetail, unit by unit; or NULL */
} Target;

/* The caller adds steps, and fills what only it knows of the summary. */
Target *target_new(const Computation *computation, const char *tool, const char *name,
                   const char *source);
void target_free(Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

/* Adds a step with no other value; the result is valid until the next is added. */
TargetStep *target_add_step(Target *target, const char *unit, const char *part, double duration_s);

/* Of `builds`, which hold Rows of steps in the order in which they ran, the index of the one that
 * build_cost.build asks for; -1 for every step's latest time, or if there is no build. */
int chosen_build(const Computation *computation, const GPtrArray *builds);

/* For a log of many builds: records which is shown, and warns if it ran few of the known steps. */
void target_set_build(Target *target, int chosen, double known_steps);

/* The folder under which an output is added up. */
const char *output_directory(const char *output);

/* Adds the target to every result table, unless it has no steps. */
void target_finish(Target *target);

/* Its part for target_finish: the timeline, parallelism and weighted times, if all steps have
 * times. Reorders the steps. */
void target_schedule(Target *target);

/* Its part for target_finish: splits the units, longest first, over workers. */
void target_plan_workers(const Target *target, const Rows *units);

/* trees.c: these give a total its costs, from BuildCost or from CompileDetail rows. */
void track_steps(Metric *metric, const BuildSummary *summary, const Rows *units);
void track_front_end(Metric *metric, const Rows *details);
