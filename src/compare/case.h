/* One result of a run beside its earlier value, as it goes to the judge. */
#pragma once

#include "compare/judgement.h"
#include "compare/timeline.h"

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
