/* The one account of each series: its nights, its levels and steps, and the regression that is
 * still open. The verdict, the report and the site all read it. It works on plain arrays. */
#pragma once

#include "base/array.h"
#include "stats/steps.h"

#include <math.h>

/* Fewer series cannot tell the machine's change from their own. */
enum { MACHINE_SERIES = 4 };

/* A change is called the whole run's if it took along this many results for each that it left. */
enum { WHOLE_RUN_MAJORITY = 4 };

/* A change of level. Runs are indices into the timeline. */
typedef struct {
    size_t first_run;
    /* The value as measured moved the step's way from the one run to the other. Without such a
     * pair, they are equal. */
    size_t last_good_run, first_bad_run;
    size_t found_night;
    double before, after;
    bool is_worse;
    bool is_gradual;      /* it is part of a slope, so it has no range */
    bool is_early;        /* of this series alone, on its second or third night */
    bool whole_run;       /* most of it is the machine's */
    const char *accepted; /* the reason, if it is accepted; else NULL */
} Step;

static inline bool step_rises(const Step *step) {
    return step->after > step->before;
}

static inline bool step_has_range(const Step *step) {
    return step->last_good_run < step->first_bad_run;
}

/* An entry of changes.accept. */
typedef struct {
    const char *results, *commit, *reason;
} Acceptance;

typedef struct {
    size_t run; /* the first that shows the change */
    const Acceptance *acceptance;
} AcceptedRun;

/* Steps for the worse that have been neither undone nor accepted. */
typedef struct {
    const Step *first, *largest, *last; /* NULL when there is none */
    size_t steps;
    bool whole_run; /* all of them */
} OpenRegression;

/* What the times and rates of one group have in common. */
typedef struct {
    double *costs; /* for each night, as a logarithm; larger is slower */
    GArray *steps; /* FoundStep */
    bool is_known; /* on the last night, which measured enough of the group */
} MachineSpeed;

typedef struct {
    /* Given. */
    const double *values; /* borrowed; one for each run from `first_run` on, NaN for a gap */
    size_t first_run, run_count;
    const char *metric, *unit; /* interned; either may be NULL */
    bool lower_is_better, is_gated;
    Threshold threshold;
    GArray *accepted; /* owned; AcceptedRun; or NULL */

    /* Set by accounts_settle; see compare/levels.h. */
    const char *group;           /* series learn their noise only from others of their group */
    const MachineSpeed *machine; /* or NULL */
    GArray *steps;               /* Step, the oldest first */
    double level;                /* since the last step */
    double first_level;          /* while a step for the worse from it has yet to last; or NaN */
    double latest;               /* the value of the last night that has one */
    OpenRegression open;         /* none if `latest` is as good as before: a fix counts at once */

    /* The change behind the last verdict, or else the open regression. It ends at `latest`, and
     * has the range of its largest step. add_verdicts completes these. */
    bool has_cause, cause_fails;
    Step cause;
    size_t changed_since; /* the first run of that change, if the verdict is clear; else 0 */
    bool is_retired;      /* it is no longer measured, nor missed */
} Account;

/* The series that were measured on one machine. */
typedef struct {
    GArray *night_starts; /* size_t: each night's first run, and then the number of runs */
    GArray *accounts;     /* Account */
    GPtrArray *machines;  /* MachineSpeed */
    bool ends_in_trial;   /* the last run is a pull request's, which is evidence for no step */
} Accounts;

/* `nights` has a number for each run; neighbours with equal numbers are repeats of one night. With
 * NULL, each run is a night. */
Accounts *accounts_new(const size_t *nights, size_t run_count, bool ends_in_trial);
void accounts_free(Accounts *accounts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Accounts, accounts_free)

static inline Account *accounts_at(const Accounts *accounts, size_t index) {
    return &g_array_index(accounts->accounts, Account, index);
}

static inline size_t accounts_night_count(const Accounts *accounts) {
    return accounts->night_starts->len - 1;
}

static inline size_t accounts_night_start(const Accounts *accounts, size_t night) {
    return g_array_index(accounts->night_starts, size_t, night);
}

size_t accounts_night_of(const Accounts *accounts, size_t run);

/* NaN where the run lacks the result. */
static inline double account_value(const Account *account, size_t run) {
    bool is_within = run >= account->first_run && run - account->first_run < account->run_count;
    return is_within ? account->values[run - account->first_run] : NAN;
}

/* The median of the runs from `from` to just before `end`, or NaN. `count` gets the number of those
 * with a value, and may be NULL. */
double account_median(const Account *account, size_t from, size_t end, size_t *count);

/* The median of the night's runs, or NaN. `repeats` gets their number, and may be NULL. */
double account_night_value(const Accounts *accounts, const Account *account, size_t night,
                           size_t *repeats);

/* Whether it is a time or a rate, which follow the machine. */
bool account_is_speed(const Account *account);

/* Whether that is a change for the worse which reaches the threshold. */
bool account_got_worse(const Account *account, double before, double after);

/* A change that began at about `first_run`, with its range of runs. */
Step account_step(const Account *account, size_t first_run, double before, double after);

/* The level between the steps on either side of the run. */
double account_level_at(const Account *account, size_t run);

/* The largest step for the worse that began after `run` and is not accepted; or NULL. */
const Step *account_largest_regression(const Account *account, size_t run);

/* The regression that was open after the first `count` steps. */
OpenRegression account_regression_after(const Account *account, size_t count);

/* Sets `latest`, `open` and its cause, once the steps are known. */
void account_set_present_state(const Accounts *accounts, Account *account);

static inline const Step *account_last_step(const Account *account) {
    const GArray *steps = account->steps;
    return steps->len ? &g_array_index(steps, Step, steps->len - 1) : NULL;
}
