/* A table as CSV: UTF-8, commas, LF, round-trip numbers and empty cells for missing values. */
#pragma once

#include "base/files.h"
#include "table/table.h"

/* It has the lists of samples that are too long for a spreadsheet's cell, a value to a row. */
#define LONG_SAMPLES_FILE "long_samples.csv"

/* The distinct Samples that belong there. */
GPtrArray *csv_long_samples_find(const Dataset *results);
void csv_long_samples_write(const GPtrArray *long_samples, TextOutput *output);

/* Whether a spreadsheet could open that file. */
bool csv_long_samples_fit(const GPtrArray *long_samples);

/* The lists whose cells only say where to find them. */
typedef struct {
    GPtrArray *lists;
    bool are_only_in_json; /* in results.json, and not in LONG_SAMPLES_FILE */
} LongSamples;

/* `long_samples` may be NULL. */
void csv_file_write(const Table *table, const LongSamples *long_samples, TextOutput *output);
