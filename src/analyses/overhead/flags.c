/* What each flag costs, from the pairs of configurations that differ in it alone.
 * Both sides of a pair have the same baseline, so its error nearly cancels. */
#include "analyses/overhead/overhead.h"

#include "stats/errors.h"
#include "stats/summary.h"

typedef struct {
    double mean, margin;
    double pairs, runs;
} Difference;

static Summary summarise_side(const Rows *pair, TraceFlag flag, double state, const char *column) {
    g_autoptr(Rows) side = rows_keep_number(rows_copy(pair), flag_column(flag)->id, state);
    return rows_summarise(side, column);
}

static double squares_of(Summary side) {
    return side.n > 1 ? side.sd * side.sd * (double)(side.n - 1) : 0;
}

/* Every pair has the same weight. The error comes from the scatter of repeats within each side,
 * or from the scatter between the pairs where that has more degrees of freedom. */
static Difference difference_of(const GPtrArray *candidates, TraceFlag flag, const char *column) {
    g_autoptr(GArray) differences = array_new(double);
    double runs = 0, squares = 0, reciprocals = 0;
    for (unsigned i = 0; i < candidates->len; i++) {
        Summary on = summarise_side(candidates->pdata[i], flag, 1, column);
        Summary off = summarise_side(candidates->pdata[i], flag, 0, column);
        if (!on.n || !off.n)
            continue;
        array_push(differences, &(double){on.mean - off.mean});
        runs += (double)(on.n + off.n);
        squares += squares_of(on) + squares_of(off);
        reciprocals += 1 / (double)on.n + 1 / (double)off.n;
    }
    Summary between = stats_summarise(doubles(differences), differences->len);
    double pairs = differences->len, freedom = runs - 2 * pairs;
    ErrorPart error = stats_error_of_mean(between.sd, pairs);
    if (freedom > 0 && freedom >= error.freedom)
        error = (ErrorPart){.variance = squares / freedom * reciprocals / (pairs * pairs),
                            .freedom = freedom};
    return (Difference){.mean = between.mean,
                        .margin = stats_error_margin(error, (ErrorPart){0}),
                        .pairs = pairs,
                        .runs = runs};
}

static GPtrArray *group_by_all_but(const Rows *runs, TraceFlag flag) {
    g_autoptr(GString) keys = g_string_new("model threads n_tokens group baseline");
    for (TraceFlag other = 0; other < FLAG_COUNT; other++)
        if (other != flag)
            g_string_append_printf(keys, " %s", flag_column(other)->id);
    return rows_group(runs, keys->str);
}

static void add_flag_cost(Dataset *results, const Rows *runs, TraceFlag flag) {
    g_autoptr(GPtrArray) candidates = group_by_all_but(runs, flag);
    Difference counted = difference_of(candidates, flag, "probe_load_pct");
    FlagCost cost = {.flag = flag_column(flag)->id, .probe_load_cost_pct = counted.mean};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        Difference loss = difference_of(candidates, flag, phase_column(phase, "loss_pct"));
        cost.phases[phase].cost_pct = loss.mean;
        cost.phases[phase].cost_ci_low_pct = loss.mean - loss.margin;
        cost.phases[phase].cost_ci_high_pct = loss.mean + loss.margin;
        if (loss.pairs > 0)
            counted = loss; /* decode comes last, so its counts are kept */
    }
    cost.pairs = counted.pairs;
    cost.runs = counted.runs;
    if (cost.pairs > 0)
        dataset_append_copy(results, &overhead_flags_schema, &cost);
}

void overhead_add_flag_costs(Dataset *results) {
    g_autoptr(Rows) runs = rows_keep_number(rows_in(results, &overhead_runs_schema), "pooled", 1);
    for (TraceFlag flag = 0; flag < FLAG_COUNT; flag++)
        add_flag_cost(results, runs, flag);
}
