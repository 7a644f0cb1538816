/* Which columns of a CSV file hold benchmarks: the usual ones, or those of `inputs.tables`. */
#pragma once

#include "input/csv.h"

enum { MOST_LISTED_COLUMNS = 32 };

/* Text that a column gives for each row, or the configuration for all. */
typedef struct {
    int column;
    const char *constant;
} Field;

typedef struct {
    int names[MOST_LISTED_COLUMNS], values[MOST_LISTED_COLUMNS];
    int name_count, value_count;
    Field unit, metric, better, suite;
    int run, date, commit;
    bool configured;
    const Value *entry; /* of inputs.tables, or NULL */
} TableColumns;

bool table_columns_probe(Source *source);

/* Whether the file also has a column for the run or the date. */
bool table_columns_probe_runs(Source *source);

/* Whether an entry of `inputs.tables` names the file, whatever columns it has. */
bool table_columns_expected(const Source *source);

/* The source must have passed table_columns_probe. */
Csv *table_columns_open(Source *source, TableColumns *columns);

/* As csv_next, but goes on into later tables of the file, whose `columns` it finds. */
bool table_columns_next_row(Csv *csv, TableColumns *columns);

bool table_columns_use(const TableColumns *columns, int column);

/* In the current row; NULL when empty. */
const char *field_text(const Csv *csv, Field field);
