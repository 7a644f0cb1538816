/* The members of an entry of inputs.tables to start from, for a file that was not understood; or
 * NULL. */
#pragma once

#include "input/source.h"

const char *suggest_entry_for_csv(const Source *source);

/* For columns that are set apart by spaces, and for logs. */
const char *suggest_entry_for_text(const Source *source);
