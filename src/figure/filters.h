/* The rows that an entry chooses with `where` or `relative_to`.
 *
 * A listed value that no row has is reported. That is an error for a number, and for an entry over
 * files if no row matches at all: a result that is missing tonight must not cost the whole report,
 * but a number must not go stale. */
#pragma once

#include "figure/entry.h"

/* The rows that the entry's `where` keeps. Each of its columns has the listed values as its order.
 * The columns that are keys of the map `spared`, which may be NULL, get that order but lose no
 * rows. NULL after an error. */
TypedTable *filters_apply(SettingEntry *entry, const TypedTable *table, bool is_of_results,
                          const Value *spared);

/* The same checks for the entry's `relative_to`. */
void filters_check_reference(SettingEntry *entry, const TypedTable *table, bool is_of_results);

/* For each of the NULL-terminated values, a row whose cell is that value, or NO_ROW. Numbers match
 * by value. The caller frees the result. */
unsigned *filter_find_rows(const TypedColumn *column, const char *const *values);

/* The values that `given` lists for a column. Under --anonymous, a real name gives its alias. */
const char *const *filter_values(SettingEntry *entry, const TypedColumn *column,
                                 const Value *given);
