/* The CSV that `history export` prints, and that `history import` reads back. */
#pragma once

#include "input/source.h"
#include "store/measured_run.h"
#include "table/table.h"

/* Its rows: every result of every run of a history, the oldest first. */
Table *export_file_table(const char *folder, const Settings *settings, Diagnostics *diagnostics);

bool export_file_probe(Source *source);

/* Appends each run in the file to `runs`, which comes from measured_runs_new. */
void export_file_read(Source *source, GArray *runs);
