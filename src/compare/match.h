/* Decides which earlier result each current one continues. The gate, the history and the sections
 * all follow it. docs/nightly.md gives the rules. */
#pragma once

#include "base/diag.h"
#include "records/metrics.h"

/* Results are `const Metric *`; the earlier ones have had changes.rename applied. */
typedef struct {
    const GPtrArray *current;
    const GPtrArray *earlier; /* those of the baseline, or of the last run */
    const GPtrArray *older;   /* of the runs before that, matched only by id or path; or NULL */
    Diagnostics *diagnostics; /* or NULL */
} MatchRequest;

/* The earlier result, or NULL, for each current one in order. None is used twice. */
GPtrArray *match_results(const MatchRequest *request);

/* Results can match only if this text, or their series_key, is equal. Interned. */
const char *match_family(const Metric *metric);

/* What stays of a file's path from run to run, interned. `dates` is from match_dates_new. */
const char *match_file(const GRegex *dates, const char *path);
GRegex *match_dates_new(void);
