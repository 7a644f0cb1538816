#include "costs/diff_tree.h"

#include "base/number.h"
#include "base/text.h"
#include "costs/diff_parts.h"
#include "costs/names.h"

/* Of a part's change, what one ancestor must have below it. */
#define MOST_OF_A_PART 0.6

/* A group with more of the total than this says nothing about where to look. */
#define LARGEST_GROUP 0.9

static CostNode *node_at(const Diff *diff, unsigned index) {
    return diff->tree->nodes->pdata[index];
}

/* A part that moved is put where it is now, so that its folders do not seem to have changed. */
static CostNode *node_for(Diff *diff, CostNode *parent, const char *key, GHashTable *by_key) {
    const DiffPart *part = keyed_find(diff->parts, key);
    CostNode *node = part && part->key != key ? g_hash_table_lookup(by_key, part->key) : NULL;
    if (!node || branch_of(diff, node)->is_group)
        node = cost_tree_child(diff->tree, parent, part ? part->key : key);
    g_hash_table_insert(by_key, (gpointer)node->name, node);
    g_array_set_size(diff->branches, diff->tree->nodes->len);
    return node;
}

/* Returns the node of each frame. */
static GPtrArray *add_side(Diff *diff, int side, GHashTable *by_key) {
    GPtrArray *nodes = g_ptr_array_new();
    CostNode *path[DEEPEST_COST_FRAME + 1];
    const Costs *costs = diff->costs[side];
    for (size_t i = 0; i < costs->frame_count; i++) {
        const CostFrame *frame = &costs->frames[i];
        size_t depth = (size_t)frame->depth;
        const char *key = depth ? diff_key(diff, frame->frame, side) : NULL;
        path[depth] = depth ? node_for(diff, path[depth - 1], key, by_key) : diff->tree->root;
        g_ptr_array_add(nodes, path[depth]);
        const DiffPart *part = side == BEFORE ? keyed_find(diff->parts, key) : NULL;
        DiffNode *branch = branch_of(diff, path[depth]);
        branch->is_listed[side] = true;
        if (side == NOW)
            branch->written = frame->frame;
        branch->is_group |= frame->total > frame->self;
        branch->self[side] += frame->self * diff->scale[side] * (part ? part->factor : 1);
        branch->unkept[side] += (frame->total - frame->self) * diff->scale[side];
        if (depth)
            branch_of(diff, path[depth - 1])->unkept[side] -= frame->total * diff->scale[side];
    }
    return nodes;
}

/* Sums the side, and bounds the nodes that it lacks by what it did not keep. */
static void sum_side(const Diff *diff, int side) {
    double smallest = INFINITY;
    for (size_t i = 0; i < diff->costs[side]->frame_count; i++)
        smallest = fmin(smallest, diff->costs[side]->frames[i].total * diff->scale[side]);
    for (unsigned i = diff->tree->nodes->len; i-- > 0;) {
        DiffNode *branch = branch_of(diff, node_at(diff, i));
        if (branch->unkept[side] < 1e-9 * diff->total[side])
            branch->unkept[side] = 0;
        branch->total[side] += branch->self[side] + branch->unkept[side];
        if (i)
            branch_of(diff, node_at(diff, i)->parent)->total[side] += branch->total[side];
    }
    for (unsigned i = 1; i < diff->tree->nodes->len; i++) {
        DiffNode *branch = branch_of(diff, node_at(diff, i));
        if (!branch->is_listed[side])
            branch->unkept[side] =
                fmin(smallest, branch_of(diff, node_at(diff, i)->parent)->unkept[side]);
    }
}

static void settle(DiffNode *branch) {
    int absent = branch->is_listed[BEFORE] ? NOW : BEFORE;
    double bound = branch->is_listed[absent] ? 0 : branch->unkept[absent];
    branch->is_known = branch->total[!absent] >= TIMES_THE_BOUND * bound;
    branch->left = branch_change(branch);
}

void diff_join_trees(Diff *diff) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    g_array_set_size(diff->branches, 1);
    g_autoptr(GPtrArray) nodes = add_side(diff, NOW, by_key);
    g_ptr_array_unref(add_side(diff, BEFORE, by_key));
    sum_side(diff, BEFORE);
    sum_side(diff, NOW);
    ARRAY_FOREACH (DiffNode, branch, diff->branches)
        settle(branch);
    const Rows *frames = diff->comparison->frames;
    for (unsigned i = 0; frames && rows_length(frames) == nodes->len && i < nodes->len; i++) {
        CostFrame *frame = rows_at(frames, i);
        const DiffNode *branch = branch_of(diff, nodes->pdata[i]);
        /* Several frames may have one key, and then share its baseline. */
        double share = branch->is_known ? ratio(frame->total, branch->total[NOW]) : NAN;
        frame->baseline_self = share * branch->self[BEFORE];
        frame->baseline_total = share * branch->total[BEFORE];
        if (i == 0 && frame->total == diff->total[NOW]) /* exactly, so that it is rounded alike */
            frame->baseline_total = diff->total[BEFORE];
    }
}

static double own_change(const Diff *diff, const CostNode *node) {
    const DiffNode *branch = branch_of(diff, node);
    return branch->is_known ? branch->self[NOW] - branch->self[BEFORE] : 0;
}

/* Passes over the calls of a function to itself. */
static const CostNode *ancestor_of(const CostNode *node, int level) {
    for (; node && level > 0; node = node->parent)
        level -= !node->parent || node->parent->name != node->name;
    return node;
}

const char *diff_ancestor(const Diff *diff, const DiffPart *part, int level) {
    g_autoptr(CostTree) sums = cost_tree_new();
    for (unsigned i = 1; i < diff->tree->nodes->len; i++) {
        const CostNode *node = node_at(diff, i);
        const CostNode *ancestor = node->name == part->key ? ancestor_of(node, level) : NULL;
        if (ancestor)
            cost_tree_child(sums, sums->root, ancestor->name)->self +=
                own_change(diff, node) / part_change(part);
    }
    const CostNode *largest = sums->root;
    for (unsigned i = 1; i < sums->nodes->len; i++)
        if (((const CostNode *)sums->nodes->pdata[i])->self > largest->self)
            largest = sums->nodes->pdata[i];
    if (largest->self < MOST_OF_A_PART)
        return NULL;
    return largest->name ? largest->name : "";
}

const char *diff_whole_name(const Diff *diff, const char *key) {
    bool is_cut = key && g_utf8_strlen(key, -1) >= LONGEST_COST_NAME;
    for (unsigned i = 1; is_cut && i < diff->tree->nodes->len; i++)
        if (node_at(diff, i)->name == key && branch_of(diff, node_at(diff, i))->written)
            return branch_of(diff, node_at(diff, i))->written;
    return key;
}

static void take(const Diff *diff, const CostNode *node, double amount) {
    for (; node; node = node->parent)
        branch_of(diff, node)->left -= amount;
}

void diff_take_part(const Diff *diff, const DiffPart *part) {
    for (unsigned i = 1; i < diff->tree->nodes->len; i++)
        if (node_at(diff, i)->name == part->key)
            take(diff, node_at(diff, i), own_change(diff, node_at(diff, i)));
}

static double change_within(const Diff *diff, const DiffPart *part, const CostNode *group) {
    double change = 0;
    for (unsigned i = group->index; i < diff->tree->nodes->len; i++) {
        const CostNode *node = node_at(diff, i), *above = node;
        while (node->name == part->key && above->depth > group->depth)
            above = above->parent;
        if (node->name == part->key && above == group)
            change += own_change(diff, node);
    }
    return change;
}

bool diff_absorb_part(const Diff *diff, const DiffPart *part) {
    for (unsigned i = diff->tree->nodes->len; i-- > 1;) {
        DiffNode *group = branch_of(diff, node_at(diff, i));
        if (!(group->named / part_change(part) >= 2))
            continue;
        double within = change_within(diff, part, node_at(diff, i));
        if (within / part_change(part) >= MOST_OF_A_PART) {
            group->named += within;
            return true;
        }
    }
    return false;
}

/* A node that is all of its parent stands out if its parent does. No other does below a parent that
 * is new, gone or named. */
static bool *find_outstanding(const Diff *diff) {
    bool *outstanding = g_new0(bool, diff->tree->nodes->len);
    g_autofree bool *is_named = g_new0(bool, diff->tree->nodes->len);
    for (unsigned i = 1; i < diff->tree->nodes->len; i++) {
        const CostNode *node = node_at(diff, i);
        const DiffNode *branch = branch_of(diff, node), *parent = branch_of(diff, node->parent);
        is_named[i] = branch->named != 0 || is_named[node->parent->index];
        if (branch->total[BEFORE] >= 0.99 * parent->total[BEFORE] &&
            branch->total[NOW] >= 0.99 * parent->total[NOW])
            outstanding[i] = outstanding[node->parent->index];
        else if (parent->total[BEFORE] > 0 && parent->total[NOW] > 0)
            outstanding[i] = stands_out(branch->total[BEFORE], branch->left, parent->total[BEFORE],
                                        parent->left);
        outstanding[i] &= !is_named[i];
    }
    return outstanding;
}

bool diff_name_group(const Diff *diff, double least) {
    g_autofree bool *outstanding = find_outstanding(diff);
    g_autofree bool *has_one_below = g_new0(bool, diff->tree->nodes->len);
    const CostNode *best = NULL;
    for (unsigned i = diff->tree->nodes->len; i-- > 1;) {
        const CostNode *node = node_at(diff, i);
        const DiffNode *branch = branch_of(diff, node);
        double before = branch->total[BEFORE];
        bool qualifies = outstanding[i] && branch->is_group && branch->is_known &&
                         branch->left / least >= 1 &&
                         before < LARGEST_GROUP * diff->total[BEFORE] &&
                         exceeds_sampling_error(diff, before, before + branch->left);
        if (qualifies && !has_one_below[i] &&
            (!best || fabs(branch->left) > fabs(branch_of(diff, best)->left)))
            best = node;
        has_one_below[node->parent->index] |= qualifies || has_one_below[i];
    }
    if (!best)
        return false;
    branch_of(diff, best)->named = branch_of(diff, best)->left;
    take(diff, best, branch_of(diff, best)->left);
    return true;
}
