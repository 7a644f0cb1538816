/* Gives each result its steps and its state on each machine, from its account and its verdict. */
#include "base/number.h"
#include "compare/change_index.h"
#include "site/site.h"
#include "stats/summary.h"

enum { IMPROVEMENT_RUNS = 14 }; /* for which a step for the better is news */

static const Step *last_step(const MachineResult *result) {
    return result->steps->len ? &g_array_index(result->steps, Step, result->steps->len - 1) : NULL;
}

double recent_level(const MachineResult *result) {
    size_t end = result->machine->runs->len, first = end - MIN(end, RECENT_RUNS);
    if (last_step(result))
        first = MAX(first, last_step(result)->first_run);
    if (!has_value(latest_value(result)))
        return NAN;
    return account_median(result->track->account, first, end, NULL);
}

static ResultState state_of(const MachineResult *result) {
    const Account *account = result->track->account;
    const Change *change = result->change;
    Verdict verdict = change ? change_verdict(change) : VERDICT_NONE;
    bool is_gated = change ? change->gated == 1 : account->is_gated;
    if (account->is_retired)
        return STATE_RETIRED;
    if (verdict == VERDICT_MISSING)
        return STATE_MISSING;
    if (result->track->latest.failed == 1)
        return STATE_FAILED;
    if (!result->track->latest.better)
        return STATE_NOT_COMPARED;
    if (verdict == VERDICT_OVER_BUDGET)
        return STATE_OVER_BUDGET;
    if (account->cause_fails)
        return is_gated ? STATE_NEW_REGRESSION : STATE_NOT_GATED;
    if (account->open.first)
        return is_gated ? STATE_OPEN_REGRESSION : STATE_NOT_GATED;
    if (verdict == VERDICT_IMPROVED)
        return STATE_IMPROVED;
    if (verdict == VERDICT_INCONCLUSIVE)
        return STATE_INCONCLUSIVE;
    return verdict == VERDICT_UNCHANGED ? STATE_UNCHANGED : STATE_NOT_COMPARED;
}

/* For a result whose latest run is as usual: what its last step still says of it. */
static void recall_last_step(MachineResult *result) {
    const Account *account = result->track->account;
    const Step *last = last_step(result);
    bool is_recent_gain = last && !last->is_worse &&
                          last->first_run + IMPROVEMENT_RUNS >= result->machine->runs->len &&
                          account_got_worse(account, account->latest, last->before);
    if (!last || (!last->accepted && !is_recent_gain))
        return;
    result->state = last->accepted ? STATE_ACCEPTED : STATE_IMPROVED;
    result->has_cause = true;
    result->cause = *last;
    result->cause.after = account->latest;
}

static void set_state(MachineResult *result) {
    const Account *account = result->track->account;
    result->state = state_of(result);
    if (!result->track->latest.better)
        return;
    g_array_append_vals(result->steps, account->steps->data, account->steps->len);
    if (result->state == STATE_UNCHANGED || result->state == STATE_NOT_COMPARED) {
        recall_last_step(result);
        return;
    }
    result->has_cause = account->has_cause && result->state != STATE_RETIRED &&
                        result->state != STATE_MISSING && result->state != STATE_FAILED;
    if (!result->has_cause)
        return;
    result->cause = account->cause;
    /* A change that the gate has judged is marked at once, before it has lasted as a step. */
    const Step *last = last_step(result);
    if ((account->cause_fails || result->state == STATE_IMPROVED) &&
        (!last || last->first_run + 1 < result->cause.first_run))
        array_push(result->steps, &result->cause);
}

void site_set_states(Site *site, const Dataset *verdicts) {
    g_autoptr(GHashTable) changes = change_index_new(verdicts);
    for (unsigned i = 0; i < site->results->len; i++) {
        ARRAY_FOREACH (MachineResult, result, ((SiteResult *)site->results->pdata[i])->machines) {
            SiteMachine *machine = site->machines->pdata[result->machine->index];
            const Metric *metric = &result->track->latest;
            result->change =
                change_index_find(changes, metric->series, metric->unit, machine->timeline->labels);
            set_state(result);
            machine->state_counts[result->state]++;
            machine->was_compared |= result->change && change_was_compared(result->change);
        }
    }
}
