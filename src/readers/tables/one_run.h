/* Adds the rows of a planned table as the results of one run, or says why it has none. */
#pragma once

#include "readers/tables/plan.h"
#include "table/table.h"

/* Whether the table gave results. `entry` and `plan` may be NULL. */
bool table_add_run(Source *source, const Value *entry, TablePlan *plan, Dataset *records);

/* The same for a table whose plan was guessed. */
bool table_add_guessed(Source *source, TablePlan *plan, Dataset *records);

/* Passes over a file that lacks what its entry describes. */
void table_pass_over_misfit(Source *source, const Value *entry);
