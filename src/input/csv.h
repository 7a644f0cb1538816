/* A cursor over the rows of a CSV file, as programs and spreadsheets write it.
 *
 * Columns are found by name, ignoring case, spaces, `_` and `-`. A pattern lists alternatives in
 * order of preference, "actual_bytes|bytes"; one that ends in `*` matches by its start. `required`
 * is a NULL-terminated list of patterns. A column index of -1 reads as missing in every row.
 *
 *     g_autoptr(Csv) csv = csv_open(source, required);
 *     do {
 *         int time = csv_column(csv, "time_us");
 *         while (csv_next(csv)) {
 *             double time_us = csv_amount(csv, time);
 *             if (csv_row_ok(csv)) ...
 *         }
 *     } while (csv_next_table(csv));
 *
 * A file may have further headers. One with the same names, in any order, changes nothing for the
 * caller. One that lacks a required column starts a table that is left out with a warning. Any
 * other ends csv_next, and csv_next_table goes on from it.
 */
#pragma once

#include "input/csv_layout.h"
#include "input/decimal_mark.h"

typedef struct Csv Csv;

/* Whether the head has a header row with all these columns. */
bool csv_probe(Source *source, const char *const *required);

/* Moves past that header. The source must have passed csv_probe with the same columns. */
Csv *csv_open(Source *source, const char *const *required);

/* The same for a layout that the caller has found. */
Csv *csv_open_layout(Source *source, const CsvLayout *layout, const char *const *required);

/* Gives headers to a file that has none. */
void csv_name_columns(Csv *csv, const GPtrArray *names);

void csv_close(Csv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Csv, csv_close)

int csv_column(const Csv *csv, const char *pattern);
int csv_column_count(const Csv *csv);
const char *csv_header(const Csv *csv, int column);

/* Moves to the table's next row. Empty rows are passed over; a row with the wrong number of fields
 * is left out with a warning. */
bool csv_next(Csv *csv);

/* Moves to the next table that has the required columns, whose indices must be found anew. If the
 * caller leaves such a table unread, csv_close warns of it. */
bool csv_next_table(Csv *csv);

/* For a program's output, in which messages and tables of other things are no fault. */
void csv_allow_other_text(Csv *csv);

/* Rows may have one field more than the header, before `column`; it is dropped. -1 allows none. */
void csv_allow_unnamed_field(Csv *csv, int column);

/* Rows may end with `column`; their further cells are then empty. -1 allows none. */
void csv_allow_early_end(Csv *csv, int column);

/* Where the current row starts. */
Place csv_place(const Csv *csv);

/* The trimmed cell, valid until csv_next; "" when absent. */
const char *csv_cell(const Csv *csv, int column);

/* The cell interned, or NULL when it is empty. */
const char *csv_text(const Csv *csv, int column);

/* NaN for an empty cell, "-", "N/A", "None" or "NaN". Any other text rejects the row. */
double csv_number(Csv *csv, int column);

/* As csv_number, for times, sizes and counts: a negative value rejects the row too. */
double csv_amount(Csv *csv, int column);

/* As csv_number, but text gives NaN and rejects nothing: for cells that the row can do without. */
double csv_try_number(Csv *csv, int column);

/* For reading the file's numbers after the cursor has passed them. */
DecimalMark csv_decimal_mark(const Csv *csv);

/* Leaves the current row out, with a warning. Only a row's first reason is reported. */
void csv_reject(Csv *csv, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool csv_row_ok(const Csv *csv);
