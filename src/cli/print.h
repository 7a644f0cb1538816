/* Standard output. */
#pragma once

#include "base/diag.h"

/* Reports a failure to write. */
bool print_text(const GString *text, Diagnostics *diagnostics);
