/* report.figures: the user's changes to single figures, in every output alike. */
#pragma once

#include "base/settings.h"
#include "doc/document.h"

/* An Option's `check`. */
const char *figure_settings_check(const Value *figures);

/* Applies them to a finished document. A name that matches nothing is a warning. */
void figure_settings_apply(Document *document, const Settings *settings, Diagnostics *diagnostics);
