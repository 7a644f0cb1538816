/* Warnings of results that cannot be right, and of unlike runs that count as repeats. */
#include "analyses/overhead/overhead.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_NAMED_KEYS = 6 };

/* Keys that differ between true repeats. */
static const char *const incidental_keys[] = {"*seed*", "*dir*",  "*log*",   "*output*", "*file*",
                                              "*path*", "*date*", "*stamp*", "*name",    NULL};

static void add_key(GPtrArray *keys, const char *section, const char *key) {
    const char *name = intern_printf("%s.%s", section, key);
    if (!text_glob_any(incidental_keys, key) && !text_is_among(name, keys))
        g_ptr_array_add(keys, (gpointer)name);
}

/* Adds the keys of a section that `a` has, and `b` lacks or gives another value. */
static void add_differing_keys(GPtrArray *keys, const char *section, Value *a, Value *b) {
    if (!value_is_map(a) || !value_is_map(b))
        return;
    json_object_object_foreach (a, key, value) {
        Value *other = json_object_object_get(b, key);
        bool is_same_number = value_number(value) == value_number(other);
        bool is_same_flag = value_flag(value) == value_flag(other);
        if (!is_same_number && !is_same_flag && !json_object_equal(value, other))
            add_key(keys, section, key);
    }
}

/* `firsts` holds the configuration of the first run with each `identity`. */
static void compare_with_first(GHashTable *firsts, const char *identity, Value *config,
                               const char *section, GPtrArray *keys) {
    Value *first = g_hash_table_lookup(firsts, identity);
    if (!first) {
        g_hash_table_insert(firsts, (gpointer)identity, json_object_get(config));
        return;
    }
    add_differing_keys(keys, section, value_get(first, section), value_get(config, section));
    add_differing_keys(keys, section, value_get(config, section), value_get(first, section));
}

static void release_value(gpointer value) {
    json_object_put(value);
}

/* Only the runs of one folder are compared: another machine may well have other paths. */
void overhead_warn_of_unlike_repeats(Diagnostics *diagnostics, const GArray *joined) {
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(NULL, NULL, NULL, release_value);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    const char *first_unlike = NULL;
    ARRAY_FOREACH (const JoinedRun, run, joined) {
        const RunConfig *config = run->config;
        g_autoptr(Value) document = json_tokener_parse(config->json);
        const char *workload = TEXT_KEY(path_parent(config->folder.key), config->model,
                                        number_key(config->threads), run->workload);
        compare_with_first(firsts, workload, document, "llama-cli", keys);
        if (config->traced)
            compare_with_first(firsts, TEXT_KEY(workload, overhead_tracing_of(run).name), document,
                               "trace", keys);
        if (keys->len && !first_unlike)
            first_unlike = config->folder.path;
    }
    if (first_unlike)
        diag_warn(diagnostics, "unlike-repeats", (Place){first_unlike, 0},
                  "runs that count as repeats, or as each other's baseline, differ in %s",
                  text_list(keys, MOST_NAMED_KEYS))
            ->hint = "list those keys in overhead.group_by to keep the runs apart";
}

void overhead_warn_of_impossible(const Computation *computation) {
    g_autoptr(Rows) runs = rows_in(computation->results, &overhead_runs_schema);
    const OverheadRun *busiest = rows_largest(runs, "probe_load_pct");
    if (busiest && busiest->probe_load_pct > 100)
        diag_warn(computation->diagnostics, "impossible-probe-load", (Place){busiest->run, 0},
                  "the probes' time is %s of all the threads' time, which is impossible",
                  format_quantity(busiest->probe_load_pct, "%"))
            ->hint = "BPF counters add up while a program is loaded; load the probes for each run";
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        const OverheadRun *fastest = rows_smallest(runs, phase_column(phase, "loss_pct"));
        if (fastest && fastest->phases[phase].loss_pct < -100)
            diag_warn(computation->diagnostics, "impossible-speed", (Place){fastest->run, 0},
                      "this traced run's %s speed, %s, is over twice the untraced %s",
                      phase_name(phase), format_quantity(fastest->phases[phase].tok_s, "tok/s"),
                      format_quantity(fastest->phases[phase].baseline_tok_s, "tok/s"))
                ->hint = "check that the run did its work, and that the baseline is its own";
    }
}
