/* How the names of parts are matched between runs. */
#pragma once

#include <glib.h>

/* The name without what changes from run to run: addresses, lines, process ids, hashes and the
 * suffixes of a compiler's clones. Interned, and at most LONGEST_COST_NAME characters. */
const char *cost_name_stable(const char *name);
enum { LONGEST_COST_NAME = 200 };

/* From each of the interned names that are `gone` to the one among the `fresh` that differs only in
 * its folders or its version, where no other could be meant. */
GHashTable *cost_names_moved(const GPtrArray *gone, const GPtrArray *fresh);
