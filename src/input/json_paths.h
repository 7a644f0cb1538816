/* A tool's result as a JSON tree, whatever form it was saved in, so that a reader can declare where
 * its numbers are. */
#pragma once

#include "base/value.h"

/* The first of the paths "a.b|c.0" that leads to something; a number picks an item of a list.
 * Borrowed. A NULL `paths` finds nothing. */
Value *json_find(const Value *tree, const char *paths);

#define json_find_number(tree, paths) value_number(json_find(tree, paths))
#define json_find_text(tree, paths) value_text(json_find(tree, paths))

/* The map under `key`, which is added if there is none. Borrowed. */
Value *json_map_under(Value *map, const char *key);
