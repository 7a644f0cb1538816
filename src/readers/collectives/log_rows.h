/* Puts the rows of a log's table together from the lines over which they are spread. */
#pragma once

#include "readers/collectives/log_table.h"
#include "readers/collectives/test_run.h"

typedef struct {
    LogColumns layout;
    const char *first_placement; /* as the banner above the header names it */

    GPtrArray *pending; /* the words of the row so far, owned */
    long line;          /* where that row starts */
    bool is_open;       /* the file ends within it */
    bool skips_first;   /* its out-of-place columns are blank */
    size_t last_groups; /* of the row above it */
} LogRows;

/* Forgets the table, but keeps the memory. */
void log_rows_start(LogRows *rows);
void log_rows_clear(LogRows *rows);

/* Ends the row so far, and starts one with `row`, whose words lie in one line. */
void log_rows_begin(LogRows *rows, TestRun *run, Words row);

/* Takes a line within the table that starts no row: the rest of one, a damaged one, or other
 * output. */
void log_rows_continue(LogRows *rows, TestRun *run, Words line);

/* Adds the row so far to the run, or reports it. */
void log_rows_flush(LogRows *rows, TestRun *run);

/* Flushes, and settles the unit of time if no header did. */
void log_rows_finish(LogRows *rows, TestRun *run);
