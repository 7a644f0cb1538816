#include "costs/tree.h"

#include "base/number.h"

static guint hash_node(gconstpointer key) {
    const CostNode *node = key;
    guint64 mixed = ((guintptr)node->parent * 31 + (guintptr)node->name) * 0x9e3779b97f4a7c15;
    return (guint)(mixed >> 32);
}

static gboolean nodes_equal(gconstpointer a, gconstpointer b) {
    const CostNode *first = a, *second = b;
    return first->parent == second->parent && first->name == second->name;
}

CostTree *cost_tree_new(void) {
    CostTree *tree = g_new(CostTree, 1);
    *tree = (CostTree){.root = g_new0(CostNode, 1),
                       .nodes = g_ptr_array_new_with_free_func(g_free),
                       .children = g_hash_table_new(hash_node, nodes_equal)};
    g_ptr_array_add(tree->nodes, tree->root);
    return tree;
}

void cost_tree_free(CostTree *tree) {
    if (!tree)
        return;
    g_hash_table_unref(tree->children);
    g_ptr_array_unref(tree->nodes);
    g_free(tree);
}

CostNode *cost_tree_child(CostTree *tree, CostNode *parent, const char *name) {
    CostNode wanted = {
        .name = name, .parent = parent, .index = tree->nodes->len, .depth = parent->depth + 1};
    CostNode *child = g_hash_table_lookup(tree->children, &wanted);
    if (!child) {
        child = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(tree->children, child);
        g_ptr_array_add(tree->nodes, child);
    }
    return child;
}

double cost_tree_sum(CostTree *tree) {
    CostNode **nodes = (CostNode **)tree->nodes->pdata;
    for (unsigned i = 0; i < tree->nodes->len; i++)
        nodes[i]->total = nodes[i]->self;
    for (unsigned i = tree->nodes->len - 1; i > 0; i--)
        nodes[i]->parent->total += nodes[i]->total;
    return tree->root->total;
}

/* The sort is stable, so a parent stays before a child of the same total. */
static int costliest_first(gconstpointer a, gconstpointer b) {
    return number_compare((*(CostNode *const *)b)->total, (*(CostNode *const *)a)->total);
}

GPtrArray *cost_tree_largest(const CostTree *tree, unsigned most, unsigned deepest) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (unsigned i = 1; i < tree->nodes->len; i++) {
        CostNode *node = tree->nodes->pdata[i];
        if (node->depth <= deepest && node->total > 0)
            g_ptr_array_add(kept, node);
    }
    g_ptr_array_sort(kept, costliest_first);
    g_autofree CostNode **first_child = g_new0(CostNode *, tree->nodes->len);
    g_autofree CostNode **next_sibling = g_new0(CostNode *, tree->nodes->len);
    for (unsigned i = MIN(kept->len, most); i > 0; i--) {
        CostNode *node = kept->pdata[i - 1];
        next_sibling[node->index] = first_child[node->parent->index];
        first_child[node->parent->index] = node;
    }
    GPtrArray *ordered = g_ptr_array_new();
    for (CostNode *node = tree->root; node;) {
        g_ptr_array_add(ordered, node);
        CostNode *next = first_child[node->index];
        for (; !next && node; node = node->parent)
            next = next_sibling[node->index];
        node = next;
    }
    return ordered;
}
