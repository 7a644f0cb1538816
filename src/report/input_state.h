/* How much of the input was read. */
#pragma once

#include "doc/rich.h"
#include "table/table.h"

/* "148 files read, 1 warning". */
const char *input_state_counts(const Dataset *results);

/* A sentence. */
Rich *input_state_text(const Dataset *results);

/* No error, and no file of which rows were left out. */
bool input_state_is_whole(const Dataset *results);
