/* What a site shows: the machines, their runs and reports, and each result's history and state. */
#pragma once

#include "compare/causes.h"
#include "compare/hindsight.h"
#include "records/changes.h"
#include "site/reports.h"

enum { RECENT_RUNS = 7 }; /* see recent_level */

typedef struct {
    const RunInfo *info;
    const SiteReport *report; /* or NULL */
    size_t night;             /* an index into the site's nights */
    double x;                 /* its place on a chart: its date, or else its night */
    size_t result_count;
    const char *environment_change; /* since the run before, in words; or NULL */
} MachineRun;

/* Of one result on one machine, the most urgent first. */
typedef enum {
    STATE_FAILED,
    STATE_OVER_BUDGET,
    STATE_NEW_REGRESSION, /* the latest run fails the gate on it */
    STATE_OPEN_REGRESSION,
    STATE_MISSING, /* recent runs had it, and the latest does not */
    STATE_INCONCLUSIVE,
    STATE_ACCEPTED,
    STATE_NOT_GATED, /* a regression of a result that is kept out of the gate */
    STATE_IMPROVED,
    STATE_UNCHANGED,
    STATE_NOT_COMPARED,
    STATE_RETIRED, /* no recent run had it */
    STATES,
} ResultState;

/* The runs that share one set of labels. */
typedef struct {
    const Timeline *timeline;
    const char *name;   /* the values of the labels that tell it from the others; or NULL */
    const char *suffix; /* of the names of its own files: "-arm-1a2b3c", or "" without labels */
    int index;
    GPtrArray *results; /* MachineResult, borrowed */
    GArray *runs;       /* MachineRun, one for each of the timeline's */
    bool has_stopped;
    bool was_compared; /* some result of its latest run was judged against earlier ones */
    size_t state_counts[STATES];
} SiteMachine;

/* The runs of several machines that measured one commit at about one time. */
typedef struct {
    const RunInfo *info; /* of the first of them */
    const char *name;    /* "31 Jan 2026", or the run's id if it has no date */
    const char *description;
    const char *commit, *commit_link;
    const MachineRun **runs; /* one for each machine; NULL where it has none */
} Night;

typedef struct SiteResult SiteResult;

/* One result on one machine. */
typedef struct {
    const SiteResult *result;
    const SiteMachine *machine;
    const Track *track;
    ResultState state;
    const Change *change; /* the verdict on the latest run; or NULL */
    GArray *steps;        /* Step: those of its account, and one that has yet to last */
    RunValue *readings;   /* see result_reading */
    bool has_cause;
    Step cause; /* the change behind its state, up to the present value */
} MachineResult;

struct SiteResult {
    const Metric *metric;
    const char *title;
    const char *address; /* relative to the site, without ".html" or ".csv" */
    GArray *machines;    /* MachineResult, in the machines' order; only those that have it */
    double key;          /* the hash in its address, as a number */
    const char *owner;   /* from changes.owners; or NULL */
    double budget;       /* from changes.budget; NaN for none */
};

typedef struct {
    RunInfo info;          /* the title, author, notice and commit address, and the latest date */
    const GArray *reports; /* SiteReport, the newest first */
    GPtrArray *machines;   /* SiteMachine */
    GArray *nights;        /* Night, the oldest first */
    bool by_date;          /* the runs have dates that tell them apart */
    GPtrArray *results;    /* SiteResult, in the order of their series ids */
    CauseFinder *causes;   /* borrowed; set before the pages are made */
    const char *pinned;    /* changes.pinned; or NULL */
} Site;

/* `verdicts` holds the tables that compare_latest filled. The site borrows all that it is given. */
Site *site_new(const RunInfo *info, const GArray *reports, const GPtrArray *timelines,
               const Dataset *verdicts, const Settings *settings, int threads);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

/* The steps of site_new, in runs.c and states.c. */
void site_arrange_runs(Site *site);
void site_set_states(Site *site, const Dataset *verdicts);

static inline const MachineRun *machine_run(const SiteMachine *machine, size_t index) {
    return &g_array_index(machine->runs, MachineRun, index);
}

static inline const MachineRun *machine_latest_run(const SiteMachine *machine) {
    return machine_run(machine, machine->runs->len - 1);
}

static inline const SiteMachine *site_machine(const Site *site, size_t index) {
    return site->machines->pdata[index];
}

static inline const Night *site_night(const Site *site, size_t index) {
    return &g_array_index(site->nights, Night, index);
}

/* The first that has not stopped, or else the first; NULL if the site has none. */
const SiteMachine *first_reporting_machine(const Site *site);

/* NULL when the machine never had the result. */
const MachineResult *result_on(const SiteResult *result, const SiteMachine *machine);

/* On the machine where its state is the most urgent. */
const MachineResult *result_most_urgent(const SiteResult *result);

/* Of any of the machine's runs. */
RunValue result_reading(const MachineResult *result, size_t run);

/* The value in the machine's latest run; NaN for none. */
double latest_value(const MachineResult *result);

/* The median of the last RECENT_RUNS runs, or of those since its last step if they are fewer. NaN
 * when the latest run has no value. */
double recent_level(const MachineResult *result);

/* The last run before `run` that has a value, or NULL. */
const MachineRun *run_with_value_before(const MachineResult *result, size_t run);
