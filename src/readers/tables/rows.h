/* The rows of a user's table as measurements. */
#pragma once

#include "readers/tables/plan.h"
#include "table/table.h"

/* What identifies the run of each row in a file of past runs. */
typedef struct {
    const double *dates; /* by code of the plan's column `date`, in seconds since 1970 */
} PastRuns;

/* Appends a record for each result and measure. `past` is NULL for the rows of one run. */
void table_add_measurements(const TablePlan *plan, const PastRuns *past, Dataset *records);

/* For each row, whether a cell fails to match its pattern in `where`, which may be NULL. */
bool *table_apply_filters(const Cells *cells, const Value *where);

/* For each row, whether it is left out: by the entry's `where`, or as a row of totals. */
bool *table_find_left_out(const TablePlan *plan);
