/* The trees behind a build's totals: its steps by folder, and clang's headers and templates. */
#include "analyses/build_cost/target.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "costs/costs.h"
#include "records/build.h"
#include "records/dimensions.h"

/* Leaves out the folders in which CMake keeps objects, so that the rest are those of the source. */
static CostNode *folder_of(CostTree *tree, const char *output) {
    g_auto(GStrv) names = g_strsplit(output, "/", DEEPEST_COST_FRAME);
    CostNode *node = tree->root;
    for (char **name = names; *name && name[1]; name++) {
        bool is_of_cmake =
            text_equal(*name, "CMakeFiles") || (name > names && text_equal(name[-1], "CMakeFiles"));
        if (**name && !is_of_cmake)
            node = cost_tree_child(
                tree, node, node->name ? intern_printf("%s/%s", node->name, *name) : intern(*name));
    }
    return node;
}

void track_steps(Metric *metric, const BuildSummary *summary, const Rows *units) {
    const BuildTerms *terms = build_terms(summary);
    g_autoptr(CostTree) tree = cost_tree_new();
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const BuildCost, unit, units) {
        if (!unit->unit || !unit->part || !(unit->duration_s >= 0))
            continue;
        CostNode *node = summary->soc || text_equal(terms->tool, TOOL_CARGO)
                             ? cost_tree_child(tree, tree->root, intern(unit->part))
                             : folder_of(tree, unit->unit);
        if (summary->soc)
            count_up(counts, node);
        else
            node = cost_tree_child(tree, node, unit->unit);
        node->self += unit->duration_s;
    }
    g_autoptr(GList) operators = g_hash_table_get_keys(counts);
    for (GList *link = operators; link; link = link->next) {
        CostNode *node = link->data;
        node->facts = dimensions_add_number(NULL, "units", count_of(counts, node));
    }
    costs_track(metric, tree, summary->soc ? terms->part : terms->step, 0);
}

void track_front_end(Metric *metric, const Rows *details) {
    g_autoptr(CostTree) tree = cost_tree_new();
    g_autoptr(GHashTable) in_unit = g_hash_table_new(NULL, NULL); /* a header's name, to its node */
    const char *unit = NULL;
    double rest = metric->value;
    ROWS_FOREACH (const CompileDetail, detail, details) {
        if (detail->source != unit)
            g_hash_table_remove_all(in_unit);
        unit = detail->source;
        CostNode *parent = g_hash_table_lookup(in_unit, detail->parent);
        CostNode *node = cost_tree_child(tree, parent ? parent : tree->root, detail->name);
        g_hash_table_insert(in_unit, (gpointer)detail->name, node);
        node->self += detail->own_s;
        node->calls += detail->count;
        rest -= detail->own_s;
    }
    cost_tree_child(tree, tree->root, intern("(the sources themselves)"))->self = fmax(rest, 0);
    if (rows_length(details))
        costs_track(metric, tree, "header or template", 0);
}

void build_cost_derive_costs(Dataset *results) {
    g_autoptr(Rows) summaries = rows_in(results, &build_summary_schema);
    g_autoptr(Rows) totals = rows_with(results, &metrics_schema, "metric", "sum_s");
    ROWS_FOREACH (const BuildSummary, summary, summaries) {
        g_autoptr(Rows) units = rows_with(results, &build_cost_schema, "target", summary->target);
        ROWS_FOREACH (Metric, total, totals)
            if (total->source == summary->source && total->name == build_tracked_name(summary))
                track_steps(total, summary, units);
    }
}
