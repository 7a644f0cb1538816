/* For --anonymous: which values of a user's columns and dimensions name a machine, a person or a
 * commit. They are noted in base/aliases.h. */
#pragma once

#include "input/cells.h"

/* What a column with this header names, such as "host"; NULL for most. */
const char *private_kind_of(const char *header);

/* Notes a value of a column of that kind, unless it is a count or a word that names no one. */
void private_names_add(const char *kind, const char *value);

/* Notes the values of all such columns. */
void private_names_add_cells(const Cells *cells);
