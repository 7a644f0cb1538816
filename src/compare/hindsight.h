/* Judges any two stored runs, with all that the history knows before and after each. Whatever needs
 * the history is worked out for each run alone, so that a site can store it and judge every pair.
 * docs/gate.md describes the method. */
#pragma once

#include "compare/verdict.h"

/* One run's value of a series, and how far from it the series' true level at that time may lie. */
typedef struct {
    double value;       /* NaN where the run has none */
    float below, above; /* in the series' unit; NaN when the noise is unknown */
} RunValue;

/* One for each of the track's values and gaps. compare_latest must have judged its timeline. The
 * caller frees them. */
RunValue *readings_of(const Timeline *timeline, const Track *track);

/* The change from the one to the other that noise can account for, as "3.1%"; NULL if unknown. */
const char *noise_text(RunValue before, RunValue now, const char *unit);

/* Unchanged, inconclusive, regressed or improved. templates/compare.js has the same few lines. */
Verdict verdict_between(RunValue before, RunValue now, const Account *account);

/* Gives the Cases of `current` their judgements against `baseline`. Both are runs of `timelines`,
 * which compare_latest must have judged. */
void judge_in_hindsight(const GPtrArray *timelines, const RunInfo *baseline, const RunInfo *current,
                        const Settings *settings, GArray *cases);
