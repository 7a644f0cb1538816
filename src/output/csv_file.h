/* A table as CSV: UTF-8, commas, LF, round-trip numbers and empty cells for missing values. */
#pragma once

#include "base/files.h"
#include "table/table.h"

/* It has the lists of samples that are too long for a spreadsheet's cell, a value to a row. */
#define LONG_SAMPLES_FILE "long_samples.csv"

/* The distinct Samples that belong there. */
GPtrArray *csv_long_samples_find(const Dataset *results);
void csv_long_samples_write(const GPtrArray *long_samples, TextOutput *output);

/* A cell of one of `long_samples`, which may be NULL, only refers to that file. */
void csv_file_write(const Table *table, const GPtrArray *long_samples, TextOutput *output);
