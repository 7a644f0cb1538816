#include "compare/account.h"

#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "compare/machine.h"
#include "records/changes.h"
#include "stats/summary.h"
#include "table/units.h"

#include <string.h>

static void account_clear(gpointer data) {
    Account *account = data;
    g_clear_pointer(&account->accepted, g_array_unref);
    g_clear_pointer(&account->steps, g_array_unref);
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
    if (end - first == 1) {
        if (repeats)
            *repeats = has_value(account_value(account, first));
        return account_value(account, first);
    }
    g_autofree double *values = g_new(double, end - first);
    size_t count = 0;
    for (size_t run = first; run < end; run++)
        if (has_value(account_value(account, run)))
            values[count++] = account_value(account, run);
    if (repeats)
        *repeats = count;
    return stats_median(values, count);
}

bool account_is_speed(const Account *account) {
    return account->unit && account->threshold.absolute == 0 &&
           (!account->lower_is_better || strstr(account->unit, "/s") ||
            has_value(unit_seconds(account->unit)));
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

/* A series by night, without its gaps. */
typedef struct {
    size_t count;
    double *values, *machine;
    size_t *nights;
} Course;

static void course_clear(Course *course) {
    g_free(course->values);
    g_free(course->machine);
    g_free(course->nights);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, course_clear)

static Course course_of(const Accounts *accounts, const Account *account) {
    size_t most = account->run_count, end = account->first_run + account->run_count;
    Course course = {.values = g_new(double, most),
                     .machine = account->machine ? g_new(double, most) : NULL,
                     .nights = g_new(size_t, most)};
    size_t night_count = accounts_night_count(accounts) - accounts->ends_in_trial;
    for (size_t night = accounts_night_of(accounts, account->first_run);
         most && night < night_count && accounts_night_start(accounts, night) < end; night++) {
        double value = account_night_value(accounts, account, night, NULL);
        if (!has_value(value))
            continue;
        if (course.machine)
            course.machine[course.count] =
                account->machine->costs[night] * (account->lower_is_better ? 1 : -1);
        course.values[course.count] = value;
        course.nights[course.count++] = night;
    }
    return course;
}

/* The first index whose night is not before `night`. */
static size_t course_index(const Course *course, size_t night) {
    size_t index = course->count;
    while (index > 0 && course->nights[index - 1] >= night)
        index--;
    return index;
}

static GArray *find_steps(const Accounts *accounts, const Account *account, const Course *course,
                          GArray *given) {
    g_autoptr(GArray) machine_steps = array_new(FoundStep);
    for (unsigned i = 0; account->machine && i < account->machine->steps->len; i++) {
        const FoundStep *step = &g_array_index(account->machine->steps, FoundStep, i);
        array_push(machine_steps, &(FoundStep){.first = course_index(course, step->first),
                                               .found = course_index(course, step->found)});
    }
    for (unsigned i = 0; account->accepted && i < account->accepted->len; i++) {
        size_t run = g_array_index(account->accepted, AcceptedRun, i).run;
        array_push(given, &(size_t){course_index(course, accounts_night_of(accounts, run))});
    }
    return stats_find_steps(&(StepSearch){.values = course->values,
                                          .count = course->count,
                                          .threshold = account->threshold,
                                          .lower_is_better = account->lower_is_better,
                                          .machine = course->machine,
                                          .machine_steps = machine_steps,
                                          .given = given});
}

static const char *reason_for(const Account *account, const GArray *given, size_t index) {
    for (unsigned i = 0; i < given->len; i++)
        if (g_array_index(given, size_t, i) == index)
            return g_array_index(account->accepted, AcceptedRun, i).reason;
    return NULL;
}

/* The nights at which two neighbouring levels begin, and at which the second ends. */
typedef struct {
    size_t from, first, end;
} LevelBounds;

static double median_between(const double *values, size_t from, size_t end) {
    return stats_median(values + from, end - from);
}

static bool moved_with_machine(const Course *course, LevelBounds levels, const Step *step) {
    if (!course->machine || !(step->before > 0 && step->after > 0))
        return false;
    double machine = median_between(course->machine, levels.first, levels.end) -
                     median_between(course->machine, levels.from, levels.first);
    return machine / log(step->after / step->before) > 0.5;
}

/* The level after a step is the level before the next. If it has crept back since, the step keeps
 * the levels with which it was found. */
static Step step_between(const Accounts *accounts, const Account *account, const Course *course,
                         const FoundStep *found, LevelBounds levels) {
    const double *values = course->values;
    LevelBounds near = {.from = MAX(levels.from, levels.first - MIN(levels.first, SIDE_NIGHTS)),
                        .first = levels.first,
                        .end = found->found + 1};
    double near_before = median_between(values, near.from, near.first);
    double near_after = median_between(values, near.first, near.end);
    double before = median_between(values, levels.from, levels.first);
    double after = median_between(values, levels.first, levels.end);
    if (!found->is_given && ((after > before) != (near_after > near_before) ||
                             !threshold_reached(account->threshold, before, after) ||
                             threshold_reached(account->threshold, near_before, before))) {
        before = near_before;
        if ((after > before) != (near_after > before) ||
            !threshold_reached(account->threshold, before, after))
            after = near_after;
    }
    size_t run = accounts_night_start(accounts, course->nights[found->first]);
    while (!has_value(account_value(account, run)))
        run++;
    Step step = account_step(account, run, before, after);
    step.found_night = course->nights[found->found];
    step.whole_run = moved_with_machine(course, near, &step);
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

static void set_present_state(const Accounts *accounts, Account *account) {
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

static void settle_account(void *context, size_t index) {
    const Accounts *accounts = context;
    Account *account = accounts_at(accounts, index);
    g_auto(Course) course = course_of(accounts, account);
    g_autoptr(GArray) given = array_new(size_t);
    g_autoptr(GArray) found = find_steps(accounts, account, &course, given);
    account->steps = array_new(Step);
    size_t from = 0;
    ARRAY_FOREACH (const FoundStep, each, found) {
        bool is_last = each + 1 == ARRAY_END(const FoundStep, found);
        LevelBounds levels = {from, each->first, is_last ? course.count : each[1].first};
        Step step = step_between(accounts, account, &course, each, levels);
        step.accepted = reason_for(account, given, each->first);
        array_push(account->steps, &step);
        from = each->first;
    }
    account->level = median_between(course.values, from, course.count);
    set_present_state(accounts, account);
}

/* Each metric is a group, so that noisy wall times hide nothing in the CPU times beside them.
 * Metrics with too few series share one. Results that are not gated keep to themselves. */
static const char *group_of(const Account *account, bool is_speed, bool by_metric) {
    return TEXT_KEY(account->is_gated ? "gated" : NULL, is_speed ? "speed" : NULL,
                    by_metric ? account->metric : NULL);
}

static void form_groups(Accounts *accounts) {
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) speeds =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autofree bool *is_speed = g_new(bool, accounts->accounts->len);
    for (unsigned i = 0; i < accounts->accounts->len; i++) {
        Account *account = accounts_at(accounts, i);
        is_speed[i] = account_is_speed(account);
        account->group = group_of(account, is_speed[i], true);
        count_up(sizes, account->group);
    }
    for (unsigned i = 0; i < accounts->accounts->len; i++) {
        Account *account = accounts_at(accounts, i);
        if (count_of(sizes, account->group) < MACHINE_SERIES)
            account->group = group_of(account, is_speed[i], false);
        if (!is_speed[i])
            continue;
        if (!g_hash_table_contains(speeds, account->group))
            g_hash_table_insert(speeds, (gpointer)account->group, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(speeds, account->group), account);
    }
    g_autoptr(GList) groups = g_hash_table_get_values(speeds);
    for (const GList *group = groups; group; group = group->next) {
        GPtrArray *members = group->data;
        if (members->len < MACHINE_SERIES)
            continue;
        MachineSpeed *machine = machine_speed_new(accounts, members);
        g_ptr_array_add(accounts->machines, machine);
        for (unsigned i = 0; i < members->len; i++)
            ((Account *)members->pdata[i])->machine = machine;
    }
}

void accounts_settle(Accounts *accounts, int threads) {
    form_groups(accounts);
    parallel_for(accounts->accounts->len, threads, settle_account, accounts);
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
