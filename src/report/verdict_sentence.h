/* The sentence that opens a report with verdicts. */
#pragma once

#include "doc/rich.h"
#include "report/outcome.h"

/* Such as "2 results got worse and 1 got better; 1 is missing; 40 are unchanged." */
Rich *verdict_sentence(const Outcome *outcome, const Dataset *results);
