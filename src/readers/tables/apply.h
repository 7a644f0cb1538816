/* Makes a file's table say what its plan says, so that every user of the table agrees. */
#pragma once

#include "readers/tables/plan.h"

/* Drops the rows that are no results, and gives the columns their roles, units and directions. */
void plan_apply(TablePlan *plan);

/* Why the row's run failed, by the plan's `failure`; or NULL. */
const char *plan_row_failure(const TablePlan *plan, size_t row);

/* The direction of a measure in a row whose value is in `unit`. False if the row or the entry gives
 * a word that is no direction. */
bool measure_direction(const TablePlan *plan, const Measure *measure, size_t row, Unit unit,
                       Better *better);

/* For each row, whether a cell fails to match its pattern in `where`, which may be NULL. The caller
 * frees the result. */
bool *table_apply_filters(const FileTable *file, const Value *where);

/* For each row, whether it is left out: by the entry's `where`, or as a row of totals. */
bool *table_find_left_out(const TablePlan *plan);
