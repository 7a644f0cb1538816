/* Runs between two nodes, whose names their paths give: "n01_n02.log". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *nodes[2]; /* interned, and not aliased */
} NodePair;

/* A GArray with a NodePair for each path. NULL unless there are three pairs or more, and each path
 * names one. */
GArray *node_pairs_of(const GPtrArray *paths);

/* The fewest nodes that explain slow pairs: each is in several pairs, all of them slow. `is_slow`
 * has an entry for each pair. Sets `*explained` to the number of pairs that hold one. */
GPtrArray *slow_nodes_of(const GArray *pairs, const bool *is_slow, unsigned *explained);
