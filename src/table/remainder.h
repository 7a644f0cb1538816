/* The row that closes a shortened table by adding up the rows that it leaves out. */
#pragma once

#include "table/rows.h"

/* Clears `remainder`, a row of the same schema, and sets its columns "a b c" to their sums over the
 * rows after the first `shown`. Returns how many rows those are. */
size_t rows_sum_remainder(const Rows *rows, size_t shown, const char *ids, void *remainder);
