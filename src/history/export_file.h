/* Reads back the CSV that `history export` prints. */
#pragma once

#include "history/compare.h"
#include "input/source.h"

bool export_file_probe(Source *source);

/* Appends a Tonight for each run in the file to `runs`, which must free them as tonight_of's does.
 */
void export_file_read(Source *source, GArray *runs);
