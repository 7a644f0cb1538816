/* Finds each traced run's baseline, and its losses against it. */
#include "analyses/overhead/overhead.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "stats/summary.h"
#include "table/format.h"

#include <string.h>

#define FROM_SETTING "setting"
#define FROM_RUNS "untraced runs"
#define FROM_CSV "CSV"
#define TOP "." /* the folder above every PATH */

typedef struct {
    UntracedSpeeds speeds;
    const char *origin;
    const char *workload; /* of an untraced run */
    bool used;
    size_t nearest; /* the depth of the deepest folder in which a run found it */
} Repeat;

/* Repeats that a run may be measured against: those of one origin in a folder; or, if it has none
 * of its own, those below it. */
typedef struct {
    GPtrArray *repeats;
    bool own;
    double id; /* of its row; 0 until it has one */
} Pool;

typedef struct {
    GArray *repeats;   /* Repeat */
    GHashTable *pools; /* by pool_key */
    Table *baselines;
} BaselineIndex;

static void pool_free(gpointer pool) {
    g_ptr_array_unref(((Pool *)pool)->repeats);
    g_free(pool);
}

static Repeat *first_of(const Pool *pool) {
    return pool->repeats->pdata[0];
}

static const char *pool_key(const char *origin, const char *folder, const char *model,
                            double threads, const char *workload) {
    return TEXT_KEY(origin, folder, model, number_key(threads), workload);
}

static Pool *add_to_pool(GHashTable *pools, Repeat *repeat, const char *folder,
                         const char *workload) {
    const char *key =
        pool_key(repeat->origin, folder, repeat->speeds.model, repeat->speeds.threads, workload);
    Pool *pool = g_hash_table_lookup(pools, key);
    if (!pool) {
        pool = g_memdup2(&(Pool){.repeats = g_ptr_array_new()}, sizeof *pool);
        g_hash_table_insert(pools, (gpointer)key, pool);
    }
    g_ptr_array_add(pool->repeats, repeat);
    return pool;
}

static const char *folder_above(const char *path) {
    return text_is_one_of(path, TOP "|/") ? NULL : path_parent(path);
}

static const char *folder_of(const Repeat *repeat) {
    return repeat->speeds.source ? path_parent(repeat->speeds.source) : TOP;
}

static void add_to_folders_above(GHashTable *pools, Repeat *repeat, const char *workload) {
    for (const char *at = folder_of(repeat); (at = folder_above(at));) {
        const Pool *pool =
            g_hash_table_lookup(pools, pool_key(repeat->origin, at, repeat->speeds.model,
                                                repeat->speeds.threads, workload));
        if (pool && pool->own)
            return;
        add_to_pool(pools, repeat, at, workload);
    }
}

static void index_repeats(GHashTable *pools, GArray *repeats) {
    ARRAY_FOREACH (Repeat, repeat, repeats) {
        add_to_pool(pools, repeat, folder_of(repeat), NULL)->own = true;
        if (repeat->workload)
            add_to_pool(pools, repeat, folder_of(repeat), repeat->workload)->own = true;
    }
    ARRAY_FOREACH (Repeat, repeat, repeats) {
        add_to_folders_above(pools, repeat, NULL);
        if (repeat->workload)
            add_to_folders_above(pools, repeat, repeat->workload);
    }
}

static GArray *gather_repeats(const Computation *computation, const GArray *untraced) {
    GArray *repeats = array_new(Repeat);
    g_autoptr(GArray) configured = array_new(UntracedSpeeds);
    overhead_parse_baselines(setting_value(computation->settings, "overhead.baselines"),
                             configured);
    ARRAY_FOREACH (const UntracedSpeeds, speeds, configured)
        array_push(repeats, &(Repeat){.speeds = *speeds, .origin = FROM_SETTING});
    ARRAY_FOREACH (const JoinedRun, run, untraced) {
        UntracedSpeeds speeds = {.model = run->config->model,
                                 .threads = run->config->threads,
                                 .tok_s = {run->speeds->tok_s[PREFILL], run->speeds->tok_s[DECODE]},
                                 .source = run->config->folder.path};
        array_push(repeats,
                   &(Repeat){.speeds = speeds, .origin = FROM_RUNS, .workload = run->workload});
    }
    g_autoptr(Rows) listed = rows_in(computation->records, &untraced_speeds_schema);
    ROWS_FOREACH (const UntracedSpeeds, speeds, listed)
        array_push(repeats, &(Repeat){.speeds = *speeds, .origin = FROM_CSV});
    return repeats;
}

static void describe_phase(Baseline *baseline, const Pool *pool, Phase phase) {
    g_autoptr(GArray) speeds = array_new(double);
    POINTERS_FOREACH (const Repeat, repeat, pool->repeats)
        if (has_value(repeat->speeds.tok_s[phase]))
            array_push(speeds, &repeat->speeds.tok_s[phase]);
    Summary summary = stats_summarise(doubles(speeds), speeds->len);
    bool all_equal = speeds->len > 1 && summary.min == summary.max; /* whatever the rounding */
    baseline->phases[phase].n = speeds->len;
    baseline->phases[phase].tok_s = all_equal ? summary.min : summary.mean;
    baseline->phases[phase].sd_tok_s = all_equal ? 0 : summary.sd;
    baseline->phases[phase].repeats_tok_s = samples_new(doubles(speeds), speeds->len);
}

/* The pool's row, added on first use. */
static Baseline *baseline_of(Table *baselines, Pool *pool) {
    if (pool->id > 0)
        return table_row(baselines, (size_t)pool->id - 1);
    const Repeat *first = first_of(pool);
    Baseline *baseline = table_append(baselines);
    pool->id = (double)table_length(baselines);
    *baseline = (Baseline){.id = pool->id,
                           .model = first->speeds.model,
                           .threads = first->speeds.threads,
                           .origin = first->origin,
                           .source = first->speeds.source};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        describe_phase(baseline, pool, phase);
    for (unsigned i = 0; i < pool->repeats->len; i++)
        ((Repeat *)pool->repeats->pdata[i])->used = true;
    return baseline;
}

static Pool *pool_at(const BaselineIndex *index, const char *origin, const char *folder,
                     const RunConfig *run, const char *workload) {
    return g_hash_table_lookup(index->pools,
                               pool_key(origin, folder, run->model, run->threads, workload));
}

/* Runs that reach the same repeats from different folders must share one pool, since they share
 * its error. So a pool is taken at the highest folder that adds nothing to it. */
static Pool *pool_from(const BaselineIndex *index, const char *origin, const char *folder,
                       const RunConfig *run, const char *workload) {
    Pool *pool = pool_at(index, origin, folder, run, workload);
    while (pool && (folder = folder_above(folder))) {
        Pool *wider = pool_at(index, origin, folder, run, workload);
        if (!wider || wider->repeats->len != pool->repeats->len ||
            first_of(wider) != first_of(pool))
            break;
        pool = wider;
    }
    return pool;
}

typedef struct {
    Pool *pool;   /* NULL when there is none */
    size_t depth; /* of the folder in which it was found: any measure that grows downwards */
    bool other_workload;
} Choice;

static size_t depth_of(const char *folder) {
    return text_equal(folder, TOP) ? 0 : strlen(folder);
}

/* The setting; else the nearest untraced runs of the same workload, or CSV; else any such runs. */
static Choice choose_pool(const BaselineIndex *index, const JoinedRun *run) {
    const RunConfig *config = run->config;
    Choice choice = {.pool = pool_at(index, FROM_SETTING, TOP, config, NULL)};
    for (const char *at = config->folder.path; at && !choice.pool; at = folder_above(at)) {
        choice.pool = pool_from(index, FROM_RUNS, at, config, run->workload);
        if (!choice.pool)
            choice.pool = pool_from(index, FROM_CSV, at, config, NULL);
        choice.depth = depth_of(at);
    }
    for (const char *at = config->folder.path; at && !choice.pool; at = folder_above(at))
        choice = (Choice){.pool = pool_from(index, FROM_RUNS, at, config, NULL),
                          .depth = depth_of(at),
                          .other_workload = true};
    return choice;
}

static void measure_against(OverheadRun *run, Baseline *baseline) {
    baseline->runs++;
    run->baseline = baseline->id;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        double untraced = baseline->phases[phase].tok_s, drop = untraced - run->phases[phase].tok_s;
        run->phases[phase].baseline_tok_s = untraced;
        run->phases[phase].drop_tok_s = drop;
        run->phases[phase].loss_pct = 100 * ratio(drop, untraced);
    }
}

/* Lists the repeats that no run was measured against, so that the table has them all. */
static void add_unused(const BaselineIndex *index) {
    g_autoptr(GHashTable) pools = g_hash_table_new_full(NULL, NULL, NULL, pool_free);
    g_autoptr(GPtrArray) in_order = g_ptr_array_new();
    ARRAY_FOREACH (Repeat, repeat, index->repeats) {
        if (!repeat->used)
            g_ptr_array_add(in_order,
                            add_to_pool(pools, repeat, folder_of(repeat), repeat->workload));
    }
    for (unsigned i = 0; i < in_order->len; i++)
        baseline_of(index->baselines, in_order->pdata[i]);
}

static void warn_of_model(Diagnostics *diagnostics, const Rows *runs) {
    const OverheadRun *first = rows_at(runs, 0);
    g_autoptr(GPtrArray) groups = rows_group(runs, "threads");
    g_autoptr(GPtrArray) counts = g_ptr_array_new();
    for (unsigned i = 0; i < groups->len; i++) {
        const OverheadRun *run = rows_at(groups->pdata[i], 0);
        g_ptr_array_add(counts, (gpointer)number_text(run->threads));
    }
    const char *kind = "";
    if (has_value(first->baseline))
        kind = has_value(first->phases[DECODE].loss_pct) ? "prefill " : "decode ";
    diag_warn(diagnostics, "no-baseline", NOWHERE, "%s has no %sbaseline at %s %s, so %s no %sloss",
              first->model, kind, text_list(counts, 6),
              counts->len == 1 && first->threads == 1 ? "thread" : "threads",
              format_count((double)rows_length(runs), "run has", "runs have"), kind)
        ->hint = "add a CSV with the columns model, threads, prefill_speed and decode_speed, set "
                 "overhead.baselines, or add runs whose configuration has no trace section";
}

static void warn_of_missing(const Computation *computation, const Table *runs) {
    g_autoptr(Rows) lacking = rows_new(&overhead_runs_schema);
    TABLE_FOREACH (const OverheadRun, run, runs)
        if (!has_value(run->phases[PREFILL].loss_pct + run->phases[DECODE].loss_pct))
            rows_add(lacking, run);
    g_autoptr(GPtrArray) models = rows_group(rows_sort(lacking, "model threads"), "model");
    for (unsigned i = 0; i < models->len; i++)
        warn_of_model(computation->diagnostics, models->pdata[i]);
}

/* A baseline that lies nearer to other runs may well belong to their machine. */
static void warn_of_doubtful_baselines(Diagnostics *diagnostics, const Choice *choices,
                                       size_t count) {
    double mismatched = 0, borrowed = 0;
    const char *borrowed_from = NULL;
    for (const Choice *choice = choices; choice < choices + count; choice++) {
        mismatched += choice->pool && choice->other_workload;
        if (choice->pool && choice->depth < first_of(choice->pool)->nearest) {
            borrowed_from = borrowed_from ? borrowed_from : first_of(choice->pool)->speeds.source;
            borrowed++;
        }
    }
    if (mismatched > 0)
        diag_warn(diagnostics, "other-workload", NOWHERE,
                  "%s measured against untraced runs that differ in n_tokens or in a key of "
                  "overhead.group_by",
                  format_count(mismatched, "run is", "runs are"))
            ->hint = "speed depends on the workload, so repeat the untraced runs with the same one";
    if (borrowed > 0)
        diag_warn(diagnostics, "borrowed-baseline", (Place){borrowed_from, 0},
                  "%s measured against baselines from another experiment's folder",
                  format_count(borrowed, "run is", "runs are"))
            ->hint = "if both ran on one machine, move the baselines to a folder above both";
}

void overhead_add_losses(const Computation *computation, const GArray *traced,
                         const GArray *untraced) {
    g_autoptr(GArray) repeats = gather_repeats(computation, untraced);
    g_autoptr(GHashTable) pools = g_hash_table_new_full(NULL, NULL, NULL, pool_free);
    index_repeats(pools, repeats);
    BaselineIndex index = {.repeats = repeats,
                           .pools = pools,
                           .baselines =
                               dataset_table(computation->results, &overhead_baselines_schema)};
    Table *runs = dataset_table(computation->results, &overhead_runs_schema);
    g_autofree Choice *choices = g_new0(Choice, traced->len + 1);
    for (unsigned i = 0; i < traced->len; i++) {
        Choice choice = choose_pool(&index, &g_array_index(traced, JoinedRun, i));
        choices[i] = choice;
        if (!choice.pool)
            continue;
        first_of(choice.pool)->nearest = MAX(first_of(choice.pool)->nearest, choice.depth);
        measure_against(table_row(runs, i), baseline_of(index.baselines, choice.pool));
    }
    add_unused(&index);
    warn_of_missing(computation, runs);
    warn_of_doubtful_baselines(computation->diagnostics, choices, traced->len);
}
