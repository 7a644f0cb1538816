/* Joins the records of each run folder, and runs the steps in turn. */
#include "analyses/overhead/overhead.h"

#include "base/text.h"

static void warn_left_out(const Computation *computation, RunFolder folder, const char *file) {
    diag_warn(computation->diagnostics, "run-left-out", (Place){folder.path, 0},
              "this run is left out, since its %s was not read", file);
}

/* An array of JoinedRun, which borrows from `listings`: the programs of each folder. */
static GArray *join_runs(const Computation *computation, const GPtrArray *listings) {
    g_autoptr(Rows) configs = rows_in(computation->records, &run_configs_schema);
    g_autoptr(Rows) speeds = rows_in(computation->records, &run_speeds_schema);
    g_autoptr(GPtrArray) speed_groups = rows_group(speeds, "folder");
    g_autoptr(GHashTable) unmatched = groups_by_text(speed_groups, "folder");
    g_autoptr(GHashTable) programs = groups_by_text(listings, "folder");
    GArray *joined = array_new(JoinedRun);
    ROWS_FOREACH (const RunConfig, config, configs) {
        const Rows *own = g_hash_table_lookup(unmatched, config->folder.key);
        if (own)
            array_push(joined,
                       &(JoinedRun){.config = config,
                                    .speeds = rows_at(own, 0),
                                    .programs = g_hash_table_lookup(programs, config->folder.key)});
        else
            warn_left_out(computation, config->folder, "metrics.json");
        g_hash_table_remove(unmatched, config->folder.key);
    }
    ROWS_FOREACH (const RunSpeeds, lone, speeds)
        if (g_hash_table_contains(unmatched, lone->folder.key))
            warn_left_out(computation, lone->folder, "configuration");
    return joined;
}

static void add_run(const Computation *computation, const JoinedRun *joined) {
    const char *const *models = setting_list(computation->settings, "overhead.models");
    OverheadRun *run = dataset_append(computation->results, &overhead_runs_schema);
    run->run = joined->config->folder.path;
    run->tracing = overhead_tracing_of(joined);
    run->model = joined->config->model;
    run->threads = joined->config->threads;
    run->n_tokens = joined->config->n_tokens;
    run->pooled = !*models || text_glob_any(models, run->model);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        run->phases[phase].tok_s = joined->speeds->tok_s[phase];
}

static void warn_of_unknown_models(const Computation *computation) {
    g_autoptr(Rows) runs = rows_in(computation->results, &overhead_runs_schema);
    g_autoptr(GPtrArray) models = rows_distinct(runs, "model");
    const char *const *globs = setting_list(computation->settings, "overhead.models");
    for (; *globs && models->len; globs++) {
        bool found = false;
        for (unsigned i = 0; i < models->len && !found; i++)
            found = text_glob(*globs, models->pdata[i]);
        if (!found)
            diag_warn(computation->diagnostics, "unknown-model", NOWHERE,
                      "overhead.models: '%s' matches no model; the runs have %s", *globs,
                      text_list(models, 6));
    }
}

void overhead_compute(const Computation *computation) {
    g_autoptr(Table) counted = overhead_programs_by_run(computation->records);
    g_autoptr(Rows) programs = rows_of(counted);
    g_autoptr(GPtrArray) listings = rows_group(programs, "folder");
    g_autoptr(GArray) joined = join_runs(computation, listings);
    if (!joined->len && !dataset_find(computation->records, &untraced_speeds_schema))
        return;
    overhead_group_runs(computation, joined);
    overhead_warn_of_unlike_repeats(computation->diagnostics, joined);
    g_autoptr(GArray) traced = array_new(JoinedRun);
    g_autoptr(GArray) untraced = array_new(JoinedRun);
    ARRAY_FOREACH (const JoinedRun, run, joined) {
        array_push(run->config->traced ? traced : untraced, run);
        if (run->config->traced)
            add_run(computation, run);
    }
    warn_of_unknown_models(computation);
    overhead_add_losses(computation, traced, untraced);
    overhead_add_probes(computation, traced);
    overhead_warn_of_impossible(computation);
    overhead_add_summaries(computation);
    overhead_add_flag_costs(computation->results);
}
