/* The results of comparing a run with its past. `labels` is missing for a run that has none. */
#pragma once

#include "records/verdict.h"
#include "table/table.h"

typedef struct {
    const char *series, *analysis, *name, *metric, *unit;
    double baseline, current, change_pct, p;
    const char *basis;   /* history, paired, test or threshold */
    const char *verdict; /* see change_verdict */
    const char *labels, *better;
    double p_adjusted, sigmas, spiked, gated;
    const char *evidence;
    const Samples *trend;
    const char *last_good, *first_bad; /* commits */
    double machine_pct, detectable_pct, whole_run;
    double budget;
    double fails; /* see change_fails */
    const char *environment_change, *owner;
    double ratio, ratio_low, ratio_high;
} Change;
extern const Schema changes_schema;

typedef struct {
    const char *analysis;
    double compared, regressed, improved, inconclusive, in_mean, gain_pct;
} ChangeSummary;
extern const Schema change_summary_schema;

typedef struct {
    const char *series, *name, *run;
    double before, after, change_pct;
    const char *metric, *unit, *direction, *labels, *date, *last_commit, *first_commit;
    double runs_ago;
} ChangePoint;
extern const Schema change_points_schema;

typedef struct {
    const char *series, *name, *metric, *unit, *labels, *pinned_run;
    double pinned, recent, change_pct, steps;
    const char *direction;
} Drift;
extern const Schema drift_schema;

typedef struct {
    const char *series, *name, *metric, *unit, *labels, *run, *date, *commit;
    double value, level;
    const char *environment_change;
} TrendPoint;
extern const Schema trends_schema;

typedef struct {
    const char *labels;
    double runs, series;
    const char *first_date, *last_date, *since;
} HistorySpan;
extern const Schema history_schema;

/* A lasting regression that has been neither fixed nor accepted. */
typedef struct {
    const char *series, *analysis, *name, *metric, *unit, *labels;
    double before, after, change_pct;
    const char *date, *last_good, *first_bad;
    double runs_ago, gated, whole_run;
    const char *environment_change;
    double steps, largest_pct;
} OpenRegressionRow;
extern const Schema open_regressions_schema;

#define DIGEST_NEW "new"
#define DIGEST_MENDED "mended"
#define DIGEST_ACCEPTED "accepted"
#define DIGEST_OPEN "still open"

typedef struct {
    const char *series, *name, *metric, *unit, *labels, *state;
    double before, current, change_pct;
    const char *date, *last_good, *first_bad, *owner;
} DigestEntry;
extern const Schema digest_schema;

typedef struct {
    const char *results, *commit, *labels, *date, *reason;
    double series;
} AcceptedChange;
extern const Schema accepted_changes_schema;

/* A clear change of a result that is not known to be better when lower or when higher. */
typedef struct {
    const char *series, *analysis, *name, *metric, *unit, *labels;
    double baseline, current, change_pct;
} UndirectedChange;
extern const Schema undirected_changes_schema;

/* What one run was compared with. */
typedef struct {
    const char *labels;
    const char *kind; /* baseline, base or history */
    const char *source, *run, *date, *commit, *baseline_labels;
    double runs;
    const char *environment_change;
} BaselineRow;
extern const Schema baselines_schema;

/* All of the above; NULL-terminated. */
extern const Schema *const history_tables[];

static inline Verdict change_verdict(const Change *change) {
    return verdict_parse(change->verdict);
}

static inline void change_set_verdict(Change *change, Verdict verdict) {
    change->verdict = verdict_name(verdict);
}

/* Whether the change was judged against an earlier value or a budget. */
bool change_was_compared(const Change *change);

/* Whether it fails the gate. */
bool change_fails(const Change *change);

/* Whether it is inconclusive, and for the worse. */
bool change_may_be_worse(const Change *change);

/* Gives a change the baseline, commits and evidence of its open regression. */
void change_set_open(Change *change, const OpenRegressionRow *open);

/* By which changes are ranked: a halving is as large as a doubling. NaN if a value is missing. */
double change_magnitude(double before, double after);

/* How many times better `after` is; NaN where a mean of such ratios would make no sense. */
double gain_between(const char *better, const char *unit, double before, double after);

/* False if either is missing. */
bool is_past_budget(double value, double budget, bool lower_is_better);
