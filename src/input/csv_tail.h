/* Judges a last row that has no line end by the rows above it: is it whole, or cut short? */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct CsvTail CsvTail;

CsvTail *csv_tail_new(void);
void csv_tail_free(CsvTail *tail);

/* Learns from the fields of a row that has its line end. */
void csv_tail_observe(CsvTail *tail, const GPtrArray *fields, char decimal_mark);

typedef enum {
    TAIL_WHOLE,
    TAIL_UNSURE, /* the rows above have no fixed form to hold it to */
    TAIL_CUT,
} TailVerdict;

TailVerdict csv_tail_judge(const CsvTail *tail, const GPtrArray *fields, char decimal_mark);

/* Whether a cell is empty, or one of the usual words for a missing value. */
bool csv_spells_missing(const char *cell);
