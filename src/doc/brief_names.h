/* Shorter forms of a function's name, for where the whole has no room. Results are interned. */
#pragma once

#include "doc/grid.h"

/* Without its return type, template arguments, parameters and file: "std::vector::push_back". */
const char *name_without_details(const char *name);

/* The fullest of its forms that is short enough for a sentence or a cell. */
const char *name_in_brief(const char *name);

/* A cell with that form, and the whole name as its tooltip. */
Cell *grid_function(Grid *grid, const char *name);

/* Of a name without details, the part after its last scope or folder: "push_back". */
const char *name_without_scope(const char *name);
