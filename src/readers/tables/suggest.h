/* What would make a file readable that was not understood. */
#pragma once

#include "input/source.h"

/* Each is interned, or NULL. */
typedef struct {
    const char *entry;      /* the members of an entry of inputs.tables, to start from */
    const char *new_header; /* a first line for a table that has none */
    const char *lacks_unit; /* the header of what seems to have been measured */
    const char *odd_cell;   /* one that is no number, under a header that does name a measure */
} Suggestion;

Suggestion suggest_for_csv(const Source *source);

/* For numbers that are set apart by spaces, without a header. */
Suggestion suggest_for_bare_columns(const Source *source);

/* An entry for any other text; or NULL. */
const char *suggest_entry_for_text(const Source *source);
