#include "analyses/overhead/overhead.h"

static const char *check_baselines(const Value *setting) {
    g_autoptr(GArray) speeds = array_new(UntracedSpeeds);
    return overhead_parse_baselines(setting, speeds);
}

static const Option options[] = {
    {"baselines", OPTION_TREE,
     "Untraced speeds in tokens/s, which take the place of any found in files; a list of speeds "
     "gives repeats",
     .example = "[{model: Gemma2-2B, threads: 4, prefill_speed: 14.1, decode_speed: [4.6, 4.5]}]",
     .check = check_baselines},
    {"probes", OPTION_LIST, "Names or globs of the BPF programs that belong to the tracer",
     "[llama_decode_start, llama_decode_end, ggml_backend_graph_compute_async_start, "
     "ggml_backend_graph_compute_async_end, ggml_compute_forward_start, ggml_compute_forward_end]"},
    {"group_by", OPTION_LIST,
     "Keys of the runs' configuration that split the sets of flags further",
     .example = "[llama-cli.n_tokens]"},
    {"models", OPTION_LIST,
     "Names or globs of the models that the pooled rows cover (default: all)",
     .example = "[\"LLaMA*\", Gemma2-2B]"},
    {0},
};

static const Schema *const tables[] = {&overhead_summary_schema,   &overhead_runs_schema,
                                       &overhead_threads_schema,   &overhead_flags_schema,
                                       &overhead_probes_schema,    &overhead_run_probes_schema,
                                       &overhead_baselines_schema, NULL};

const Analysis overhead_analysis = {
    .name = "overhead",
    .title = "Tracing overhead",
    .summary = "Show how much an eBPF tracer slows inference",
    .method =
        "A run's loss is (untraced speed − traced speed) / untraced speed, and may be "
        "negative. Losses are tested against zero with Wilcoxon's signed-rank test, with Holm's "
        "correction over the sets of flags. The spread of repeated baselines widens the "
        "interval (Cochran and Cox), and p is then the larger of Wilcoxon's and the one "
        "that goes with that interval. Probe load is the probes' time divided by the "
        "inference time of all threads.",
    .options = {"overhead", options},
    .tables = tables,
    .compute = overhead_compute,
    .present = overhead_present,
};
