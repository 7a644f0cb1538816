/* Users' own tables and logs: by an entry of inputs.tables, or by a guess from their headers. */
#pragma once

#include "readers/reader.h"
#include "readers/tables/plan.h"

/* Whether the file is such a table with a column for the run or the date. */
bool table_probe_runs(Source *source);

/* The source must have passed table_probe_runs. */
void table_read_runs(Source *source, Dataset *records);

/* Whether the head of the file has the rows and columns that `entry` describes. */
bool table_entry_fits(const Source *source, const Value *entry);

/* The first entry of inputs.tables that fits the file; or NULL. */
const Value *table_find_entry(const Source *source);

/* Whether a CSV's header has the columns that the entry names, or else a measure. */
bool table_is_header_for(const GPtrArray *fields, const void *entry);

/* Reads the rows of one run. */
void table_read(Source *source, const Value *entry, Dataset *records);

/* Whether a text that is too long for its rows to be guessed starts as a log of results. */
bool table_starts_long_log(const Source *source);
