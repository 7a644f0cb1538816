/* Where a total was spent: call stacks, regions and their ops, or folders and their steps. */
#pragma once

#include "base/array.h"

typedef struct CostNode {
    const char *name;        /* interned; NULL for the root */
    struct CostNode *parent; /* NULL for the root */
    unsigned index, depth;   /* its place in `nodes`; the root has 0 for both */
    double self;
    double total;      /* with everything below it; set by cost_tree_sum */
    double calls;      /* 0 when they are not counted */
    const char *facts; /* what else describes it, as in records/dimensions.h; or NULL */
    const char *line;  /* of source, that has much of a function's cost; or NULL */
} CostNode;

typedef struct {
    CostNode *root;
    GPtrArray *nodes; /* parents come before their children, so no walk needs recursion */
    GHashTable *children;
} CostTree;

CostTree *cost_tree_new(void);
void cost_tree_free(CostTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CostTree, cost_tree_free)

/* The child with this interned name, which is added if it is new. It lasts as long as the tree. */
CostNode *cost_tree_child(CostTree *tree, CostNode *parent, const char *name);

/* Sets each node's `total`, and returns the root's. */
double cost_tree_sum(CostTree *tree);

/* The root and the `most` costliest nodes down to `deepest`, depth first, with the costliest child
 * first. The tree must have been summed. */
GPtrArray *cost_tree_largest(const CostTree *tree, unsigned most, unsigned deepest);
