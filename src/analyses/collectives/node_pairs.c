#include "analyses/collectives/node_pairs.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "table/table.h"

enum { FEWEST_PAIRS = 3, MOST_LEVELS = 3 };

/* The only two numbered words of a name that differ in their numbers alone. */
static bool find_pair(const char *name, const char *separators, NodePair *pair) {
    g_auto(GStrv) words = g_strsplit_set(name, separators, -1);
    unsigned found = 0;
    for (char **first = words; *first; first++) {
        const char *shape = text_without_digits(*first);
        for (char **second = first + 1; *second && !text_equal(shape, *first); second++) {
            if (text_without_digits(*second) != shape || text_equal(shape, *second))
                continue;
            *pair = (NodePair){{intern(*first), intern(*second)}};
            found++;
        }
    }
    return found == 1 && pair->nodes[0] != pair->nodes[1];
}

/* Bare numbers may be counts, as in "2_8", or a date and a time. */
static bool could_be_settings(const GArray *pairs) {
    bool are_powers = true;
    ARRAY_FOREACH (const NodePair, pair, pairs) {
        for (int i = 0; i < 2; i++) {
            if (!text_is_digits(pair->nodes[i]))
                return false;
            if (number_parse(pair->nodes[i]) >= 1e5)
                return true;
            are_powers &= is_power_of_two(number_parse(pair->nodes[i]));
        }
    }
    return are_powers;
}

static GArray *pairs_at(const GPtrArray *paths, int level, const char *separators) {
    g_autoptr(GArray) pairs = array_new(NodePair);
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < paths->len; i++) {
        const char *name = path_part(alias_reveal(paths->pdata[i]), level);
        NodePair pair;
        if (!name || !find_pair(level ? name : path_stem(name), separators, &pair))
            return NULL;
        array_push(pairs, &pair);
        g_hash_table_add(distinct, (gpointer)TEXT_KEY(pair.nodes[0], pair.nodes[1]));
    }
    if (g_hash_table_size(distinct) < FEWEST_PAIRS || could_be_settings(pairs))
        return NULL;
    return g_steal_pointer(&pairs);
}

GArray *node_pairs_of(const GPtrArray *paths) {
    GArray *pairs = NULL;
    for (int level = 0; level < MOST_LEVELS && !pairs; level++) {
        pairs = pairs_at(paths, level, "_,+ "); /* a node's name may have hyphens */
        if (!pairs)
            pairs = pairs_at(paths, level, "_,+ -.");
    }
    return pairs;
}

/* Of the nodes that are in no healthy pair, the one in the most open pairs, if that is two. */
static const char *likeliest_node(const GArray *pairs, const bool *is_open, GHashTable *healthy) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const char *likeliest = NULL;
    unsigned most = 1;
    for (unsigned i = 0; i < 2 * pairs->len; i++) {
        const char *node = g_array_index(pairs, NodePair, i / 2).nodes[i % 2];
        if (!is_open[i / 2] || g_hash_table_contains(healthy, node))
            continue;
        unsigned count = count_up(counts, (gpointer)node);
        if (count > most) {
            most = count;
            likeliest = node;
        }
    }
    return likeliest;
}

GPtrArray *slow_nodes_of(const GArray *pairs, const bool *is_slow, unsigned *explained) {
    g_autoptr(GHashTable) healthy = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree bool *is_open = g_new0(bool, pairs->len);
    for (unsigned i = 0; i < pairs->len; i++) {
        const char *const *nodes = g_array_index(pairs, NodePair, i).nodes;
        /* A pair that ran twice, in either order, does not tell which of its nodes is slow. */
        is_open[i] = is_slow[i] && g_hash_table_add(seen, (gpointer)TEXT_KEY(nodes[0], nodes[1]));
        if (is_slow[i])
            g_hash_table_add(seen, (gpointer)TEXT_KEY(nodes[1], nodes[0]));
        for (int k = 0; k < 2 && !is_slow[i]; k++)
            g_hash_table_add(healthy, (gpointer)nodes[k]);
    }
    GPtrArray *slow = g_ptr_array_new();
    for (const char *node; (node = likeliest_node(pairs, is_open, healthy));) {
        g_ptr_array_add(slow, (gpointer)node);
        for (unsigned i = 0; i < pairs->len; i++) {
            const char *const *nodes = g_array_index(pairs, NodePair, i).nodes;
            is_open[i] &= nodes[0] != node && nodes[1] != node;
        }
    }
    *explained = 0;
    ARRAY_FOREACH (const NodePair, pair, pairs)
        *explained += text_is_among(pair->nodes[0], slow) || text_is_among(pair->nodes[1], slow);
    return slow;
}
