/* report.figures and report.styles: the user's changes to single figures and tables, in every
 * output alike. */
#pragma once

#include "report/compose.h"

/* An Option's `check`. */
const char *figure_settings_check(const Value *figures);

/* Applies them to the document composed of `contents`. A name that matches nothing is a warning. */
void figure_settings_apply(Document *document, const Contents *contents, Diagnostics *diagnostics);
