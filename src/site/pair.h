/* Two runs side by side: what compare.html's script and the pages that need no script share. */
#pragma once

#include "doc/rich.h"
#include "site/site.h"

/* What became of a result, in the order of a comparison's rows. */
typedef enum {
    OUTCOME_FAILED,
    OUTCOME_OVER_BUDGET,
    OUTCOME_WORSE,
    OUTCOME_BETTER,
    OUTCOME_CHANGED, /* clearly, but it has no direction */
    OUTCOME_MISSING,
    OUTCOME_INCONCLUSIVE,
    OUTCOME_NEW,
    OUTCOME_SAME,
    OUTCOMES,
} PairOutcome;

typedef struct {
    const char *id, *word;
    const char *adjective; /* as in "3 results are worse" */
    Tone tone;
} OutcomeName;

OutcomeName outcome_name(PairOutcome outcome);

/* A machine's latest run against an earlier one, which has a page of its own. */
typedef struct {
    const SiteMachine *machine;
    size_t baseline;
    const char *words; /* "A week earlier" */
    const char *file;
} FixedPair;

/* The FixedPairs of the site. The first is what compare.html shows unless it is told otherwise. */
GArray *fixed_pairs_of(const Site *site);

/* "compare.html?…" for two of a machine's runs. */
const char *pair_link(const Site *site, const SiteMachine *machine, size_t baseline,
                      size_t current);

/* A step as a comparison's table gives it. */
typedef struct {
    Span place;         /* its commits, or else its day */
    const char *detail; /* its size, whether it is accepted, and its cause where that is known */
} StepWords;

StepWords step_words(const Site *site, const MachineResult *result, const Step *step);

/* The files that compare.js loads: the list of runs, a machine's results and steps, and a run's
 * values. The first two carry `stamp`. */
#define PAIR_RUNS_FILE "compare/runs.js"
const char *pair_results_file(const SiteMachine *machine);
const char *pair_values_file(const MachineRun *run);
void pair_write_runs(const Site *site, const GArray *fixed_pairs, const char *stamp, GString *out);
void pair_write_results(const Site *site, const SiteMachine *machine, const char *stamp,
                        GString *out);
void pair_write_values(const SiteMachine *machine, size_t run, GString *out);
