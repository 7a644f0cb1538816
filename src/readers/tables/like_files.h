/* Files with the same columns get the same roles, which are guessed from all their rows. So a table
 * is read in three steps: each file's cells, the plans of like files, and each file's records. */
#pragma once

#include "readers/tables/plan.h"

typedef struct WaitingTable WaitingTable;

/* Takes over the table, which then waits in its source's `waiting`. `entry` may be NULL. */
void table_wait(FileTable *file, const Value *entry);

/* Whether the table is one object that reports a failure and has no measure. It counts if like
 * files have measures. */
bool table_is_failed_run(const FileTable *file);

/* Plans the tables that wait in these Sources. */
void tables_plan_together(const GPtrArray *sources, int threads);

/* Adds the records of a table that has been planned, and ends its wait. */
void table_finish(Source *source, Dataset *records);
