/* Works out from a file's head how its CSV is laid out. */
#pragma once

#include "input/source.h"

typedef struct {
    char delimiter;
    long header_line;
    size_t width;      /* fields in a row, counting trailing separators */
    char decimal_mark; /* '.', ',', or 0 while no number has shown it */
} CsvLayout;

/* Looks for a header with the `required` columns; see csv.h for their syntax. */
bool csv_find_layout(Source *source, const char *const *required, CsvLayout *layout);
