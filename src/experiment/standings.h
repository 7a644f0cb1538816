/* The variants of a contest, ranked on the cases that they share. */
#pragma once

#include "experiment/contest.h"

typedef struct {
    const Contest *contest;
    const ExperimentMetric *metric;
    GPtrArray *cases; /* see contest_cases */
    GArray *ranking;  /* unsigned: the variants that ran enough cases, from the best */
    unsigned best, runner_up;
    unsigned spoiler;  /* one that beats the best on the cases that they share; or NO_VARIANT */
    unsigned against;  /* the reference; or the runner-up, if the reference wins or is no rival */
    unsigned unranked; /* the variants that ran too few cases */
    bool
        is_ordered; /* none is closer to the best than the runner-up is, on the cases that it ran */
} Standings;

/* NULL when no two variants have a value in the same case. */
Standings *standings_of(const Contest *contest, const ExperimentMetric *metric);
void standings_free(Standings *standings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Standings, standings_free)

/* One case that two variants share. */
typedef struct {
    double ratio; /* how many times better the first is */
    const Entrant *first, *second;
} Duel;

/* A GArray of Duel. */
GArray *standings_duels(const Standings *standings, unsigned first, unsigned second);

/* The ratios of those, as a GArray of double. */
GArray *duels_ratios(const GArray *duels);

/* The geometric mean of the first's ratios over the second; missing if they share no case. */
double standings_lead(const Standings *standings, unsigned first, unsigned second);

/* The factors in which the duels' cases differ. */
GPtrArray *duels_factors(const Standings *standings, const GArray *duels);

/* The best variant and another, for a sentence. */
typedef struct {
    const char *best, *rival;
} RivalNames;

/* Two commands lose the folder that they share, and two methods their class. Shortening never makes
 * the two alike. */
RivalNames standings_names(const Standings *standings, unsigned rival);

static inline const char *standings_name(const Standings *standings, unsigned variant) {
    return standings->contest->names->pdata[variant];
}
