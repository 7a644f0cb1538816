/* Cuts CSV rows into fields, a line at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct CsvSplitter CsvSplitter;

CsvSplitter *csv_splitter_new(char delimiter);
void csv_splitter_free(CsvSplitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsvSplitter, csv_splitter_free)

/* Takes a line without its end, and may change it. Returns the row's fields, trimmed and valid
 * until the next call, or NULL when a quoted field goes on in the next line. */
GPtrArray *csv_split_line(CsvSplitter *splitter, char *line);

/* The same, but only lines with awkward quotes go to libcsv. csv_split_line changes to this after a
 * file's first MiB; docs/performance.md says what that saves. */
GPtrArray *csv_split_line_fast(CsvSplitter *splitter, char *line);

/* The bytes of an unfinished row. */
size_t csv_splitter_pending(const CsvSplitter *splitter);
