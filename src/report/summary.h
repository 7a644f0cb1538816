/* What a report stores of itself for a list of reports. */
#pragma once

#include "base/value.h"
#include "doc/document.h"

/* "failed", "worse", "incomplete", "better", "steady" or "not compared". */
const char *report_verdict(const Dataset *results);

/* Its verdict and headline numbers, for the member "summary" of results.json. */
Value *report_summary(const Document *document, const Dataset *results);
