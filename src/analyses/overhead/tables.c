#include "analyses/overhead/tables.h"

#include "base/intern.h"

/* clang-format off */
#define TRACING_COLUMN(Row, id, field, type, title, text) \
    {id, offsetof(Row, tracing.field), type, ROLE_KEY, title, .help = text}
#define TRACING_COLUMNS(Row) \
    TRACING_COLUMN(Row, "tracing", name, COLUMN_TEXT, "Tracing", "The flags and the group, in words"), \
    TRACING_COLUMN(Row, "structure", flags[FLAG_STRUCTURE], COLUMN_FLAG, "Structure", "trace.structrual_info"), \
    TRACING_COLUMN(Row, "counters", flags[FLAG_COUNTERS], COLUMN_FLAG, "Counters", "trace.open_perf"), \
    TRACING_COLUMN(Row, "all_ops", flags[FLAG_ALL_OPS], COLUMN_FLAG, "All ops", "trace.activated_ops is empty"), \
    TRACING_COLUMN(Row, "perf_buffer", flags[FLAG_PERF_BUFFER], COLUMN_FLAG, "Perf buffer", "trace.ring_buffer is false"), \
    TRACING_COLUMN(Row, "group", group, COLUMN_TEXT, "Group", "The values of the keys in overhead.group_by")

/* Two columns, decode_FIELD and prefill_FIELD, whose titles follow "Decode" and "Prefill". */
#define PHASED(Row, field, type, title, ...) \
    {"decode_" #field, offsetof(Row, phases[DECODE].field), type, ROLE_MEASURE, "Decode" title, __VA_ARGS__}, \
    {"prefill_" #field, offsetof(Row, phases[PREFILL].field), type, ROLE_MEASURE, "Prefill" title, __VA_ARGS__}
#define PHASED_MEASURE(Row, field, ...) PHASED(Row, field, COLUMN_NUMBER, __VA_ARGS__)

#define LOSS_COLUMNS \
    COUNT(OverheadSummary, runs, "All runs", .help = "With or without a baseline"), \
    {"n", offsetof(OverheadSummary, phases[DECODE].n), COLUMN_INTEGER, ROLE_MEASURE, "Runs", .help = "Runs with a decode loss"}, \
    {"prefill_n", offsetof(OverheadSummary, phases[PREFILL].n), COLUMN_INTEGER, ROLE_MEASURE, "Prefill runs", .help = "Runs with a prefill loss"}, \
    PHASED_MEASURE(OverheadSummary, loss_mean_pct, " loss", "%", BETTER_LOWER, "The mean of the signed losses"), \
    PHASED_MEASURE(OverheadSummary, loss_sd_pct, " sd", "%", .help = "Their sample standard deviation"), \
    PHASED_MEASURE(OverheadSummary, loss_ci_low_pct, " low", "%", .help = "Start of the mean's 95% interval, with the spread of repeated baselines"), \
    PHASED_MEASURE(OverheadSummary, loss_ci_high_pct, " high", "%", .help = "End of that interval"), \
    PHASED_MEASURE(OverheadSummary, loss_min_pct, " minimum", "%", .help = "The smallest loss of a run"), \
    PHASED_MEASURE(OverheadSummary, loss_max_pct, " maximum", "%", .help = "The largest loss of a run"), \
    MEASURE(OverheadSummary, probe_load_mean_pct, "Probe load", "%", BETTER_LOWER, "The mean over the runs that have one")
/* clang-format on */

static const Column run_columns[] = {
    KEY_TEXT(OverheadRun, run, "Run", .identifies = "run", .help = "Its folder"),
    KEY_TEXT(OverheadRun, model, "Model"),
    KEY_INTEGER(OverheadRun, threads, "Threads"),
    TRACING_COLUMNS(OverheadRun),
    NOTE_INTEGER(OverheadRun, n_tokens, "Tokens", .help = "llama-cli.n_tokens"),
    NOTE_INTEGER(OverheadRun, baseline, "Baseline", .help = "An id in overhead_baselines"),
    NOTE_FLAG(OverheadRun, pooled, "Pooled", .help = "overhead.models includes its model"),
    PHASED_MEASURE(OverheadRun, tok_s, "", "tok/s", BETTER_HIGHER),
    PHASED_MEASURE(OverheadRun, baseline_tok_s, " baseline", "tok/s", BETTER_HIGHER),
    PHASED_MEASURE(OverheadRun, drop_tok_s, " drop", "tok/s", BETTER_LOWER, "baseline − measured"),
    PHASED_MEASURE(OverheadRun, loss_pct, " loss", "%", BETTER_LOWER,
                   "drop / baseline; negative when the traced run was faster"),
    MEASURE(OverheadRun, probe_time_ns, "Probe time", "ns", BETTER_LOWER),
    COUNT(OverheadRun, probe_calls, "Probe calls"),
    MEASURE(OverheadRun, probe_load_pct, "Probe load", "%", BETTER_LOWER,
            "Probe time / (inference time × threads)"),
    {0},
};
const Schema overhead_runs_schema = {
    "overhead_runs",
    "Traced runs",
    "a traced run",
    sizeof(OverheadRun),
    run_columns,
    "tracing model threads decode_tok_s decode_loss_pct prefill_loss_pct probe_load_pct"};

static const Column summary_columns[] = {
    TRACING_COLUMNS(OverheadSummary),
    KEY_TEXT(OverheadSummary, model, "Model", .help = "Empty for the pooled models"),
    LOSS_COLUMNS,
    PHASED_MEASURE(OverheadSummary, loss_median_pct, " median", "%", BETTER_LOWER,
                   "The median loss, whose sign tells slower from faster"),
    PHASED_MEASURE(OverheadSummary, p, " p", "p",
                   .help = "Wilcoxon's p; with repeated baselines, the larger of that and the p "
                           "of a t test that includes their spread"),
    PHASED_MEASURE(OverheadSummary, p_holm, " p, Holm", "p",
                   .help = "That p, corrected over the sets with the same model"),
    PHASED_MEASURE(OverheadSummary, p_wilcoxon, " p, Wilcoxon", "p",
                   .help = "Wilcoxon's p alone, which takes the baselines as exact"),
    PHASED(OverheadSummary, verdict, COLUMN_TEXT, " verdict",
           .help = "By the corrected p at 0.05: slower, faster, within noise or too few runs"),
    COUNT(OverheadSummary, runs_needed, "Runs needed",
          .help = "The fewest runs per set with which the corrected p can fall below 0.05"),
    PHASED_MEASURE(OverheadSummary, loss_clamped_mean_pct, " clamped", "%",
                   .help =
                       "The mean with negative losses set to 0: biased, for matching old figures"),
    PHASED_MEASURE(OverheadSummary, drop_mean_tok_s, " drop", "tok/s", BETTER_LOWER),
    PHASED_MEASURE(OverheadSummary, drop_sd_tok_s, " drop sd", "tok/s"),
    PHASED(OverheadSummary, single_baseline_runs, COLUMN_INTEGER,
           " runs with an unrepeated baseline",
           .help = "Runs whose baseline has no spread, so that its error is left out"),
    {0},
};
const Schema overhead_summary_schema = {
    "overhead_summary",
    "Tracing overhead",
    "a set of flags, for one model or for all",
    sizeof(OverheadSummary),
    summary_columns,
    "tracing model n decode_loss_mean_pct decode_p_holm prefill_loss_mean_pct prefill_p_holm"};

static const Column thread_columns[] = {
    TRACING_COLUMNS(OverheadSummary),
    KEY_TEXT(OverheadSummary, model, "Model"),
    KEY_INTEGER(OverheadSummary, threads, "Threads"),
    LOSS_COLUMNS,
    {0},
};
const Schema overhead_threads_schema = {"overhead_threads", "Tracing overhead by thread count",
                                        "a set of flags, for one model and thread count",
                                        sizeof(OverheadSummary), thread_columns};

static const Column flag_columns[] = {
    KEY_TEXT(FlagCost, flag, "Flag"),
    COUNT(FlagCost, pairs, "Pairs",
          .help = "Pairs of configurations, model and threads included, that differ in it alone"),
    COUNT(FlagCost, runs, "Runs", .help = "The runs of those pairs"),
    PHASED_MEASURE(FlagCost, cost_pct, " cost", "%", BETTER_LOWER,
                   "Loss with the flag less loss without, in points, averaged over the pairs"),
    PHASED_MEASURE(FlagCost, cost_ci_low_pct, " low", "%", .help = "Start of its 95% interval"),
    PHASED_MEASURE(FlagCost, cost_ci_high_pct, " high", "%", .help = "End of that interval"),
    MEASURE(FlagCost, probe_load_cost_pct, "Probe load cost", "%", BETTER_LOWER,
            "The same difference in probe load"),
    {0},
};
const Schema overhead_flags_schema = {"overhead_flags", "What each tracing flag costs",
                                      "a flag that was measured both on and off", sizeof(FlagCost),
                                      flag_columns};

#define PROBE_HELP "A name that ends in * stands for the probes whose truncated names are equal"

static const Column probe_columns[] = {
    TRACING_COLUMNS(ProbeCost),
    KEY_TEXT(ProbeCost, probe, "Probe", .help = PROBE_HELP),
    COUNT(ProbeCost, runs, "Runs"),
    MEASURE(ProbeCost, calls, "Calls per run", .help = "The mean over the runs"),
    MEASURE(ProbeCost, time_ns, "Time per run", "ns", BETTER_LOWER),
    MEASURE(ProbeCost, ns_per_call, "Time per call", "ns", BETTER_LOWER, "All time / all calls"),
    MEASURE(ProbeCost, share_pct, "Share", "%", .help = "Of the set's probe time"),
    {0},
};
const Schema overhead_probes_schema = {"overhead_probes", "Probe costs",
                                       "a probe under a set of flags, over the pooled models",
                                       sizeof(ProbeCost), probe_columns};

static const Column run_probe_columns[] = {
    KEY_TEXT(ProbeCost, run, "Run", .identifies = "run"),
    TRACING_COLUMNS(ProbeCost),
    NOTE_FLAG(ProbeCost, pooled, "Pooled", .help = "overhead.models includes the run's model"),
    KEY_TEXT(ProbeCost, probe, "Probe", .help = PROBE_HELP),
    COUNT(ProbeCost, calls, "Calls"),
    MEASURE(ProbeCost, time_ns, "Time", "ns", BETTER_LOWER),
    MEASURE(ProbeCost, ns_per_call, "Time per call", "ns", BETTER_LOWER),
    {0},
};
const Schema overhead_run_probes_schema = {"overhead_run_probes", "Probe costs by run",
                                           "a probe in one run", sizeof(ProbeCost),
                                           run_probe_columns};

static const Column baseline_columns[] = {
    KEY_INTEGER(Baseline, id, "Id"),
    KEY_TEXT(Baseline, model, "Model"),
    KEY_INTEGER(Baseline, threads, "Threads"),
    NOTE_TEXT(Baseline, origin, "From", .help = "setting, untraced runs or CSV"),
    NOTE_TEXT(Baseline, source, "File", .identifies = "file",
              .help = "The file or run folder of its first repeat"),
    COUNT(Baseline, runs, "Traced runs", .help = "How many are measured against it; 0 if unused"),
    PHASED(Baseline, n, COLUMN_INTEGER, " repeats", NULL),
    PHASED_MEASURE(Baseline, tok_s, "", "tok/s", BETTER_HIGHER, "The mean of the repeats"),
    PHASED_MEASURE(Baseline, sd_tok_s, " sd", "tok/s"),
    PHASED(Baseline, repeats_tok_s, COLUMN_SAMPLES, " speeds", "tok/s"),
    {0},
};
const Schema overhead_baselines_schema = {
    "overhead_baselines",
    "Untraced speeds",
    "the baseline of a model and thread count",
    sizeof(Baseline),
    baseline_columns,
    "model threads origin decode_n decode_tok_s decode_sd_tok_s prefill_tok_s prefill_sd_tok_s"};

const char *phase_name(Phase phase) {
    return phase == DECODE ? "decode" : "prefill";
}

const char *phase_column(Phase phase, const char *field) {
    return intern_printf("%s_%s", phase_name(phase), field);
}

const Column *flag_column(TraceFlag flag) {
    static const char *const ids[] = {"structure", "counters", "all_ops", "perf_buffer"};
    return schema_column(&overhead_runs_schema, ids[flag]);
}
