/* Judges the series of one run against their past. It works on plain arrays, and knows no setting,
 * table or file. docs/gate.md describes the method. */
#pragma once

#include "compare/judgement.h"

/* A series of which only its account is known, which ends with `run`. */
JudgedSeries judged_series_of(const Account *account, size_t run);

/* Fills one judgement for each series. They must be those of one run on one machine: their
 * p-values are corrected together, and they share the machine's speed. */
void judge_run(const JudgedSeries *series, size_t count, const JudgeOptions *options,
               Judgement *judgements);
