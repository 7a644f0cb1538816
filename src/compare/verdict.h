/* Turns one run's results and their accounts into verdicts, through the judge. */
#pragma once

#include "compare/case.h"
#include "compare/rules.h"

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
