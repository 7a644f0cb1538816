/* The columns that a user's formula names. */
#pragma once

#include <glib.h>

/* The distinct names in a formula that are not functions. */
GPtrArray *formula_names(const char *formula);

/* The formula with a plain name for each of the `columns` that it could not be parsed with, such as
 * "Time (s)". `headers` maps those names back. */
const char *formula_with_stand_ins(const char *formula, const GPtrArray *columns,
                                   GHashTable *headers);
