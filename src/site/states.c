/* Gives each result its steps and its state on each machine, from the gate's own tables. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/accept.h"
#include "site/site.h"
#include "stats/summary.h"

enum {
    IMPROVEMENT_RUNS = 14,  /* for which a step for the better is news */
    LONGEST_NEW_CHANGE = 3, /* in runs */
};

static const char *key_of(const char *series, const char *unit, const char *labels) {
    return intern_printf("%s\n%s\n%s", series, unit ? unit : "", labels ? labels : "");
}

/* From key_of to the MachineResult. */
static GHashTable *index_results(const Site *site) {
    GHashTable *index = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < site->results->len; i++) {
        ARRAY_FOREACH (MachineResult, result, ((SiteResult *)site->results->pdata[i])->machines) {
            const Metric *metric = &result->track->latest;
            const char *key =
                key_of(metric->series, metric->unit, result->machine->timeline->labels);
            g_hash_table_insert(index, (gpointer)key, result);
        }
    }
    return index;
}

static Step step_of(const MachineResult *result, size_t first_run, double before, double after) {
    const char *better = result->track->latest.better;
    return (Step){.first_run = first_run,
                  .before = before,
                  .after = after,
                  .is_worse = better && (after > before) == text_equal(better, "lower")};
}

/* A step at the same run is replaced. */
static void insert_step(MachineResult *result, Step step) {
    unsigned at = 0;
    while (at < result->steps->len &&
           g_array_index(result->steps, Step, at).first_run < step.first_run)
        at++;
    if (at < result->steps->len &&
        g_array_index(result->steps, Step, at).first_run == step.first_run)
        g_array_remove_index(result->steps, at);
    g_array_insert_val(result->steps, at, step);
}

static const Step *last_step(const MachineResult *result) {
    return result->steps->len ? &g_array_index(result->steps, Step, result->steps->len - 1) : NULL;
}

static double median_between(const MachineResult *result, size_t first, size_t end) {
    g_autoptr(GArray) values = array_new(double);
    for (size_t run = first; run < end; run++)
        if (has_value(track_value(result->track, run)))
            array_push(values, &(double){track_value(result->track, run)});
    return stats_median(doubles(values), values->len);
}

double recent_level(const MachineResult *result) {
    size_t end = result->machine->runs->len, first = end - MIN(end, RECENT_RUNS);
    if (last_step(result))
        first = MAX(first, last_step(result)->first_run);
    return has_value(latest_value(result)) ? median_between(result, first, end) : NAN;
}

/* Its levels are those between the steps on either side. */
static void add_accepted_step(MachineResult *result, const AcceptedStep *accepted) {
    size_t first = 0, end = result->machine->runs->len;
    ARRAY_FOREACH (const Step, other, result->steps) {
        if (other->first_run < accepted->run)
            first = other->first_run;
        if (other->first_run > accepted->run)
            end = MIN(end, other->first_run);
    }
    Step step = step_of(result, accepted->run, median_between(result, first, accepted->run),
                        median_between(result, accepted->run, end));
    step.accepted = accepted->acceptance->reason ? accepted->acceptance->reason : "no reason given";
    if (has_value(step.after - step.before))
        insert_step(result, step);
}

/* The run of the verdict's first bad commit. Without commits, the first of the latest runs that are
 * nearer to the present value than to the usual one. */
static size_t first_changed_run(const MachineResult *result) {
    const Change *change = result->change;
    size_t latest = result->machine->runs->len - 1, first = latest;
    if (change->first_bad) {
        while (first > 0 && machine_run(result->machine, first)->info->commit != change->first_bad)
            first--;
        while (first > 1 &&
               machine_run(result->machine, first - 1)->info->commit == change->first_bad &&
               change->last_good != change->first_bad)
            first--;
        return first ? first : latest;
    }
    while (first > 1 && latest - first + 1 < LONGEST_NEW_CHANGE) {
        double value = track_value(result->track, first - 1);
        if (!(fabs(value - change->current) < fabs(value - change->baseline)))
            break;
        first--;
    }
    return first;
}

static void set_cause(MachineResult *result, ResultState state, Step cause) {
    result->state = state;
    result->cause = cause;
    result->has_cause = has_value(cause.after - cause.before);
}

/* A change that the gate has judged is marked at once, before it has lasted as a step. */
static void set_cause_from_verdict(MachineResult *result, ResultState state) {
    const Change *change = result->change;
    set_cause(result, state,
              step_of(result, first_changed_run(result), change->baseline, change->current));
    const Step *last = last_step(result);
    if (result->has_cause && state != STATE_INCONCLUSIVE &&
        (!last || last->first_run + 1 < result->cause.first_run))
        insert_step(result, result->cause);
}

/* For a result whose latest run is as usual: what its last step still says of it. */
static void set_state_from_steps(MachineResult *result) {
    const Step *last = last_step(result);
    result->state = result->change && change_was_compared(result->change) ? STATE_UNCHANGED
                                                                          : STATE_NOT_COMPARED;
    if (last && last->accepted)
        set_cause(result, STATE_ACCEPTED, *last);
    else if (last && !last->is_worse &&
             last->first_run + IMPROVEMENT_RUNS >= result->machine->runs->len)
        set_cause(result, STATE_IMPROVED, *last);
}

static void set_state(MachineResult *result, const OpenRegressionRow *open) {
    size_t runs = result->machine->runs->len, last_run = result->track->last_run;
    Verdict verdict = result->change ? change_verdict(result->change) : VERDICT_NONE;
    if (last_run + RECENT_RUNS < runs)
        result->state = STATE_RETIRED;
    else if (last_run + 1 < runs)
        result->state = STATE_MISSING;
    else if (verdict == VERDICT_FAILED || result->track->latest.failed == 1)
        result->state = STATE_FAILED;
    else if (verdict == VERDICT_OVER_BUDGET)
        result->state = STATE_OVER_BUDGET;
    else if (verdict == VERDICT_REGRESSED)
        set_cause_from_verdict(result, STATE_NEW_REGRESSION);
    else if (open)
        set_cause(result, STATE_OPEN_REGRESSION,
                  step_of(result, runs - 1 - (size_t)open->runs_ago, open->before, open->after));
    else if (verdict == VERDICT_IMPROVED)
        set_cause_from_verdict(result, STATE_IMPROVED);
    else if (verdict == VERDICT_INCONCLUSIVE)
        set_cause_from_verdict(result, STATE_INCONCLUSIVE);
    else
        set_state_from_steps(result);
    bool is_regression =
        result->state == STATE_NEW_REGRESSION || result->state == STATE_OPEN_REGRESSION;
    if (is_regression && result->change && result->change->gated == 0)
        result->state = STATE_NOT_GATED;
}

static void attach_rows(GHashTable *index, const Dataset *verdicts, GHashTable *open_regressions) {
    g_autoptr(Rows) changes = rows_in(verdicts, &changes_schema);
    ROWS_FOREACH (const Change, row, changes) {
        MachineResult *result =
            g_hash_table_lookup(index, key_of(row->series, row->unit, row->labels));
        if (result)
            result->change = row;
    }
    g_autoptr(Rows) points = rows_in(verdicts, &change_points_schema);
    ROWS_FOREACH (const ChangePoint, row, points) {
        MachineResult *result =
            g_hash_table_lookup(index, key_of(row->series, row->unit, row->labels));
        if (result)
            insert_step(result, step_of(result, result->machine->runs->len - (size_t)row->runs_ago,
                                        row->before, row->after));
    }
    g_autoptr(Rows) open = rows_in(verdicts, &open_regressions_schema);
    ROWS_FOREACH (const OpenRegressionRow, row, open)
        g_hash_table_insert(open_regressions,
                            g_hash_table_lookup(index, key_of(row->series, row->unit, row->labels)),
                            (gpointer)row);
}

void site_set_states(Site *site, const Dataset *verdicts, const Settings *settings) {
    g_autoptr(GHashTable) index = index_results(site);
    g_autoptr(GHashTable) open_regressions = g_hash_table_new(NULL, NULL);
    g_autoptr(Rules) rules = rules_new(settings);
    attach_rows(index, verdicts, open_regressions);
    for (unsigned i = 0; i < site->results->len; i++) {
        ARRAY_FOREACH (MachineResult, result, ((SiteResult *)site->results->pdata[i])->machines) {
            Machine *machine = site->machines->pdata[result->machine->index];
            g_autoptr(GArray) accepted =
                accepted_steps(rules, machine->timeline->runs, &result->track->latest);
            ARRAY_FOREACH (const AcceptedStep, step, accepted)
                add_accepted_step(result, step);
            set_state(result, g_hash_table_lookup(open_regressions, result));
            machine->state_counts[result->state]++;
            machine->was_compared |= result->change && change_was_compared(result->change);
        }
    }
}
