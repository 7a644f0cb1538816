/* Tables that stand among other things, in a text or on a sheet, and how they become one. */
#pragma once

#include "input/cells.h"
#include "input/csv_layout.h"

typedef struct {
    const char *sheet, *title; /* interned, or NULL */
    const char *chapter;       /* the heading above that of `title`; interned, or NULL */
    GPtrArray *headers;        /* interned */
    GPtrArray *rows;           /* each an array of as many texts, which it owns */
    GArray *lines;             /* long: where each row is */
    GArray *ragged;            /* long: the lines of rows that have another number of cells */
} TableBlock;

/* An array that owns its TableBlocks. */
GPtrArray *blocks_new(void);

/* Adds an empty block, and returns it. */
TableBlock *blocks_add(GPtrArray *blocks, const char *title, const GPtrArray *headers);

/* Takes over the row. */
void block_add_row(TableBlock *block, GPtrArray *row, long line);

/* The rows of the blocks whose headers `is_header` accepts, or of all if it is NULL. Where there
 * are several, the columns "sheet" and "section" say which a row is from. NULL if there is none. */
Cells *blocks_to_cells(const GPtrArray *blocks, Source *source, const char *form,
                       CsvHeaderTest *is_header, const void *data);

/* The tables of a text: between bars, or with columns that are set apart by spaces. */
GPtrArray *blocks_in_text(const char *text);

/* The tables of a CSV file in which the header recurs, each time under a title; or in which each
 * table's first cell is its title; or the one that lines of a key and a number make. */
GPtrArray *blocks_in_csv(const char *text, const CsvLayout *layout);

/* The tables on the visible sheets of an xlsx file. NULL if it cannot be read. */
GPtrArray *blocks_in_workbook(Source *source);
