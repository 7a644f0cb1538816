/* Picks the tracer's probes from each run's BPF programs, and adds up what they cost. */
#include "analyses/overhead/overhead.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

enum { KERNEL_NAME_LENGTH = 15 };

typedef enum {
    FAULT_NO_LISTING,
    FAULT_NO_STATISTICS,
    FAULT_NO_PROBES,
    FAULT_HALF_COUNTED,
    FAULT_AMBIGUOUS,
    FAULT_NO_TOKENS,
    FAULT_COUNT,
} Fault;

static const struct {
    const char *code, *file, *message, *hint;
} fault_texts[] = {
    {"no-bpf-listing", "bpftool_prog.json",
     "probe load is missing, since this file is absent or lists no program",
     "save the output of 'bpftool -j prog show', run as root, while the probes are loaded"},
    {"no-bpf-statistics", "bpftool_prog.json",
     "probe load is missing, since no probe has statistics",
     "kernel.bpf_stats_enabled was off; run 'sysctl -w kernel.bpf_stats_enabled=1' before tracing"},
    {"no-probes", "bpftool_prog.json", "probe load is missing, since no program is a known probe",
     "name the tracer's programs in overhead.probes"},
    {"half-counted-probe", "bpftool_prog.json",
     "probe time or calls are too low, since a probe has only one of run_time_ns and run_cnt"},
    {"ambiguous-probe", "bpftool_prog.json",
     "probe load may be too high, since more programs share a truncated name than overhead.probes "
     "names",
     "a newer bpftool prints whole names"},
    {"no-token-counts", "metrics.json",
     "probe load is missing, since n_input_tokens or n_output_tokens is not a count"},
};

/* The runs with one fault, which get one warning between them. */
typedef struct {
    const char *first;
    double count;
} Affected;

static void note_fault(Affected *affected, Fault fault, const OverheadRun *run) {
    if (affected[fault].count == 0)
        affected[fault].first = run->run;
    affected[fault].count++;
}

static void warn_of_faults(Diagnostics *diagnostics, const Affected *affected) {
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (affected[fault].count == 0)
            continue;
        const char *others = format_count(affected[fault].count - 1, "other run", "other runs");
        Place place = {intern_printf("%s/%s", affected[fault].first, fault_texts[fault].file), 0};
        diag_warn(diagnostics, fault_texts[fault].code, place, "%s%s", fault_texts[fault].message,
                  affected[fault].count > 1 ? intern_printf(" (likewise in %s)", others) : "")
            ->hint = fault_texts[fault].hint;
    }
}

/* Counters run from a program's loading, so one that stays loaded has those of the runs before.
 * Its listings are in order of their counts, whatever their folders are called. */
Table *overhead_programs_by_run(const Dataset *records) {
    g_autoptr(Rows) listed = rows_in(records, &bpf_programs_schema);
    Table *programs = rows_to_table(listed);
    g_autoptr(Rows) known =
        rows_keep_present(rows_keep_present(rows_of(programs), "id"), "loaded_at");
    rows_sort(rows_keep_present(known, "time_ns"), "-time_ns");
    g_autoptr(GPtrArray) loadings = rows_group(known, "id loaded_at name");
    POINTERS_FOREACH (const Rows, latest_first, loadings) {
        for (size_t k = 1; k < rows_length(latest_first); k++) {
            BpfProgram *later = rows_at(latest_first, k - 1);
            const BpfProgram *earlier = rows_at(latest_first, k);
            later->time_ns -= earlier->time_ns;
            later->calls -= earlier->calls;
        }
    }
    return programs;
}

typedef struct {
    const char *probe;   /* NULL when the program is not the tracer's */
    size_t alternatives; /* how many probes a truncated name may stand for; 0 for a whole name */
} Match;

static Match match_probe(const char *const *probes, const char *name) {
    if (!name || text_glob_any(probes, name))
        return (Match){.probe = name};
    Match match = {0};
    size_t shared = 0; /* the length of the start that all the alternatives have */
    for (; *probes && strlen(name) == KERNEL_NAME_LENGTH; probes++) {
        if (!g_str_has_prefix(*probes, name))
            continue;
        match.alternatives += strchr(*probes, '*') ? G_MAXINT : 1;
        if (!match.probe) {
            match.probe = *probes;
            shared = strlen(*probes);
        }
        while (strncmp(match.probe, *probes, shared) != 0)
            shared--;
    }
    if (match.probe && match.probe[shared])
        match.probe = intern_printf("%.*s*", (int)shared, match.probe);
    return match;
}

/* Adds a row for each probe that ran. Returns a bit for each Fault. */
static unsigned add_run_probes(const Computation *computation, OverheadRun *run,
                               const Rows *programs) {
    const char *const *probes = setting_list(computation->settings, "overhead.probes");
    g_autoptr(GPtrArray) names = rows_group(programs, "name");
    unsigned faults = 0;
    bool any_probe = false;
    POINTERS_FOREACH (const Rows, namesakes, names) {
        Match match = match_probe(probes, ((const BpfProgram *)rows_at(namesakes, 0))->name);
        ProbeCost cost = {.run = run->run,
                          .tracing = run->tracing,
                          .probe = match.probe,
                          .pooled = run->pooled,
                          .calls = rows_sum(namesakes, "calls"),
                          .time_ns = rows_sum(namesakes, "time_ns")};
        any_probe |= match.probe != NULL;
        if (!match.probe || (!has_value(cost.calls) && !has_value(cost.time_ns)))
            continue;
        bool whole = true;
        ROWS_FOREACH (const BpfProgram, program, namesakes)
            whole &= has_value(program->calls) == has_value(program->time_ns);
        if (!whole)
            faults |= 1U << FAULT_HALF_COUNTED;
        if (match.alternatives && rows_length(namesakes) > match.alternatives)
            faults |= 1U << FAULT_AMBIGUOUS;
        cost.ns_per_call = whole ? ratio(cost.time_ns, cost.calls) : NAN;
        dataset_append_copy(computation->results, &overhead_run_probes_schema, &cost);
        run->probe_time_ns = add_present(run->probe_time_ns, cost.time_ns);
        run->probe_calls = add_present(run->probe_calls, cost.calls);
    }
    if (!(run->probe_time_ns > 0 || run->probe_calls > 0))
        run->probe_time_ns = run->probe_calls = NAN;
    if (has_value(run->probe_time_ns))
        return faults;
    bool any_statistics = has_value(rows_sum(programs, "time_ns"));
    Fault cause = any_statistics && !any_probe ? FAULT_NO_PROBES : FAULT_NO_STATISTICS;
    return faults | 1U << cause;
}

static double probe_load_pct(const OverheadRun *run, const RunSpeeds *speeds) {
    double seconds = 0;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        seconds += speeds->tokens[phase] / speeds->tok_s[phase];
    double load = 100 * ratio(run->probe_time_ns / 1e9, seconds * run->threads);
    return load < NUMBER_LIMIT ? load : NAN;
}

static void add_set_probes(Dataset *results, const Rows *of_set) {
    g_autoptr(GPtrArray) probes = rows_group(of_set, "probe");
    double set_time_ns = rows_sum(of_set, "time_ns");
    for (unsigned i = 0; i < probes->len; i++) {
        Rows *costs = rows_keep_present(probes->pdata[i], "ns_per_call");
        if (!rows_length(costs))
            continue;
        ProbeCost cost = *(const ProbeCost *)rows_at(costs, 0);
        cost.runs = (double)rows_length(costs);
        cost.calls = rows_sum(costs, "calls") / cost.runs;
        cost.time_ns = rows_sum(costs, "time_ns") / cost.runs;
        cost.ns_per_call = ratio(cost.time_ns, cost.calls);
        cost.share_pct = 100 * ratio(rows_sum(costs, "time_ns"), set_time_ns);
        dataset_append_copy(results, &overhead_probes_schema, &cost);
    }
}

void overhead_add_probes(const Computation *computation, const GArray *traced) {
    Table *runs = dataset_table(computation->results, &overhead_runs_schema);
    Affected affected[FAULT_COUNT] = {0};
    for (unsigned i = 0; i < traced->len; i++) {
        const JoinedRun *joined = &g_array_index(traced, JoinedRun, i);
        OverheadRun *run = table_row(runs, i);
        unsigned faults = joined->programs ? add_run_probes(computation, run, joined->programs)
                                           : 1U << FAULT_NO_LISTING;
        run->probe_load_pct = probe_load_pct(run, joined->speeds);
        if (has_value(run->probe_time_ns) && !has_value(run->probe_load_pct))
            faults |= 1U << FAULT_NO_TOKENS;
        for (Fault fault = 0; fault < FAULT_COUNT; fault++)
            if (faults >> fault & 1)
                note_fault(affected, fault, run);
    }
    warn_of_faults(computation->diagnostics, affected);
    g_autoptr(Rows) costs = rows_in(computation->results, &overhead_run_probes_schema);
    g_autoptr(GPtrArray) sets =
        rows_group(rows_sort(rows_keep_number(costs, "pooled", 1), "tracing"), "tracing");
    for (unsigned i = 0; i < sets->len; i++)
        add_set_probes(computation->results, sets->pdata[i]);
}
