/* The variants of one factor, side by side in the cases that they share. */
#pragma once

#include "experiment/experiment.h"

/* One variant's value in one case. */
typedef struct {
    unsigned variant;  /* an index of the contest's names */
    unsigned row;      /* its observation; of unpooled repeats, the first */
    unsigned case_row; /* an observation that has the case's dimensions */
    double value;      /* the median of any repeats; missing if one of them failed */
    size_t repeats;
} Entrant;

typedef struct {
    const Experiment *experiment;
    const Factor *factor;
    GPtrArray *names;        /* of the variants, interned, in order of appearance */
    RowGroups *variants;     /* numbered as those are */
    GPtrArray *case_factors; /* Factor: all that was set, but for what only describes a variant */
    RowGroups *cases;
    RowGroups *entrants; /* by case and variant */
    /* A serial variant stands for every count of `resource`. Else these are NO_VARIANT and NULL. */
    unsigned serial;
    const Factor *resource;
    RowGroups *cases_of_any_count;
    GPtrArray *best_of; /* Factor: each variant enters with its best values of these */
} Contest;

#define NO_VARIANT UINT_MAX

Contest *contest_new(const Experiment *experiment, const Factor *factor);
void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

/* Where a variant that is no baseline has no count of threads, as a GPU has not, lets the others
 * meet it at their best. */
void contest_take_best_counts(Contest *contest);

/* Where variants have settings of their own, as compilers have flags, lets them meet at their best.
 * Whether there are any. */
bool contest_take_best_settings(Contest *contest);

/* A GArray of Entrant for each case, in order of appearance. Where results have dates, only the
 * newest count. */
GPtrArray *contest_cases(const Contest *contest, const ExperimentMetric *metric);

/* The variant that the setting names, else one that is named like a baseline; else NO_VARIANT. */
unsigned contest_reference(const Contest *contest);

/* Whether the glob matches the factor's value in a row, or for a file its path. */
bool factor_value_matches(const Experiment *experiment, const Factor *factor, size_t row,
                          const char *glob);
