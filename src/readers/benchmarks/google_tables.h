/* What surrounds the rows in Google Benchmark's console and CSV. */
#pragma once

#include "input/source.h"

/* A table, with the messages that a program printed before and within it. */
typedef struct {
    long last_line;
    const char *program; /* its path, or NULL */
    const char *crash;   /* what ended the program, or NULL */
    long crash_line;
} GoogleTable;

/* Reads through the source, and rewinds it. The result is a GArray of GoogleTable, which cover all
 * its lines. */
GArray *google_find_tables(Source *source);
