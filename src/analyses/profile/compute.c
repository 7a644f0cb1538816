/* From each profile's tree to its total and its functions. */
#include "analyses/profile/profile.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "costs/costs.h"

/* Below this depth, a cycle of up to so many calls is drawn as one turn. */
enum { DEEP_STACK = 100, LONGEST_FOLDED_CYCLE = 32 };

/* One event of a profile, with the files of all its threads. */
typedef struct {
    ProfileRecord record;
    CostTree *tree; /* with its recursion folded */
    Table *functions;
    GHashTable *places; /* a function, to its row's index plus 1 */
} Gathered;

static void gathered_free(void *data) {
    Gathered *gathered = data;
    cost_tree_free(gathered->tree);
    table_free(gathered->functions);
    g_hash_table_unref(gathered->places);
    g_free(gathered);
}

static size_t function_index(const Gathered *gathered, const char *name) {
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(gathered->places, name));
    if (place)
        return place - 1;
    table_append_copy(gathered->functions,
                      &(ProfileFunction){gathered->record.source, gathered->record.event, name,
                                         .unit = gathered->record.unit});
    place = table_length(gathered->functions);
    g_hash_table_insert(gathered->places, (gpointer)name, GSIZE_TO_POINTER(place));
    return place - 1;
}

static CostNode *folded_child(CostTree *tree, CostNode *parent, const char *name) {
    unsigned reach = parent->depth < DEEP_STACK ? 1 : LONGEST_FOLDED_CYCLE;
    for (CostNode *caller = parent; caller && reach > 0; caller = caller->parent, reach--)
        if (caller->name == name)
            return caller;
    return cost_tree_child(tree, parent, name);
}

static void add_to_tree(CostTree *tree, const CallNode *nodes, size_t count) {
    g_autofree CostNode **places = g_new(CostNode *, count);
    for (size_t i = 0; i < count; i++) {
        places[i] = tree->root;
        if (i > 0)
            places[i] = folded_child(tree, places[(size_t)nodes[i].parent], nodes[i].function);
        places[i]->self += nodes[i].self;
        places[i]->calls += nodes[i].calls;
    }
}

typedef struct {
    double total;
    size_t function;
    size_t size;       /* the nodes of its subtree, with itself */
    size_t next_place; /* for its next child, in depth-first order */
} Subtree;

/* In depth-first order, a node within the subtree of its function's last counted node is a
 * recursive call. */
static void add_to_functions(const Gathered *gathered, const CallNode *nodes, size_t count,
                             GHashTable *with_stated_total) {
    g_autofree Subtree *subtrees = g_new0(Subtree, count);
    for (size_t i = count - 1; i > 0; i--) {
        Subtree *parent = &subtrees[(size_t)nodes[i].parent];
        parent->total += subtrees[i].total += nodes[i].self;
        parent->size += ++subtrees[i].size;
    }
    g_autofree size_t *depth_first = g_new(size_t, count);
    for (size_t i = 1; i < count; i++) {
        Subtree *parent = &subtrees[(size_t)nodes[i].parent];
        depth_first[parent->next_place] = i;
        subtrees[i].next_place = parent->next_place + 1;
        parent->next_place += subtrees[i].size;
        subtrees[i].function = function_index(gathered, nodes[i].function);
    }
    g_autofree size_t *counted_until = g_new0(size_t, table_length(gathered->functions));
    for (size_t place = 0; place + 1 < count; place++) {
        const CallNode *node = &nodes[depth_first[place]];
        const Subtree *subtree = &subtrees[depth_first[place]];
        ProfileFunction *function = table_row(gathered->functions, subtree->function);
        function->self += node->self;
        function->calls += node->calls;
        if (place < counted_until[subtree->function] ||
            g_hash_table_contains(with_stated_total, node->function))
            continue;
        function->total += subtree->total;
        counted_until[subtree->function] = place + subtree->size;
    }
    if (nodes[0].self > 0) {
        size_t index = function_index(gathered, intern("(no stack)"));
        ((ProfileFunction *)table_row(gathered->functions, index))->self += nodes[0].self;
    }
}

/* Until the rows are finished, `line_pct` holds the line's cost. */
static void add_fact(const Gathered *gathered, const FunctionFact *fact) {
    ProfileFunction *function =
        table_row(gathered->functions, function_index(gathered, fact->function));
    function->total = add_present(function->total, fact->total);
    if (fact->line && fact->line == function->line) {
        function->line_pct += fact->line_self;
    } else if (fact->line_self > function->line_pct) {
        function->line = fact->line;
        function->line_pct = fact->line_self;
    }
}

static Gathered *gathered_for(Keyed *all, const ProfileRecord *record) {
    const char *key =
        TEXT_KEY(record->process ? record->process : record->source, record->event, record->unit);
    Gathered *gathered = keyed_find(all, key);
    if (gathered) {
        gathered->record.apportioned = fmax(gathered->record.apportioned, record->apportioned);
        return gathered;
    }
    gathered = g_new(Gathered, 1);
    *gathered = (Gathered){*record, cost_tree_new(), table_new(&profile_functions_schema),
                           g_hash_table_new(NULL, NULL)};
    return keyed_add(all, key, gathered);
}

static GPtrArray *gather(const Dataset *records, const Table *profiles) {
    g_autoptr(Keyed) all = keyed_new(gathered_free);
    const CallNode *nodes = table_row(dataset_find(records, &call_nodes_schema), 0);
    const Table *facts = dataset_find(records, &function_facts_schema);
    size_t next_fact = 0;
    TABLE_FOREACH (const ProfileRecord, record, profiles) {
        const Gathered *gathered = gathered_for(all, record);
        g_autoptr(GHashTable) with_stated_total = g_hash_table_new(NULL, NULL);
        for (size_t i = 0; i < (size_t)record->fact_count; i++) {
            const FunctionFact *fact = table_row(facts, next_fact++);
            add_fact(gathered, fact);
            if (has_value(fact->total))
                g_hash_table_add(with_stated_total, (gpointer)fact->function);
        }
        size_t count = (size_t)record->node_count;
        add_to_tree(gathered->tree, nodes, count);
        add_to_functions(gathered, nodes, count, with_stated_total);
        nodes += count;
    }
    return g_ptr_array_ref(all->items);
}

/* Readers name code without symbols by its library, as in "[libz.so.1]". */
static bool is_unnamed(const char *function) {
    return *function == '[' && g_str_has_suffix(function, "]");
}

/* Gives the tree the lines that have much of their function's cost. */
static void add_lines(const Gathered *gathered) {
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    TABLE_FOREACH (const ProfileFunction, function, gathered->functions)
        if (function->line_pct >= NOTABLE_LINE_PCT)
            g_hash_table_insert(lines, (gpointer)function->function, (gpointer)function->line);
    for (unsigned i = 0; g_hash_table_size(lines) && i < gathered->tree->nodes->len; i++) {
        CostNode *node = gathered->tree->nodes->pdata[i];
        node->line = g_hash_table_lookup(lines, node->name);
    }
}

static void add_functions(Dataset *results, const Gathered *gathered, ProfileTotal *whole) {
    TABLE_FOREACH (ProfileFunction, function, gathered->functions) {
        function->line_pct = function->line ? 100 * ratio(function->line_pct, function->self) : NAN;
        function->self = unit_apply(gathered->record.to_unit, function->self);
        function->total = unit_apply(gathered->record.to_unit, function->total);
        function->total = CLAMP(function->total, function->self, whole->total);
        function->self_pct = 100 * function->self / whole->total;
        function->total_pct = 100 * function->total / whole->total;
        if (function->calls == 0)
            function->calls = NAN;
        if (is_unnamed(function->function))
            whole->unknown_pct += function->self_pct;
    }
    table_sort(gathered->functions, "-self -total function");
    TABLE_FOREACH (const ProfileFunction, function, gathered->functions) {
        if (function->total > 0 && !text_equal(function->function, SMALL_CALLS)) {
            dataset_append_copy(results, &profile_functions_schema, function);
            whole->functions++;
        }
    }
}

static void add_profile(Dataset *results, const Gathered *gathered, const char *name) {
    const ProfileRecord *record = &gathered->record;
    ProfileTotal whole = {.source = record->source,
                          .name = name,
                          .event = record->event,
                          .unit = record->unit,
                          .total = unit_apply(record->to_unit, cost_tree_sum(gathered->tree)),
                          .samples = record->samples > 0 ? record->samples : NAN,
                          .tracked = record->minor != 1,
                          .apportioned = record->apportioned,
                          .tool = intern(record->tool)};
    add_functions(results, gathered, &whole);
    dataset_append_copy(results, &profile_totals_schema, &whole);
    if (whole.tracked != 1)
        return;
    Metric *metric = metrics_track(results, name, whole.event, &whole,
                                   schema_column(&profile_totals_schema, "total"));
    metric->unit = whole.unit;
    metric->source = whole.source;
    /* Allocations are sampled at random, so even the total is an estimate: two standard errors. */
    if (text_equal(whole.unit, "B") && record->samples > 0) {
        metric->low = whole.total * fmax(0, 1 - 2 / sqrt(record->samples));
        metric->high = whole.total * (1 + 2 / sqrt(record->samples));
    }
    POINTERS_FOREACH (CostNode, node, gathered->tree->nodes)
        node->self = unit_apply(record->to_unit, node->self);
    add_lines(gathered);
    costs_track(metric, gathered->tree, "function", record->samples);
}

void profile_compute(const Computation *computation) {
    const Table *profiles = dataset_find(computation->records, &profile_records_schema);
    if (!profiles)
        return;
    g_autoptr(GPtrArray) all = gather(computation->records, profiles);
    g_autoptr(Rows) records = rows_new(&profile_records_schema);
    for (unsigned i = 0; i < all->len; i++)
        rows_add(records, &((const Gathered *)all->pdata[i])->record);
    g_autoptr(GHashTable) names = profile_names(records);
    POINTERS_FOREACH (const Gathered, gathered, all)
        add_profile(computation->results, gathered,
                    g_hash_table_lookup(names, gathered->record.source));
}
