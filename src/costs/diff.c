/* Chooses the parts and groups that changed, and those that the headline names. */
#include "costs/diff.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "costs/diff_parts.h"
#include "costs/diff_tree.h"
#include "costs/names.h"

#include <string.h>

enum { MOST_CAUSES = 200, MOST_GROUPS = 20, MOST_NAMED = 3 };

/* Of the total's change, what the headline names at least. */
#define LEAST_NAMED_PART 0.15
#define LEAST_NAMED_GROUP 0.25

/* A part replaces one whose cost is within this factor of its own. */
#define MOST_UNLIKE 10.0

/* Scaled to a benchmark, all parts move with it. Unless the profile's own total moved alike, only a
 * change in a part's share is evidence. */
static bool is_shown_by_profile(const Diff *diff, double before, double now) {
    double growth = diff->total[NOW] / diff->total[BEFORE];
    if (!diff_is_indirect(diff) ||
        fabs(log(diff->scale[NOW] / diff->scale[BEFORE])) < fabs(log(growth)) / 3)
        return true;
    return exceeds_sampling_error(diff, before * growth, now) &&
           stands_out(before, now - before, diff->total[BEFORE],
                      diff->total[NOW] - diff->total[BEFORE]);
}

static bool is_asked_for(const Diff *diff, const DiffPart *part) {
    const char *name = diff->comparison->total.part;
    return name && part->key == cost_name_stable(name);
}

static bool has_changed(const Diff *diff, const DiffPart *part) {
    double before = part->self[BEFORE], now = part->self[NOW];
    if (fmax(before, now) < TIMES_THE_BOUND * part->bound)
        return false;
    return exceeds_sampling_error(diff, before, now) && is_shown_by_profile(diff, before, now) &&
           (fabs(now - before) > LEAST_ERRORS * part->spread || is_asked_for(diff, part));
}

static int larger_change_first(gconstpointer a, gconstpointer b) {
    return number_compare_falling(fabs(part_change(*(DiffPart *const *)a)),
                                  fabs(part_change(*(DiffPart *const *)b)));
}

static GPtrArray *changed_parts(const Diff *diff) {
    GPtrArray *changed = g_ptr_array_new();
    g_ptr_array_sort(diff->parts->items, larger_change_first);
    POINTERS_FOREACH (const DiffPart, part, diff->parts->items)
        if ((changed->len < MOST_CAUSES || is_asked_for(diff, part)) && has_changed(diff, part))
            g_ptr_array_add(changed, (gpointer)part);
    return changed;
}

static Cause *add_cause(const Diff *diff, Table *table, const char *name, double before,
                        double now) {
    const CauseTotal *total = &diff->comparison->total;
    Cause *cause = table_append(table);
    cause->series = total->series;
    cause->analysis = total->analysis;
    cause->labels = total->labels;
    cause->unit = total->unit;
    cause->part = name;
    cause->baseline = before;
    cause->current = now;
    cause->change = fabs(now - before) > 1e-9 * diff->total[NOW] ? now - before : 0;
    cause->share_pct = 100 * ratio(cause->change, diff->total[NOW] - diff->total[BEFORE]) + 0.0;
    return cause;
}

/* NULL where the name already says it, as a step's says its folder. */
static const char *as_context(const char *ancestor, const char *name) {
    if (!ancestor || g_str_has_prefix(name, ancestor))
        return NULL;
    const char *slash = strrchr(ancestor, '/');
    return strstr(name, intern_printf("%s/", slash ? slash + 1 : ancestor)) ? NULL : ancestor;
}

static const char *context_of(const Diff *diff, const DiffPart *part) {
    const char *parent = as_context(diff_ancestor(diff, part, 1), part->key);
    const char *above = parent ? as_context(diff_ancestor(diff, part, 2), parent) : NULL;
    parent = diff_whole_name(diff, parent);
    return above ? intern_printf("%s › %s", diff_whole_name(diff, above), parent) : parent;
}

static bool is_only_on(const DiffPart *part, int side) {
    return !part->is_listed[!side] && part->bound == 0;
}

/* Gives each new part the index of the vanished one beside it that is closest in cost, and the
 * reverse. Any other part has its own index. */
static unsigned *pair_replacements(const Diff *diff, const GPtrArray *parts) {
    unsigned *partners = g_new(unsigned, parts->len + 1);
    g_autofree const char **parents = g_new(const char *, parts->len + 1);
    for (unsigned i = 0; i < parts->len; i++) {
        partners[i] = i;
        parents[i] = diff_ancestor(diff, parts->pdata[i], 1);
    }
    for (unsigned i = 0; i < parts->len; i++) {
        const DiffPart *fresh = parts->pdata[i];
        double closest = log(MOST_UNLIKE);
        for (unsigned k = 0; parents[i] && is_only_on(fresh, NOW) && k < parts->len; k++) {
            const DiffPart *gone = parts->pdata[k];
            double distance = fabs(log(fresh->self[NOW] / gone->self[BEFORE]));
            if (is_only_on(gone, BEFORE) && partners[k] == k &&
                text_equal(parents[i], parents[k]) && distance < closest) {
                closest = distance;
                partners[i] = k;
            }
        }
        if (is_only_on(fresh, NOW))
            partners[partners[i]] = i;
    }
    return partners;
}

/* Its change, with that of the part which it replaces; that one then has none. */
static double net_change(const GPtrArray *parts, const unsigned *partners, unsigned index) {
    const DiffPart *part = parts->pdata[index];
    if (partners[index] == index)
        return part_change(part);
    return is_only_on(part, NOW) ? part_change(part) + part_change(parts->pdata[partners[index]])
                                 : 0;
}

/* The change of which the headline's shares are taken: the total's, unless parts cancel out, as
 * they do in noise. Then it is half of all that moved its way. */
static double change_to_explain(const Diff *diff, const GPtrArray *parts,
                                const unsigned *partners) {
    double change = diff->total[NOW] - diff->total[BEFORE], moved = 0;
    const CauseTotal *total = &diff->comparison->total;
    double sign = change < 0 && (!total->explains || total->explains == total->series) ? -1 : 1;
    for (unsigned i = 0; i < parts->len; i++)
        moved += fmax(0, sign * net_change(parts, partners, i));
    return sign * fmax(sign * change, moved / 2);
}

static void name_causes(const Diff *diff, const GPtrArray *parts, const unsigned *partners,
                        Table *causes) {
    double whole = change_to_explain(diff, parts, partners);
    bool has_own_part = diff->comparison->total.part != NULL;
    int named = 0;
    for (unsigned i = 0; i < parts->len; i++) {
        double change = net_change(parts, partners, i);
        const DiffPart *part = parts->pdata[i];
        bool is_named = has_own_part ? is_asked_for(diff, part)
                                     : named < MOST_NAMED && change / whole >= LEAST_NAMED_PART;
        if (is_named) {
            ((Cause *)table_row(causes, i))->named = change;
            named++;
        }
        if (is_named || partners[i] != i)
            diff_take_part(diff, part);
    }
    while (!has_own_part && whole != 0 && named < MOST_NAMED &&
           diff_name_group(diff, LEAST_NAMED_GROUP * whole))
        named++;
    for (unsigned i = 0; i < parts->len; i++) {
        Cause *cause = table_row(causes, i);
        if (has_value(cause->named) && partners[i] == i && diff_absorb_part(diff, parts->pdata[i]))
            cause->named = NAN;
    }
}

static void add_others(const Diff *diff, Table *causes) {
    double count = diff->parts->items->len + diff->unkept_parts - (double)table_length(causes);
    double before = diff->total[BEFORE], now = diff->total[NOW];
    TABLE_FOREACH (const Cause, cause, causes) {
        before -= cause->baseline;
        now -= cause->current;
    }
    if (count <= 0 && fabs(now - before) <= 1e-9 * diff->total[NOW])
        return;
    Cause *others = add_cause(diff, causes, NULL, before, now);
    others->merged = count;
    if (diff->period[NOW] > 0 && table_length(causes) <= MOST_CAUSES)
        others->detail = diff->comparison->earlier->len > 1 ? "each within its noise"
                                                            : "each within sampling error";
}

static Table *part_rows(const Diff *diff) {
    g_autoptr(GPtrArray) parts = changed_parts(diff);
    g_autofree unsigned *partners = pair_replacements(diff, parts);
    Table *causes = table_new(&causes_schema);
    for (unsigned i = 0; i < parts->len; i++) {
        const DiffPart *part = parts->pdata[i], *partner = parts->pdata[partners[i]];
        Cause *cause = add_cause(diff, causes, part->name, part->self[BEFORE], part->self[NOW]);
        cause->within = context_of(diff, part);
        cause->line = part->line;
        cause->detail = part_detail(diff, part);
        if (partner != part && is_only_on(part, NOW)) {
            cause->replaces = partner->name;
            cause->detail = intern_printf("appeared where %s vanished", partner->name);
        } else if (partner != part) {
            cause->detail = intern_printf("vanished where %s appeared", partner->name);
        }
    }
    name_causes(diff, parts, partners, causes);
    add_others(diff, causes);
    return causes;
}

static int named_and_larger_first(gconstpointer first, gconstpointer second) {
    const Cause *a = first, *b = second;
    if (has_value(a->named) != has_value(b->named))
        return has_value(a->named) ? -1 : 1;
    return number_compare_falling(fabs(a->change), fabs(b->change));
}

/* A group is left out if one within it has nearly all of its change. */
static Table *group_rows(const Diff *diff) {
    Table *groups = table_new(&cause_groups_schema);
    g_autofree bool *is_repeated = g_new0(bool, diff->tree->nodes->len);
    for (unsigned i = diff->tree->nodes->len; i-- > 1;) {
        const CostNode *node = diff->tree->nodes->pdata[i];
        const DiffNode *branch = branch_of(diff, node);
        double before = branch->total[BEFORE], now = branch->total[NOW];
        if (!branch->is_group || !branch->is_known ||
            (branch->named == 0 && !(exceeds_sampling_error(diff, before, now) &&
                                     is_shown_by_profile(diff, before, now))))
            continue;
        is_repeated[node->parent->index] |=
            fabs((now - before) / branch_change(branch_of(diff, node->parent)) - 1) < 0.1;
        if (is_repeated[i] && branch->named == 0)
            continue;
        Cause *group = add_cause(diff, groups, diff_whole_name(diff, node->name), before, now);
        group->within = diff_whole_name(diff, as_context(node->parent->name, node->name));
        group->named = branch->named != 0 ? branch->named : NAN;
        int absent = before == 0 ? BEFORE : NOW;
        if (branch->total[absent] == 0)
            group->detail = absence_detail(diff, absent, branch->unkept[absent]);
    }
    g_array_sort(groups->rows, named_and_larger_first);
    g_array_set_size(groups->rows, MIN(groups->rows->len, MOST_GROUPS));
    return groups;
}

void costs_compare(const CostComparison *comparison, Dataset *results) {
    g_autoptr(Keyed) parts = keyed_new(g_free);
    g_autoptr(CostTree) tree = cost_tree_new();
    g_autoptr(GArray) branches = g_array_new(false, true, sizeof(DiffNode));
    Diff diff = {.comparison = comparison,
                 .costs = {comparison->earlier->pdata[0], comparison->now},
                 .total = {comparison->total.baseline, comparison->total.current},
                 .parts = parts,

                 .tree = tree,
                 .branches = branches};
    if (!(diff.total[BEFORE] > 0 && diff.total[NOW] > 0))
        return;
    diff_match_parts(&diff);
    diff_join_trees(&diff);
    CauseTotal *total = dataset_append_copy(results, &cause_totals_schema, &comparison->total);
    total->change = total->current - total->baseline;
    total->kind = comparison->now->parts->kind;
    g_autoptr(Table) causes = part_rows(&diff);
    g_autoptr(Table) groups = group_rows(&diff);
    dataset_append_table(results, causes);
    dataset_append_table(results, groups);
}
