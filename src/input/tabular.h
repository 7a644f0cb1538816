/* Any tabular file as named columns: CSV, JSON, a workbook, tables or labelled numbers in a text,
 * or the matches of a pattern.
 *
 * `entry` is one of inputs.tables, or NULL. Its keys `columns`, `pattern`, `rows`, `context` and
 * `path` say where the rows are. Faults are reported on the source. */
#pragma once

#include "input/cells.h"
#include "input/csv_layout.h"

/* NULL when the file is no table. A CSV's header is the first line that `is_header` accepts, or
 * with a NULL test the first that holds no number. */
Cells *tabular_read(Source *source, const Value *entry, CsvHeaderTest *is_header, const void *data);

/* The first entry of inputs.tables whose `files` names the path; or NULL. */
const Value *tabular_entry_for(const Settings *settings, const char *path);

/* Whether a file's text has all that the entry's `contains` lists, and matches its `head`. */
bool tabular_entry_suits(const Value *entry, const char *text);

/* Whether it has one of the texts "a|b|c". */
bool tabular_text_has_any(const char *text, const char *alternatives);

/* An entry's texts under a key that takes one or a list; interned. */
GPtrArray *tabular_entry_list(const Value *entry, const char *key);

/* The headers under an entry's `value`, and those that its `measures` give for the parts "a|b|c".
 */
GPtrArray *tabular_entry_measured(const Value *entry, const char *parts);

/* In a log, this column tells apart the runs that the entry's `start` finds. */
#define START_COLUMN "(start)"

/* An entry that has `start`, and lists one of the first two under `settings`, gets it; the caption
 * comes with the preamble. See captions.h. */
#define HEADING_COLUMN "heading"
#define CAPTION_COLUMN "caption"
#define PREAMBLE_COLUMN "(preamble)"

/* The column or template that says why a row failed: the entry's `failure`, else the column that
 * its `failures`, `errors` and `required` fill; or NULL. */
const char *tabular_failure_field(const Value *entry);

/* Fills that column as `errors` and `required` say. */
void tabular_find_failures(Cells *cells, const Value *entry);

/* Whether the file is one JSON object, and not lines of them. */
bool tabular_is_json_document(const Source *source);

/* The forms, for tabular_read. */
Cells *tabular_read_json(Source *source, const Value *entry);
Cells *tabular_read_matches(Source *source, const Value *entry);
Cells *tabular_read_markdown(Source *source); /* NULL unless the file is one table */
Cells *tabular_read_log(Source *source);      /* NULL if its head has no labelled measure */

#define LOG_FORM "log"
#define WORKBOOK_FORM "workbook"
