/* Finds the trees that explain a change: a result's own, that of the total of which it is a part,
 * or that of its profile. The results are the tables of records/causes.h. */
#pragma once

#include "compare/verdict.h"
#include "records/causes.h"
#include "store/measured_run.h"

/* It reads a stored run's parts when they are first needed. Threads may share it. */
typedef struct CauseFinder CauseFinder;

/* `history` is the folder of the timelines, or NULL. The settings are borrowed. */
CauseFinder *cause_finder_new(const char *history, const Settings *settings);
void cause_finder_free(CauseFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CauseFinder, cause_finder_free)

/* Explains the judged run's changes, and against a baseline every total, in the results of the
 * jobs that measured them. The cases begin with those of `current`, in its order. */
void causes_add(CauseFinder *finder, const RunToJudge *run, const MeasuredRun *current,
                const Dataset *verdicts);

/* Sets the stored run `later`, an index into the timeline, against the last good runs before a
 * step. Returns a dataset with one CauseTotal and its causes, or NULL if no parts were stored. */
Dataset *causes_of_step(CauseFinder *finder, const Timeline *timeline, const Track *track,
                        const Step *step, size_t later);
