/* The part of the judge that measures series against the noise of their earlier nights. */
#pragma once

#include "compare/nights.h"

/* One series of the run, while it is judged. */
typedef struct {
    const JudgedSeries *series;
    Nights nights;
    Judgement *judgement;
    /* 1 or -1 where the evidence is for a change for the worse or the better; else 0. */
    int direction;
    int whole_run_direction; /* the same for the run as a whole, if that has clearly changed */
} SeriesState;

static inline bool has_baseline(const JudgedSeries *series) {
    return series->previous_kind == PREVIOUS_BASELINE && !isnan(series->previous.value);
}

/* Judges the series whose past is enough for it, and sets their basis. `p_adjusted` is left for
 * the caller to correct. */
void judge_by_history(SeriesState *states, size_t count, const Calendar *calendar,
                      const JudgeOptions *options);
