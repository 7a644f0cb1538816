/* A table as CSV: UTF-8, commas, LF, round-trip numbers and empty cells for missing values. */
#pragma once

#include "base/files.h"
#include "table/table.h"

void csv_file_write(const Table *table, TextOutput *output);
