/* Reads a figure's entry into a FigureSpec. */
#pragma once

#include "figure/data.h"
#include "figure/figure.h"

/* Checks what can be checked without any data. */
void description_check(Entry *entry);

/* Asks `data` for the columns that the entry names. The spec is unusable if the entry failed. */
FigureSpec description_read(Entry *entry, FigureData *data);

/* Checks the spec against the rows, and takes from them any unit and direction that they give. */
void description_settle(Entry *entry, FigureData *data, const Rows *rows, FigureSpec *spec);
