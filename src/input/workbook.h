/* The cells of an xlsx file. */
#pragma once

#include "input/source.h"

/* Rows and columns count from 1. */
typedef struct {
    unsigned row, column;
    const char *text; /* not empty */
    bool is_number;
} SheetCell;

/* `cells` is a GArray of SheetCell, row by row, and is valid during the call. */
typedef void SheetHandler(const char *name, const GArray *cells, void *data);

bool is_workbook(const Source *source);

/* Delivers the visible sheets, in the file's order. A formula gives its stored result. A date,
 * a time of day and a percentage are text such as "2026-01-31", "0:01:30" and "12%". False after a
 * fault, which is an error on the source. */
bool workbook_read(Source *source, SheetHandler *handler, void *data);
