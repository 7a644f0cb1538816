/* Turns one run's results and their accounts into verdicts, through the judge. */
#pragma once

#include "compare/judge.h"
#include "compare/rules.h"

/* After this many nights, a result that has vanished is only listed, outside the gate. */
enum { MISSING_NIGHTS = 30 };

/* One series. Either side may be absent, which makes it new or missing. */
typedef struct {
    const Metric *current;
    const Metric *previous; /* in the baseline, or else in the last run that had it */
    PreviousKind previous_kind;
    const Samples *gained; /* the current samples that no earlier run had; NULL if that is all */
    const Track *track;    /* or NULL */
    size_t absent_nights;  /* of a missing result, the current one included; 0 if not known */
    /* Of two stored runs, in place of the judge's; see compare/hindsight.h. Or NULL. */
    const Judgement *judgement;
    const char *evidence;
} Case;

typedef struct {
    const RunInfo *info;
    const GArray *cases;      /* Case */
    const Timeline *timeline; /* settled, and ending with this run; or NULL */
    const RunInfo *baseline;  /* or NULL */
    bool is_pull_request;
    const Settings *settings;
    const Rules *rules;
} RunToJudge;

/* changes.alpha and changes.confirm. */
JudgeOptions judge_options_of(const Settings *settings);

/* Appends to the tables changes, undirected_changes and open_regressions, and gives the cases'
 * accounts their causes. */
void add_verdicts(const RunToJudge *run, Dataset *results);
