/* The results of like files as one table, with the role of each dimension: what is compared, what
 * is swept, what counts repeats and what tells cases apart. docs/experiments.md has the rules. */
#pragma once

#include "experiment/paths.h"
#include "table/groups.h"
#include "table/rows.h"

/* One metric of one result, as an analysis hands it over. Text is interned. */
typedef struct {
    const char *source;
    const char *suite;
    const char *name;       /* without its dimensions; or NULL */
    const char *dimensions; /* see records/dimensions.h */
    const char *metric, *unit;
    Better better;
    double value, low, high; /* a failed run has no value */
    const Samples *samples;
    double date;     /* of its run, if the file says; for ordering commits */
    bool is_main;    /* its result's first metric */
    const void *row; /* the analysis's own */
} Observation;
extern const Schema observations_schema;

typedef enum { ORIGIN_COLUMN, ORIGIN_NAME, ORIGIN_PATH } FactorOrigin;

typedef enum {
    FACTOR_CASE,     /* its values are different work */
    FACTOR_VARIANT,  /* its values do the same work in different ways */
    FACTOR_RESOURCE, /* a count of threads, nodes or devices */
    FACTOR_LOAD,     /* clients, a rate of requests, a batch */
    FACTOR_SIZE,     /* any other number that was set */
    FACTOR_REPEAT,
    FACTOR_DATE,
    FACTOR_UNUSED, /* it tells no results apart */
} FactorRole;

/* A dimension of the experiment. */
typedef struct {
    TypedColumn *column; /* with a row for each observation */
    FactorOrigin origin;
    const PathPart *part; /* if it comes from the path */
    FactorRole role;
    unsigned values;
    bool is_numeric;
    int certainty;             /* of a variant; see roles_variants.c */
    const char *rule, *reason; /* why it has its role */
    const char *noun;          /* within a sentence: "threads", "input size", "argument" */
    const char *unit;          /* "B" if its values are sizes in bytes; else NULL */
} Factor;

static inline const char *factor_key(const Factor *factor) {
    return factor->column->about.id;
}

/* Only the structure suggests that its values do the same work. */
static inline bool factor_is_doubtful(const Factor *factor) {
    return factor->role == FACTOR_VARIANT && factor->certainty <= 1;
}

static inline bool factor_is_swept(const Factor *factor) {
    return factor->role == FACTOR_RESOURCE || factor->role == FACTOR_LOAD ||
           factor->role == FACTOR_SIZE;
}

/* Whether results that differ in it are different results of one run. */
static inline bool factor_is_setting(const Factor *factor) {
    return factor->role < FACTOR_REPEAT;
}

/* What the user or the analysis has decided. Any of it may be NULL. */
typedef struct {
    const char *compare;        /* a key; or BY_FILE, BY_NAME or "none" */
    const char *reference;      /* a glob */
    const char *sweep, *metric; /* a key and a metric */
    const char *const *repeats; /* keys */
    const char *names_as; /* the names are rivals under this key, as hyperfine's commands are */
    bool arguments_may_be_variants; /* the harness's unnamed text arguments usually are */
    bool is_tracked; /* series ids must not depend on values, so names alone decide on repeats */
} ExperimentHints;

#define BY_FILE "file"
#define BY_NAME "name"

/* The key of a part in which names differ; a second one is "part2". */
#define NAME_PART_KEY "part"

/* The observations of one metric in one unit. */
typedef struct {
    const char *name, *unit;
    Better better;
    const unsigned *rows;
    size_t count;
} ExperimentMetric;

typedef struct {
    Table *observations;
    PathParts *paths;
    ExperimentHints hints;
    size_t length;
    GPtrArray *factors;   /* Factor */
    GPtrArray *variants;  /* those with that role, the surest first */
    GArray *metrics;      /* ExperimentMetric with a direction; the first leads */
    RowGroups *by_metric; /* by metric and unit */
    GroupedRows metric_rows;
} Experiment;

void experiment_free(Experiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Experiment, experiment_free)

#define FACTOR_FOREACH(factor, factors) POINTERS_FOREACH (Factor, factor, factors)

static inline const Observation *experiment_row(const Experiment *experiment, size_t row) {
    return table_row(experiment->observations, row);
}

/* The first factor with this role; or NULL. */
const Factor *experiment_factor(const Experiment *experiment, FactorRole role);

/* The observations, grouped by these factors. */
RowGroups *experiment_group(const Experiment *experiment, const GPtrArray *factors);

/* Whether the factor has one value in each of the groups, so that it tells nothing more. */
static inline bool factor_follows(const Factor *factor, const RowGroups *groups) {
    return !row_groups_vary(groups, factor->column);
}

/* For groups of only these rows, or of all if `rows` is NULL: whether the factor varies within one,
 * and the same while it splits them. */
bool factor_varies_among(const Factor *factor, const unsigned *rows, const RowGroups *groups);
bool factor_split_among(const Factor *factor, const unsigned *rows, RowGroups *groups);

/* Of the rows, those of each group as a GArray of unsigned, in order of appearance. */
GPtrArray *rows_by_group(const RowGroups *groups, const unsigned *rows, size_t count);

/* Keeps those of the rows that have the newest date, if any has a date. */
void experiment_keep_newest(const Experiment *experiment, GArray *rows);

/* The median of the rows' values; missing if one of them failed. */
double experiment_median(const Experiment *experiment, const GArray *rows);
