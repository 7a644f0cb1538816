/* Reads a figure's entry into a FigureSpec. */
#pragma once

#include "figure/data.h"
#include "figure/figure.h"

/* Checks what can be checked without any data. */
void description_check(Entry *entry);

/* Asks `data` for the columns that the entry names. The spec is unusable if the entry failed. */
FigureSpec description_read(Entry *entry, FigureData *data);

/* Checks the spec against the rows. */
void description_check_data(Entry *entry, const FigureData *data, const Rows *rows,
                            const FigureSpec *spec);
