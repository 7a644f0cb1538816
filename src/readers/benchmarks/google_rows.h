/* Google Benchmark's console and CSV forms, as the rows that its JSON has. */
#pragma once

#include "base/value.h"
#include "input/source.h"

typedef void GoogleRowHandler(Source *source, Place place, Value *row, void *data);

bool google_console_probe(Source *source);
void google_console_read(Source *source, GoogleRowHandler *handle, void *data);

bool google_csv_probe(Source *source);
void google_csv_read(Source *source, GoogleRowHandler *handle, void *data);

bool google_is_console_header(const char *line);
