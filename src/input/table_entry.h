/* The language of inputs.tables. */
#pragma once

#include "base/value.h"

/* What is wrong with a list of entries, or NULL. */
const char *table_entries_check(const Value *entries);
