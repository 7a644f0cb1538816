/* The tree behind a profile's total: by region, then the framework's op, then the op itself. */
#include "analyses/ops/profile.h"

#include "analyses/ops/ops.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "base/text_sort.h"
#include "costs/costs.h"

enum { MOST_FACT_VALUES = 16 };

typedef struct {
    CostNode *node;
    guint end;
} OpenRegion;

/* The innermost region of each op; NULL if there are no regions. */
static CostNode **regions_of_ops(const OpProfile *profile, CostTree *tree) {
    g_autoptr(GArray) spans = profile_region_spans(profile);
    if (!spans->len)
        return NULL;
    CostNode **nodes = g_new(CostNode *, profile->ops->len);
    g_autoptr(GArray) open = array_new(OpenRegion);
    array_push(open, &(OpenRegion){tree->root, G_MAXUINT});
    const OpMarker *span = &g_array_index(spans, OpMarker, 0);
    for (guint op = 0; op < profile->ops->len; op++) {
        while (ARRAY_END(OpenRegion, open)[-1].end <= op)
            g_array_set_size(open, open->len - 1);
        for (; span < ARRAY_END(OpMarker, spans) && span->first <= op; span++) {
            CostNode *parent = ARRAY_END(OpenRegion, open)[-1].node;
            if (span->end > op && parent->depth < DEEPEST_COST_FRAME / 2)
                array_push(open, &(OpenRegion){cost_tree_child(tree, parent, span->event->name),
                                               span->end});
        }
        nodes[op] = ARRAY_END(OpenRegion, open)[-1].node;
    }
    return nodes;
}

static const char *shape_of(const OpLaunch *launch) {
    return launch_is_matmul(launch) ? matmul_shape(&launch->matmul) : launch->shapes;
}

static const char *fidelity_of(const OpLaunch *launch) {
    return launch->matmul.fidelity;
}

static const char *cores_of(const OpLaunch *launch) {
    return launch->cores ? number_text(launch->cores) : NULL;
}

/* The distinct values as "a|b"; NULL if there are none, or too many to tell a reader anything. */
static const char *values_of(GHashTable *launches, const char *(*value_of)(const OpLaunch *)) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    GHashTableIter each;
    gpointer launch;
    for (g_hash_table_iter_init(&each, launches); g_hash_table_iter_next(&each, &launch, NULL);) {
        const char *value = value_of(launch);
        if (value && !text_is_among(value, values))
            g_ptr_array_add(values, (gpointer)value);
        if (values->len > MOST_FACT_VALUES)
            return NULL;
    }
    texts_sort_naturally(values);
    g_ptr_array_add(values, NULL);
    return intern_take(g_strjoinv("|", (char **)values->pdata));
}

static const char *facts_of(GHashTable *launches) {
    const char *facts = dimensions_add(NULL, "fidelity", values_of(launches, fidelity_of));
    facts = dimensions_add(facts, "cores", values_of(launches, cores_of));
    return dimensions_add(facts, "shape", values_of(launches, shape_of));
}

/* `launches` leads from a short name to the set of its OpLaunches. */
static void add_op(const OpProfile *profile, CostTree *tree, CostNode *parent, const Op *op,
                   double weight, GHashTable *launches) {
    const OpLaunch *launch = op->first->launch;
    const char *name = profile_name(profile, op->first->name)->short_name;
    if (launch->framework_op)
        parent = cost_tree_child(tree, parent, launch->framework_op);
    CostNode *node = cost_tree_child(tree, parent, name);
    node->self = add_present(node->self, weight * op->time_ns / 1e3);
    node->calls += weight;
    if (!launch->cores && !launch->shapes && !launch_is_matmul(launch))
        return;
    if (!g_hash_table_contains(launches, name))
        g_hash_table_insert(launches, (gpointer)name, g_hash_table_new(NULL, NULL));
    g_hash_table_add(g_hash_table_lookup(launches, name), (gpointer)launch);
}

void profile_track_tree(const OpProfile *profile, Metric *total) {
    g_autoptr(CostTree) tree = cost_tree_new();
    for (size_t i = 0; i < profile->total_count; i++) {
        const OpTotal *calls = &profile->totals[i];
        CostNode *node =
            cost_tree_child(tree, tree->root, profile_name(profile, calls->name)->short_name);
        node->self = add_present(node->self, calls->total_ns / 1e3);
        node->calls = add_present(node->calls, calls->calls);
    }
    g_autofree CostNode **regions = regions_of_ops(profile, tree);
    g_autoptr(GHashTable) launches =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        for (guint i = 0; pass->weight > 0 && i < pass->ops->len; i++) {
            const Op *op = pass->ops->pdata[i];
            size_t index = (size_t)(op - &g_array_index(profile->ops, Op, 0));
            double weight = tracked_weight(profile, pass, op);
            if (weight > 0)
                add_op(profile, tree, regions ? regions[index] : tree->root, op, weight, launches);
        }
    }
    for (guint i = 1; i < tree->nodes->len; i++) {
        CostNode *node = tree->nodes->pdata[i];
        GHashTable *own = node->calls > 0 ? g_hash_table_lookup(launches, node->name) : NULL;
        if (own) {
            node->facts = facts_of(own);
            g_hash_table_remove(launches, node->name);
        }
    }
    costs_track(total, tree, "op", 0);
}

void ops_derive_costs(Dataset *results) {
    g_autoptr(Rows) totals = rows_with(results, &metrics_schema, "analysis", "ops");
    rows_keep_text(totals, "metric", "total_us");
    ROWS_FOREACH (Metric, total, totals) {
        g_autoptr(CostTree) tree = cost_tree_new();
        g_autoptr(Rows) groups = rows_with(results, &op_groups_schema, "source", total->source);
        rows_keep_present(groups, "name");
        ROWS_FOREACH (const OpGroup, group, groups) {
            CostNode *node = cost_tree_child(tree, tree->root, group->name);
            node->self = add_present(node->self, group->total_us);
            node->calls = add_present(node->calls, group->count);
        }
        costs_track(total, tree, "op", 0);
    }
}
