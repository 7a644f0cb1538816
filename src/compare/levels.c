#include "compare/levels.h"

#include "base/keyed.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "compare/machine.h"
#include "stats/summary.h"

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
                          GArray *given, size_t *pending) {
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
                                          .given = given,
                                          .pending = pending});
}

static const char *reason_for(const Account *account, const GArray *given, size_t index) {
    for (unsigned i = 0; i < given->len; i++)
        if (g_array_index(given, size_t, i) == index)
            return g_array_index(account->accepted, AcceptedRun, i).acceptance->reason;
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
    step.is_early = found->first < STEP_RUNS && !step.whole_run;
    return step;
}

static void settle_account(void *context, size_t index) {
    const Accounts *accounts = context;
    Account *account = accounts_at(accounts, index);
    g_auto(Course) course = course_of(accounts, account);
    g_autoptr(GArray) given = array_new(size_t);
    size_t pending = 0;
    g_autoptr(GArray) found = find_steps(accounts, account, &course, given, &pending);
    account->first_level = median_between(course.values, 0, pending);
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
    account_set_present_state(accounts, account);
}

/* Each metric is a group, so that noisy wall times hide nothing in the CPU times beside them.
 * Metrics with too few series share one. Results that are not gated keep to themselves. */
static const char *group_of(const Account *account, bool is_speed, bool by_metric) {
    return TEXT_KEY(account->is_gated ? "gated" : NULL, is_speed ? "speed" : NULL,
                    by_metric ? account->metric : NULL);
}

static void form_groups(Accounts *accounts) {
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    g_autoptr(Keyed) speeds = keyed_new_lists();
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
        if (is_speed[i])
            keyed_append(speeds, account->group, account);
    }
    for (unsigned group = 0; group < speeds->items->len; group++) {
        GPtrArray *members = speeds->items->pdata[group];
        if (members->len < MACHINE_SERIES)
            continue;
        MachineSpeed *machine = machine_speed_new(accounts, members);
        g_ptr_array_add(accounts->machines, machine);
        for (unsigned i = 0; i < members->len; i++)
            ((Account *)members->pdata[i])->machine = machine;
    }
}

/* Those that are left of a step of the whole run stand on their own, once they are too few. */
static void check_whole_run(const Accounts *accounts, const MachineSpeed *machine) {
    size_t last_night = accounts_night_start(accounts, accounts_night_count(accounts) - 1);
    size_t with_run = 0, as_before = 0;
    ARRAY_FOREACH (const Account, account, accounts->accounts) {
        if (account->machine == machine && account->first_run + account->run_count > last_night) {
            with_run += account->open.whole_run;
            as_before += !account->open.first;
        }
    }
    ARRAY_FOREACH (Account, account, accounts->accounts)
        if (account->machine == machine && with_run < WHOLE_RUN_MAJORITY * as_before)
            account->open.whole_run = account->cause.whole_run = false;
}

void accounts_settle(Accounts *accounts, int threads) {
    form_groups(accounts);
    parallel_for(accounts->accounts->len, threads, settle_account, accounts);
    for (unsigned i = 0; i < accounts->machines->len; i++)
        check_whole_run(accounts, accounts->machines->pdata[i]);
}
