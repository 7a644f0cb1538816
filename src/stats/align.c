/* Myers' greedy search for a shortest edit script (Algorithmica 1, 1986), in bounded rounds. */
#include "stats/align.h"

#include "base/array.h"

#include <stdbool.h>

enum { MOST_EDITS = 2048, UNREACHED = -1 };

/* A path's place is (x, y): the items of `a` and of `b` that it has used. Its diagonal is x - y. */
typedef struct {
    const void *const *a, *const *b;
    long a_count, b_count;
    size_t a_offset;
    size_t *partners;
    GArray *furthest; /* int: x for each number of edits, and each diagonal that they can reach */
} Search;

static long furthest(const Search *search, long edits, long diagonal) {
    if (diagonal < -edits || diagonal > edits)
        return UNREACHED;
    return g_array_index(search->furthest, int, (edits * (edits + 1) + diagonal + edits) / 2);
}

/* The x at which the best path with `edits` enters `diagonal`, and the diagonal that it leaves. */
static long entry(const Search *search, long edits, long diagonal, long *from) {
    if (edits == 0)
        return 0;
    long skip_b = furthest(search, edits - 1, diagonal + 1);
    long skip_a = furthest(search, edits - 1, diagonal - 1);
    skip_b = skip_b - diagonal <= search->b_count ? skip_b : UNREACHED;
    skip_a = skip_a != UNREACHED && skip_a < search->a_count ? skip_a + 1 : UNREACHED;
    *from = skip_a > skip_b ? diagonal - 1 : diagonal + 1;
    return MAX(skip_a, skip_b);
}

/* Extends every path by one edit; returns the diagonal of the one that has come furthest. */
static long extend(Search *search, long edits) {
    long best = 0, most_used = -1, from;
    guint slot = search->furthest->len;
    g_array_set_size(search->furthest, slot + (guint)edits + 1);
    for (long diagonal = -edits; diagonal <= edits; diagonal += 2) {
        long x = entry(search, edits, diagonal, &from);
        while (x != UNREACHED && x < search->a_count && x - diagonal < search->b_count &&
               search->a[x] == search->b[x - diagonal])
            x++;
        g_array_index(search->furthest, int, slot++) = (int)x;
        if (x != UNREACHED && 2 * x - diagonal > most_used) {
            most_used = 2 * x - diagonal;
            best = diagonal;
        }
    }
    return best;
}

static void pair_along_path(const Search *search, long edits, long diagonal) {
    for (long from = 0; edits >= 0; edits--, diagonal = from)
        for (long x = entry(search, edits, diagonal, &from); x < furthest(search, edits, diagonal);
             x++)
            search->partners[x - diagonal] = search->a_offset + (size_t)x;
}

/* Pairs items up to the end, or as far as MOST_EDITS reach, and moves the search past them. */
static void run_round(Search *search) {
    long edits = -1, diagonal, x;
    g_array_set_size(search->furthest, 0);
    do {
        diagonal = extend(search, ++edits);
        x = furthest(search, edits, diagonal);
    } while (edits < MOST_EDITS && (x < search->a_count || x - diagonal < search->b_count));
    pair_along_path(search, edits, diagonal);
    long y = x - diagonal;
    *search = (Search){search->a + x,       search->b + y,        search->a_count - x,
                       search->b_count - y, search->a_offset + x, search->partners + y,
                       search->furthest};
}

void stats_align(const void *const *a, size_t a_count, const void *const *b, size_t b_count,
                 size_t *partners) {
    g_autoptr(GArray) reach = array_new(int);
    Search search = {a, b, (long)a_count, (long)b_count, 0, partners, reach};
    for (size_t j = 0; j < b_count; j++)
        partners[j] = UNMATCHED;
    while (search.a_count && search.b_count)
        run_round(&search);
}
