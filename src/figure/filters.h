/* The rows that an entry chooses with `where` or `relative_to`. */
#pragma once

#include "figure/data.h"

/* The filters of a map from columns to values, which is NULL or under `key` of the entry. */
const Filter *data_filters(FigureData *data, const char *key);

/* Reports each value of those filters that no row of data_table has. That is an error for a number,
 * and for a figure of files if no row matches at all. */
void data_check_filters(FigureData *data, const Rows *rows, const Filter *filters, const char *key);
