/* The rows of a user's table as measurements. */
#pragma once

#include "readers/tables/plan.h"
#include "table/table.h"

/* What identifies the run of each row in a file of past runs. */
typedef struct {
    const double *dates; /* of each row, in seconds since 1970 */
} PastRuns;

/* Appends a record for each result and measure of a plan that has been applied. `past` is NULL for
 * the rows of one run. */
void table_add_measurements(const TablePlan *plan, const PastRuns *past, Dataset *records);
