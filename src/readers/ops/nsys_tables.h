/* A cursor over the tables in what `nsys stats` prints, in its formats column, table and csv. */
#pragma once

#include "input/csv_split.h"
#include "input/decimal_mark.h"

typedef enum { NSYS_COLUMNS, NSYS_BARS, NSYS_CSV } NsysFormat;

typedef struct {
    Source *source;
    DecimalMark decimal;   /* as the rows so far show it */
    const char *report;    /* of this table, such as "cuda_gpu_kern_sum"; NULL without a title */
    const char *database;  /* interned: the .sqlite file that this table is from; or NULL */
    const char *generated; /* the same, of a run that ended since the table before; or NULL */
    GPtrArray *headers;    /* interned */
    GPtrArray *cells;      /* of the current row, trimmed; their number may be wrong */

    /* The rest is the cursor's own. */
    NsysFormat format;
    GArray *starts; /* guint: where each column starts, in characters */
    GString *previous_line;
    CsvSplitter *splitter;
    bool in_table;
} NsysTables;

/* The report that a title or progress line names, under its current name; else NULL. */
const char *nsys_report_of(const char *line);

NsysTables nsys_tables_open(Source *source);
void nsys_tables_close(NsysTables *tables);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsysTables, nsys_tables_close)

/* Moves past the next header, and to the next row under it. */
bool nsys_next_table(NsysTables *tables);
bool nsys_next_row(NsysTables *tables);

/* The column that a pattern of input/csv.h names, or -1; and its header and cell, or "". */
int nsys_column(const NsysTables *tables, const char *pattern);
const char *nsys_header(const NsysTables *tables, int column);
const char *nsys_cell(const NsysTables *tables, int column);
