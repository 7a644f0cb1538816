/* The steps of the tracing overhead analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/overhead/tables.h"

/* The records of one run folder, joined. */
typedef struct {
    const RunConfig *config;
    const RunSpeeds *speeds;
    const Rows *programs;         /* NULL without a listing */
    const char *group;            /* its values of the `group_by` keys, or NULL */
    const char *group_dimensions; /* the same as dimensions */
    const char *workload; /* what an untraced run must share with it, beside model and threads */
} JoinedRun;

void overhead_compute(const Computation *computation);
void overhead_present(const Presentation *presentation);

/* grouping.c: sets `group` and `workload` in an array of JoinedRun. */
void overhead_group_runs(const Computation *computation, GArray *joined);
Tracing overhead_tracing_of(const JoinedRun *run);
const char *overhead_dimensions_of(const Tracing *tracing);

/* baseline_setting.c: appends the UntracedSpeeds in overhead.baselines; returns a fault or NULL. */
const char *overhead_parse_baselines(const Value *setting, GArray *speeds);

/* probes.c: a copy of the BpfProgram records, each with the counts of its own run alone. */
Table *overhead_programs_by_run(const Dataset *records);

/* baselines.c and probes.c fill in overhead_runs, whose nth row is the nth of `traced`. */
void overhead_add_losses(const Computation *computation, const GArray *traced,
                         const GArray *untraced);
void overhead_add_probes(const Computation *computation, const GArray *traced);

/* summary.c and flags.c work from the finished overhead_runs. */
void overhead_add_summaries(const Computation *computation);
void overhead_add_flag_costs(Dataset *results);

/* checks.c: the first takes an array of JoinedRun, and the second the finished overhead_runs. */
void overhead_warn_of_unlike_repeats(Diagnostics *diagnostics, const GArray *joined);
void overhead_warn_of_impossible(const Computation *computation);
