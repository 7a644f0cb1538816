/* Numbers of one file, whose decimal mark may be known only from the numbers themselves. */
#pragma once

#include "input/source.h"

typedef struct {
    Source *source;
    char delimiter;    /* of the file's fields, or 0 */
    char mark;         /* '.', ',', or 0 while no number has shown it */
    long assumed_line; /* of the first number that was read with a point for lack of evidence */

} DecimalMark;

/* `mark` is what the file's head shows, or 0. The setting inputs.decimal_mark outranks it. */
DecimalMark decimal_mark_new(Source *source, char delimiter, char mark);

/* The only decimal mark with which a cell can be read, or 0. It may have a unit and an error, as
 * "61873.466+-26.274" and "12,5 ms" do. */
char decimal_mark_required(const char *cell);

/* A cell's value and, if it has one after "±", "+-" or "+/-", its error. */
GStrv decimal_split_error(const char *cell);

/* NaN unless `text` is a number. One that can be read in two ways is an error of the source. */
double decimal_mark_parse(DecimalMark *decimal, const char *text, const char *header, long line);
