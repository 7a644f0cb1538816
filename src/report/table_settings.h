/* The part of report.figures that changes tables: rows, columns and names. */
#pragma once

#include "base/value.h"
#include "doc/grid.h"

/* The place of the first of a list of globs that matches `name`, or -1. */
int glob_rank(const Value *globs, const char *name);

/* Whether a row has a name, or a column a header, that matches. */
bool grid_has_row(const Grid *grid, const char *glob);
bool grid_has_column(const Grid *grid, const char *glob);

/* These keep what the globs match, in their order; or everything, if they match nothing. */
void grid_choose_rows(Grid *grid, const Value *globs);
void grid_choose_columns(Grid *grid, const Value *globs);

/* Renames headers, with or without their unit, and cells of text. */
void grid_rename(Grid *grid, const Value *renames);
