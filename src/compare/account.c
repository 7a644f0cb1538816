#include "compare/account.h"

#include "base/number.h"
#include "records/changes.h"
#include "stats/summary.h"
#include "table/units.h"

#include <string.h>

static void account_clear(gpointer data) {
    Account *account = data;
    g_clear_pointer(&account->accepted, g_array_unref);
    g_clear_pointer(&account->steps, g_array_unref);
}

static void machine_speed_free(MachineSpeed *machine) {
    g_free(machine->costs);
    g_array_unref(machine->steps);
    g_free(machine);
}

Accounts *accounts_new(const size_t *nights, size_t run_count, bool ends_in_trial) {
    Accounts *accounts = g_new(Accounts, 1);
    *accounts =
        (Accounts){.night_starts = array_new(size_t),
                   .accounts = array_new(Account),
                   .machines = g_ptr_array_new_with_free_func((GDestroyNotify)machine_speed_free),
                   .ends_in_trial = ends_in_trial};
    g_array_set_clear_func(accounts->accounts, account_clear);
    for (size_t run = 0; run < run_count; run++)
        if (!run || !nights || nights[run] != nights[run - 1] ||
            (ends_in_trial && run + 1 == run_count))
            array_push(accounts->night_starts, &run);
    array_push(accounts->night_starts, &run_count);
    return accounts;
}

void accounts_free(Accounts *accounts) {
    if (!accounts)
        return;
    g_array_unref(accounts->night_starts);
    g_array_unref(accounts->accounts);
    g_ptr_array_unref(accounts->machines);
    g_free(accounts);
}

size_t accounts_night_of(const Accounts *accounts, size_t run) {
    size_t low = 0, high = accounts_night_count(accounts);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (accounts_night_start(accounts, middle) <= run)
            low = middle;
        else
            high = middle;
    }
    return low;
}

double account_night_value(const Accounts *accounts, const Account *account, size_t night,
                           size_t *repeats) {
    size_t first = accounts_night_start(accounts, night);
    size_t end = accounts_night_start(accounts, night + 1);
    if (end - first > 1)
        return account_median(account, first, end, repeats);
    if (repeats)
        *repeats = has_value(account_value(account, first));
    return account_value(account, first);
}

bool account_is_speed(const Account *account) {
    return account->unit && account->threshold.absolute == 0 &&
           (!account->lower_is_better || strstr(account->unit, "/s") ||
            has_value(unit_seconds(account->unit)));
}

double account_median(const Account *account, size_t from, size_t end, size_t *count) {
    g_autofree double *values = g_new(double, end - from);
    size_t found = 0;
    for (size_t run = from; run < end; run++)
        if (has_value(account_value(account, run)))
            values[found++] = account_value(account, run);
    if (count)
        *count = found;
    return stats_median(values, found);
}

/* From the median of the STEP_RUNS runs before `run` to that of as many from it on; or NaN. */
static double move_at(const Account *account, size_t run) {
    if (run < STEP_RUNS)
        return NAN;
    return account_median(account, run, run + STEP_RUNS, NULL) -
           account_median(account, run - STEP_RUNS, run, NULL);
}

/* Whether a good part of the `change` came elsewhere than at the run, and of the four stretches
 * around it two moved about as fast and none went back. */
static bool is_on_slope(const Account *account, size_t run, double change) {
    double move = move_at(account, run);
    if (move == 0 || !(change / move > 1.5))
        return false;
    size_t alike = 0;
    for (size_t at = run - STEP_RUNS * MIN(run / STEP_RUNS, 2); at <= run + 2 * STEP_RUNS;
         at += STEP_RUNS) {
        double share = move_at(account, at) / move;
        if (share < -0.25)
            return false;
        alike += at != run && share >= 0.5 && share <= 2;
    }
    return alike >= 2;
}

/* The range is widened past a run that was as bad by chance, which may be the first bad one. */
Step account_step(const Account *account, size_t first_run, double before, double after) {
    enum { MOST_PASSED_OVER = 5 };
    Step step = {.first_run = first_run,
                 .before = before,
                 .after = after,
                 .is_worse = (after > before) == account->lower_is_better};
    double sign = after > before ? 1 : -1, middle = (before + after) / 2;
    size_t bad = first_run, end = account->first_run + account->run_count;
    while (bad + 1 < end && !(sign * (account_value(account, bad) - middle) > 0))
        bad++;
    step.last_good_run = step.first_bad_run = bad;
    /* The medians are sure only once the new level has its runs. */
    step.is_gradual =
        first_run + STEP_RUNS <= end && is_on_slope(account, first_run, after - before);
    if (step.is_gradual)
        return step;
    for (size_t run = first_run, passed = 0;
         run > account->first_run && passed <= MOST_PASSED_OVER;) {
        double value = account_value(account, --run);
        if (sign * (account_value(account, bad) - value) > 0 && sign * (middle - value) > 0) {
            step.last_good_run = run;
            break;
        }
        passed += has_value(value);
    }
    return step;
}

bool account_got_worse(const Account *account, double before, double after) {
    return threshold_reached(account->threshold, before, after) &&
           (after > before) == account->lower_is_better;
}

/* A later step that `value` has undone is not to blame. */
static void drop_undone_steps(const Account *account, OpenRegression *open, double value) {
    if (open->first && !account_got_worse(account, open->largest->before, value)) {
        open->largest = open->last = open->first;
        open->steps = 1;
    }
}

double account_level_at(const Account *account, size_t run) {
    const GArray *steps = account->steps;
    double level = steps->len ? g_array_index(steps, Step, 0).before : account->level;
    ARRAY_FOREACH (const Step, step, steps)
        if (step->first_run <= run)
            level = step->after;
    return level;
}

static double size_of(const Step *step) {
    return change_magnitude(step->before, step->after);
}

const Step *account_largest_regression(const Account *account, size_t run) {
    const Step *largest = NULL;
    ARRAY_FOREACH (const Step, step, account->steps)
        if (step->first_run > run && step->is_worse && !step->accepted &&
            (!largest || size_of(step) > size_of(largest)))
            largest = step;
    return largest;
}

OpenRegression account_regression_after(const Account *account, size_t count) {
    OpenRegression open = {0};
    for (size_t i = 0; i < count; i++) {
        const Step *step = &g_array_index(account->steps, Step, i);
        if (step->accepted ||
            (open.first && !account_got_worse(account, open.first->before, step->after))) {
            open = (OpenRegression){0};
            if (step->accepted)
                continue;
        }
        if (!step->is_worse) {
            drop_undone_steps(account, &open, step->after);
            continue;
        }
        if (!open.first)
            open = (OpenRegression){.first = step, .largest = step, .whole_run = true};
        if (size_of(step) > size_of(open.largest))
            open.largest = step;
        open.last = step;
        open.steps++;
        open.whole_run &= step->whole_run;
    }
    return open;
}

void account_set_present_state(const Accounts *accounts, Account *account) {
    account->latest = NAN;
    for (size_t end = account->first_run + account->run_count;
         end > account->first_run && !has_value(account->latest); end--)
        account->latest =
            account_night_value(accounts, account, accounts_night_of(accounts, end - 1), NULL);
    OpenRegression open = account_regression_after(account, account->steps->len);
    if (!open.first || !account_got_worse(account, open.first->before, account->latest))
        return;
    drop_undone_steps(account, &open, account->latest);
    account->open = open;
    account->has_cause = true;
    account->cause = *open.largest;
    account->cause.first_run = open.first->first_run;
    account->cause.before = open.first->before;
    account->cause.after = account->latest;
    account->cause.whole_run = open.whole_run;
}
