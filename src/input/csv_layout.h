/* Works out from a file's head how its CSV is laid out. */
#pragma once

#include "input/source.h"

typedef struct {
    char delimiter;
    long header_line;  /* 0 when there is no header */
    size_t width;      /* fields in a row, counting trailing separators */
    char decimal_mark; /* '.', ',', or 0 while no number has shown it */
} CsvLayout;

/* Looks for a header with the `required` columns; see csv.h for their syntax. */
bool csv_find_layout(Source *source, const char *const *required, CsvLayout *layout);

/* Looks for the first line that `is_header` accepts and that a table follows. */
typedef bool CsvHeaderTest(const GPtrArray *fields, const void *data);
bool csv_find_header(const Source *source, CsvHeaderTest *is_header, const void *data,
                     CsvLayout *layout);

/* For a file without a header, whose rows should have as many fields as there are `names`. */
bool csv_find_bare_layout(const Source *source, const GPtrArray *names, CsvLayout *layout);
