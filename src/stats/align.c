/* Myers' greedy search for a shortest edit script (Algorithmica 1, 1986), in bounded rounds. */
#include "stats/align.h"

#include "base/array.h"

#include <stdbool.h>

enum { MOST_EDITS = 2048, UNREACHED = -1 };

/* See align_into_longer. */
enum { LEAST_LENGTH_DIFFERENCE = 256, MOST_TABLE_CELLS = 1 << 22 };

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
    if (skip_b - diagonal > search->b_count)
        skip_b = UNREACHED;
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
    search->a += x;
    search->a_count -= x;
    search->a_offset += (size_t)x;
    search->b += y;
    search->b_count -= y;
    search->partners += y;
}

static void align_by_edits(const GPtrArray *a, const GPtrArray *b, size_t *partners) {
    g_autoptr(GArray) reach = array_new(int);
    Search search = {.a = (const void *const *)a->pdata,
                     .b = (const void *const *)b->pdata,
                     .a_count = a->len,
                     .b_count = b->len,
                     .partners = partners,
                     .furthest = reach};
    while (search.a_count && search.b_count)
        run_round(&search);
}

/* `row[j]` becomes the shortest start of `a` that holds the first j items of `b`, with at most one
 * more of them left out than in `above`; or a->len + 1 if there is none. */
static void fill_row(const GPtrArray *a, const GPtrArray *b, const guint *above, guint *row) {
    row[0] = 0;
    for (guint j = 0; j < b->len; j++) {
        guint if_left_out = above ? above[j] : a->len + 1, end = row[j] + 1;
        while (end < if_left_out && a->pdata[end - 1] != b->pdata[j])
            end++;
        row[j + 1] = MIN(end, if_left_out);
    }
}

/* Where `a` is far longer, the edits are many but few items of `b` need be left out, so this allows
 * one more of those at a time (Nakatsu, Kambayashi and Yajima, 1982). False if they are too many.
 */
static bool align_into_longer(const GPtrArray *a, const GPtrArray *b, size_t *partners) {
    size_t width = (size_t)b->len + 1, rows = 0;
    g_autoptr(GArray) table = array_new(guint);
    guint *row;
    do {
        if (++rows > MOST_EDITS || rows * width > MOST_TABLE_CELLS)
            return false;
        g_array_set_size(table, (guint)(rows * width));
        row = &g_array_index(table, guint, (rows - 1) * width);
        fill_row(a, b, rows > 1 ? row - width : NULL, row);
    } while (row[b->len] > a->len);
    for (guint j = b->len; j > 0; j--) {
        if (rows > 1 && row[j] == (row - width)[j - 1]) {
            row -= width;
            rows--;
        } else {
            partners[j - 1] = row[j] - 1;
        }
    }
    return true;
}

/* The items that both sequences have, and their places in the whole. */
typedef struct {
    GPtrArray *items;
    GArray *places; /* size_t */
} Subsequence;

static void subsequence_clear(Subsequence *subsequence) {
    g_ptr_array_unref(subsequence->items);
    g_array_unref(subsequence->places);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subsequence, subsequence_clear)

static Subsequence items_among(const void *const *items, size_t count, const void *const *others,
                               size_t other_count) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < other_count; i++)
        g_hash_table_add(known, (gpointer)others[i]);
    Subsequence common = {.items = g_ptr_array_new(), .places = array_new(size_t)};
    for (size_t i = 0; i < count; i++) {
        if (g_hash_table_contains(known, items[i])) {
            g_ptr_array_add(common.items, (gpointer)items[i]);
            g_array_append_val(common.places, i);
        }
    }
    return common;
}

static void clear_partners(size_t *partners, size_t count) {
    for (size_t j = 0; j < count; j++)
        partners[j] = UNMATCHED;
}

void stats_align(const void *const *a, size_t a_count, const void *const *b, size_t b_count,
                 size_t *partners) {
    /* An item that the other side lacks can have no partner, and would only cost an edit. */
    g_auto(Subsequence) left = items_among(a, a_count, b, b_count);
    g_auto(Subsequence) right =
        items_among(b, b_count, (const void *const *)left.items->pdata, left.items->len);
    g_autofree size_t *pairs = g_new(size_t, right.items->len);
    clear_partners(pairs, right.items->len);
    bool is_far_longer = left.items->len >= right.items->len + LEAST_LENGTH_DIFFERENCE;
    if (!is_far_longer || !align_into_longer(left.items, right.items, pairs))
        align_by_edits(left.items, right.items, pairs);
    clear_partners(partners, b_count);
    for (guint j = 0; j < right.items->len; j++)
        if (pairs[j] != UNMATCHED)
            partners[g_array_index(right.places, size_t, j)] =
                g_array_index(left.places, size_t, pairs[j]);
}
