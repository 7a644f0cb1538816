/* The dates of a table's rows. */
#pragma once

#include "readers/tables/plan.h"

/* For each row, seconds since 1970 or NaN; to be freed. Reports dates whose order is ambiguous. */
double *table_read_dates(const TablePlan *plan);

/* Drops the rows of the runs before the latest. False, and nothing is dropped, if a row has no
 * date that can be read. */
bool table_keep_latest_run(const TablePlan *plan);
