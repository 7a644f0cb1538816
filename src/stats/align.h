/* Aligns two sequences that are mostly alike. */
#pragma once

#include <stddef.h>

#define UNMATCHED ((size_t)-1)

/* Sets `partners[j]` to the index in `a` that `b[j]` is paired with, or to UNMATCHED. Items match
 * by address, and pairs keep their order. They are a longest common subsequence while the
 * sequences differ in at most 2,048 items; beyond that the search goes on from the furthest point
 * reached, so that time stays linear in the length. */
void stats_align(const void *const *a, size_t a_count, const void *const *b, size_t b_count,
                 size_t *partners);
