#include "readers/profiles/profile.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

/* Far beyond any real profile, and within a small machine's memory. */
enum { MOST_EVENTS = 256, MOST_NODES = 20000000 };

typedef struct {
    CodeLine at;
    double cost;
} LineCost;

static guint hash_line(const void *key) {
    const CodeLine *at = key;
    return g_direct_hash(at->function) * 31 + g_direct_hash(at->file) * 7 + (guint)at->line;
}

static gboolean lines_equal(const void *first, const void *second) {
    const CodeLine *a = first, *b = second;
    return a->function == b->function && a->file == b->file && a->line == b->line;
}

static void event_free(void *data) {
    ProfileEvent *event = data;
    cost_tree_free(event->tree);
    g_hash_table_unref(event->lines);
    g_array_unref(event->totals);
    g_free(event);
}

StackProfile *profile_new(Source *source, const char *tool) {
    StackProfile *profile = g_new0(StackProfile, 1);
    profile->source = source;
    profile->about =
        (ProfileRecord){.source = source->path, .file_name = intern(source->name), .tool = tool};
    profile->events = g_ptr_array_new_with_free_func(event_free);
    return profile;
}

void profile_free(StackProfile *profile) {
    if (!profile)
        return;
    g_ptr_array_unref(profile->events);
    g_free(profile);
}

static void stop_at_limit(Source *source, double most, const char *what) {
    if (!source->failed)
        source_error(source, source->line, "limit", "the profile has more than %s %s",
                     format_integer(most), what);
}

ProfileEvent *profile_event(StackProfile *profile, const char *name, const char *unit) {
    POINTERS_FOREACH (ProfileEvent, event, profile->events)
        if (text_equal(event->record.event, name) && text_equal(event->record.unit, unit))
            return event;
    if (profile->events->len == MOST_EVENTS) {
        stop_at_limit(profile->source, MOST_EVENTS, "events");
        return profile->events->pdata[0];
    }
    ProfileEvent *event = g_new(ProfileEvent, 1);
    *event = (ProfileEvent){.record = profile->about,
                            .tree = cost_tree_new(),
                            .lines = g_hash_table_new_full(hash_line, lines_equal, g_free, NULL),
                            .totals = array_new(FunctionFact)};
    event->record.event = intern(name);
    event->record.unit = intern(unit);
    g_ptr_array_add(profile->events, event);
    return event;
}

CostNode *profile_call(StackProfile *profile, ProfileEvent *event, CostNode *caller,
                       const char *function) {
    if (event->tree->nodes->len > MOST_NODES) {
        stop_at_limit(profile->source, MOST_NODES, "distinct stacks");
        return caller;
    }
    return function ? cost_tree_child(event->tree, caller, function) : caller;
}

void profile_add_line(ProfileEvent *event, CodeLine line, double cost) {
    if (!line.function || !line.file || line.line <= 0 || !(cost > 0))
        return;
    LineCost wanted = {line}, *known = g_hash_table_lookup(event->lines, &wanted);
    if (!known) {
        known = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(event->lines, known);
    }
    known->cost += cost;
}

static int compare_lines(const void *first, const void *second) {
    const LineCost *a = first, *b = second;
    if (a->cost != b->cost)
        return number_compare_falling(a->cost, b->cost);
    if (a->at.line != b->at.line)
        return a->at.line < b->at.line ? -1 : 1;
    return g_strcmp0(a->at.file, b->at.file);
}

static void append_costliest_lines(const ProfileEvent *event, Table *facts) {
    g_autoptr(GList) lines = g_list_sort(g_hash_table_get_keys(event->lines), compare_lines);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    for (const GList *item = lines; item; item = item->next) {
        const LineCost *line = item->data;
        if (!g_hash_table_add(functions, (gpointer)line->at.function))
            continue;
        FunctionFact *fact = table_append(facts);
        fact->function = line->at.function;
        fact->line = intern_printf("%s:%ld", code_file_name(line->at.file), line->at.line);
        fact->line_self = line->cost;
    }
}

static void append_event(const ProfileEvent *event, Dataset *records) {
    ProfileRecord *record = dataset_append_copy(records, &profile_records_schema, &event->record);
    Unit unit = unit_parse(record->unit);
    record->to_unit = SAME_UNIT;
    if (text_equal(unit.stored, "s") || text_equal(unit.stored, "B")) {
        record->to_unit = unit_factor(record->unit, unit.stored);
        record->unit = intern(unit.stored);
    }
    Table *nodes = dataset_table(records, &call_nodes_schema);
    POINTERS_FOREACH (const CostNode, node, event->tree->nodes)
        table_append_copy(nodes, &(CallNode){node->parent ? node->parent->index : 0, node->name,
                                             node->self, node->calls});
    record->node_count = event->tree->nodes->len;

    Table *facts = dataset_table(records, &function_facts_schema);
    size_t facts_before = table_length(facts);
    ARRAY_FOREACH (const FunctionFact, fact, event->totals)
        table_append_copy(facts, fact);
    append_costliest_lines(event, facts);
    record->fact_count = (double)(table_length(facts) - facts_before);
}

static bool has_negative_cost(const CostTree *tree) {
    for (unsigned i = 0; i < tree->nodes->len; i++)
        if (((const CostNode *)tree->nodes->pdata[i])->self < 0)
            return true;
    return false;
}

void profile_finish(StackProfile *profile, Dataset *records) {
    Source *source = profile->source;
    for (unsigned i = 0; i < profile->events->len && !source->failed; i++) {
        ProfileEvent *event = profile->events->pdata[i];
        const char *name = text_shorten(event->record.event, 60);
        double total = cost_tree_sum(event->tree);
        if (has_negative_cost(event->tree))
            source_skip_row(source, 0, "negative-costs",
                            "the event '%s' has negative costs, as a difference of profiles has",
                            name);
        else if (!(total < NUMBER_LIMIT))
            source_error(source, 0, "bad-value", "the costs of '%s' are too large", name);
        else if (total > 0)
            append_event(event, records);
    }
    if (!source->failed && !source->partial && !dataset_find(records, &profile_records_schema))
        source_skip_file(source, "a profile without any samples", "profile a longer run");
}
