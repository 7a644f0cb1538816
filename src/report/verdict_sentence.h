/* The sentence that opens a report with verdicts. */
#pragma once

#include "doc/rich.h"
#include "report/outcome.h"

/* Such as "2 results got worse and 1 got better; 1 is missing; 40 are unchanged." The
 * cause of a regression follows, if it is known. */
Rich *verdict_sentence(const Outcome *outcome, const Dataset *results);
