/* What the first screen and summary.md say about changes. */
#pragma once

#include "doc/document.h"

/* Its table has this many rows of what fails the gate, and of each other kind. */
enum { SUMMARY_FAILING_ROWS = 8, SUMMARY_OTHER_ROWS = 3 };

/* Adds the verdict, what the run was compared with, and whatever needs attention. False when the
 * report has no verdicts. */
bool verdict_summary_add(Section *summary, const Dataset *results, const Document *document);
