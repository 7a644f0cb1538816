/* The results of the tracing overhead analysis. */
#pragma once

#include "records/overhead.h"

/* How a run was traced: a set of flags, and its values of the `group_by` keys. */
typedef struct {
    const char *name; /* in words, and different for each set */
    double flags[FLAG_COUNT];
    const char *group;
    const char *group_dimensions; /* `group` as dimensions; not a column */
} Tracing;

typedef struct {
    const char *run;
    Tracing tracing;
    const char *model;
    double threads, n_tokens;
    double baseline; /* the id of its row in overhead_baselines, which is that row's index + 1 */
    double pooled;
    struct {
        double tok_s, baseline_tok_s, drop_tok_s, loss_pct;
    } phases[PHASE_COUNT];
    double probe_time_ns, probe_calls, probe_load_pct;
} OverheadRun;
extern const Schema overhead_runs_schema;

typedef struct {
    double n;
    double loss_mean_pct, loss_sd_pct, loss_ci_low_pct, loss_ci_high_pct;
    double loss_min_pct, loss_median_pct, loss_max_pct;
    double p, p_holm, p_wilcoxon;
    const char *verdict;
    double loss_clamped_mean_pct, drop_mean_tok_s, drop_sd_tok_s;
    double single_baseline_runs;
} Losses;

/* A row of both tables below; only the second has `threads`, and only the first has verdicts. */
typedef struct {
    Tracing tracing;
    const char *model;
    double threads, runs, runs_needed;
    Losses phases[PHASE_COUNT];
    double probe_load_mean_pct;
} OverheadSummary;
extern const Schema overhead_summary_schema, overhead_threads_schema;

#define VERDICT_SLOWER "slower"
#define VERDICT_FASTER "faster"
#define VERDICT_TOO_FEW "too few runs"
#define VERDICT_NOISE "within noise"

typedef struct {
    const char *flag;
    double pairs, runs;
    struct {
        double cost_pct, cost_ci_low_pct, cost_ci_high_pct;
    } phases[PHASE_COUNT];
    double probe_load_cost_pct;
} FlagCost;
extern const Schema overhead_flags_schema;

/* A row of both tables below: over a set's runs, or in one `run`. */
typedef struct {
    const char *run;
    Tracing tracing;
    const char *probe;
    double pooled, runs, calls, time_ns, ns_per_call, share_pct;
} ProbeCost;
extern const Schema overhead_probes_schema, overhead_run_probes_schema;

typedef struct {
    double id;
    const char *model;
    double threads;
    const char *origin, *source;
    double runs;
    struct {
        double n, tok_s, sd_tok_s;
        const Samples *repeats_tok_s;
    } phases[PHASE_COUNT];
} Baseline;
extern const Schema overhead_baselines_schema;

/* "prefill" or "decode"; and the id of one of that phase's columns, such as decode_loss_pct. */
const char *phase_name(Phase phase);
const char *phase_column(Phase phase, const char *field);

/* The column of a flag, which gives its id, title and meaning. */
const Column *flag_column(TraceFlag flag);
