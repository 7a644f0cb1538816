/* Judges results against their past. It knows no analysis: only values, samples and directions. */
#pragma once

#include "base/settings.h"
#include "records/changes.h"
#include "records/metrics.h"

/* One series. Either side may be absent, which makes it new or missing. */
typedef struct {
    const char *labels;
    const Metric *current;
    const Metric *previous; /* in the baseline, or else in the last run that had it */
    bool is_baseline;       /* `previous` was chosen by the user */
    GArray *past;           /* double: its values in the history, oldest first; may be empty */
} Case;

/* Appends one row for each case, in order. Their p-values are corrected together. */
void judge_cases(const Case *cases, size_t count, const Settings *settings, Table *changes);
