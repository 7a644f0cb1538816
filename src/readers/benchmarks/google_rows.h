/* Google Benchmark's console and CSV forms, as the rows that its JSON has. */
#pragma once

#include "base/value.h"
#include "input/source.h"

typedef void GoogleRowHandler(Source *source, Place place, Value *row, void *data);

bool google_console_probe(Source *source);
void google_console_read(Source *source, GoogleRowHandler *handle, void *data);

bool google_csv_probe(Source *source);
void google_csv_read(Source *source, GoogleRowHandler *handle, void *data);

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
