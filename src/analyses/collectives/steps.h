/* The steps of the computation, which hand each other the series that were measured. */
#pragma once

#include "analyses/collectives/collectives.h"
#include "analyses/collectives/setup.h"
#include "experiment/charts.h"

typedef struct {
    CollectiveSeries summary;
    GPtrArray *sizes;   /* for each row of `curve`, the Rows of CollectivePoint behind it */
    Table *curve;       /* CollectiveCurve, by rising size */
    const char *path;   /* its file; with * for what differs, if it has several */
    const char *folder; /* the name of the folder that holds it */
    bool is_reference, is_candidate;

    /* Set by infer_experiments. The texts may be NULL. */
    const Experiment *experiment;
    unsigned experiment_number;
    const char *conditions; /* what was set besides its setup; runs that agree in both are peers */
    const char *name, *stamp; /* from the parts of its path: "UCX, 8 nodes", and a date or job */
} MeasuredSeries;

typedef struct {
    MeasuredSeries *reference, *candidate;
} SeriesPair;

/* The points of one series. */
typedef struct {
    Rows *points;
    const char *path; /* see MeasuredSeries */
} SeriesPoints;

/* Splits the points into series, joining the runs that measured one size each. The result is a
 * GArray of SeriesPoints, which owns their rows. */
GArray *split_into_series(const Rows *points);

/* The series of the points, as an array that owns its MeasuredSeries. */
GPtrArray *measure_series(const Computation *computation, const Rows *points);

/* Whether the point is a possible one, and collectives.placement lets it count. */
bool point_counts(const Settings *settings, const CollectivePoint *point);

#define FASTEST_GB_S 1e5 /* over ten times the memory bandwidth of any GPU */

/* Whether any hardware could give the point's time and bandwidth. */
bool point_is_possible(const CollectivePoint *point);

/* Warns of points that are not possible, and of a peak above the link's speed. */
void warn_of_impossible(Diagnostics *diagnostics, const CollectiveSeries *series,
                        const Rows *points);

/* Sets the series' drop_ columns, with a note. */
void find_bandwidth_drop(Diagnostics *diagnostics, CollectiveSeries *series, const Rows *curve);

/* Sets the series' fit_ columns. */
void fit_series(CollectiveSeries *series, const Rows *curve);

/* The keys of an observation's message size, and of the memory that an OSU test used. */
#define SIZE_KEY "message size"
#define BUFFERS_KEY "buffers"

/* An Experiment for each benchmark program, with an observation for each series and size. */
GPtrArray *infer_experiments(const Computation *computation, const GPtrArray *measured);

static inline MeasuredSeries *series_of_row(const Experiment *experiment, size_t row) {
    return (MeasuredSeries *)experiment_row(experiment, row)->row;
}

/* Whether every series states its ranks. */
bool knows_ranks(const Experiment *experiment);

/* Whether its values are further runs of one test: on other nodes, or at other times. */
bool tells_only_runs_apart(const Factor *factor);

/* After its file, or where files lie in several folders, after the parts of its path. */
void label_series(const GPtrArray *measured);

/* Adds an experiment's findings and its description. */
void add_conclusions(const FindingSink *sink, bool has_reference);

static inline const MeasuredSeries *series_of(const GPtrArray *measured,
                                              const CollectiveMember *member) {
    return measured->pdata[(size_t)member->series - 1];
}

/* As node_pairs_of, for the files of these CollectiveMember rows. */
GArray *node_pairs_of_members(const GPtrArray *measured, const Rows *members);

/* `members` are peers, of which some are slow. */
void add_slow_finding(Dataset *results, const GPtrArray *measured, const Rows *members,
                      unsigned further_setups);

/* Pairs each series with its references, and sets their roles. The result is a GArray of
 * SeriesPair. */
GArray *pair_with_references(const Computation *computation, const GPtrArray *measured);

void compare_pair(const Computation *computation, SeriesPair pair);
void group_series(const Computation *computation, const GPtrArray *measured, const GArray *pairs);
void compare_links(const Computation *computation);

enum { LEAST_FOR_MEDIAN = 3 };

/* The of_median_pct below which one of these series or links is slow. */
double slow_limit_pct(const Settings *settings, const Rows *peers);

void add_scaling(Dataset *results, const GPtrArray *measured);

/* The failures that the readers found, indexed for run_has_failure. */
GHashTable *report_failures(const Computation *computation);

/* Whether the point's run failed for this cause; for any, if that is NULL. */
bool run_has_failure(GHashTable *failures, const CollectivePoint *point, const char *cause);

void track_series(const Computation *computation, const MeasuredSeries *series,
                  GHashTable *failures);
