/* V8's .cpuprofile, from Node.js, Deno and Chrome: a tree of nodes, and a sample's node and time.
 */
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "input/json_paths.h"
#include "readers/profiles/profile.h"

typedef struct V8Node {
    double id;
    const Value *value;
    struct V8Node *parent;
    CodeLine frame;
    CostNode *place; /* NULL until it is known */
    bool is_idle;
    double self_us;
} V8Node;

typedef struct {
    StackProfile *profile;
    ProfileEvent *event;
    GPtrArray *nodes;  /* V8Node */
    GHashTable *by_id; /* borrows them */
} Reading;

typedef struct {
    double at_us;
    V8Node *node;
} Sample;

static bool probe(Source *source) {
    return source_first_char(source) == '{' && json_probe(source, "functionName") &&
           (json_probe(source, "nodes") || json_probe(source, "head")) &&
           !json_probe(source, "ph") && !json_probe(source, "selfSize");
}

static V8Node *node_with_id(const Reading *reading, const Value *id) {
    double number = value_number(id);
    return g_hash_table_lookup(reading->by_id, &number);
}

static void add_node(const Reading *reading, const Value *value, V8Node *parent) {
    const char *name = json_find_text(value, "callFrame.functionName|functionName");
    V8Node *node = g_new0(V8Node, 1);
    *node = (V8Node){value_get_number(value, "id"), value, parent,
                     .is_idle = text_equal(name, "(idle)")};
    if (!text_equal(name, "(root)"))
        node->frame = frame_in_file(name, json_find_text(value, "callFrame.url|url"), 0);
    g_ptr_array_add(reading->nodes, node);
    if (has_value(node->id) && !g_hash_table_insert(reading->by_id, &node->id, node) &&
        !reading->profile->source->failed)
        source_error(reading->profile->source, 0, "bad-profile", "two nodes have the id %s",
                     number_text(node->id));
}

/* A node lists its children by their ids, or in older files holds them; or it names its parent. */
static void link_nodes(const Reading *reading) {
    Source *source = reading->profile->source;
    for (unsigned i = 0; i < reading->nodes->len && !source->failed; i++) {
        V8Node *node = reading->nodes->pdata[i];
        const Value *children = value_get(node->value, "children");
        if (!node->parent)
            node->parent = node_with_id(reading, value_get(node->value, "parent"));
        for (size_t j = 0; j < value_length(children) && !source->failed; j++) {
            V8Node *child = node_with_id(reading, value_at(children, j));
            if (value_is_map(value_at(children, j)))
                add_node(reading, value_at(children, j), node);
            else if (child)
                child->parent = node;
            else
                source_error(source, 0, "bad-profile", "nodes[%u] has a child that is no node", i);
        }
    }
}

static void place_nodes(const Reading *reading) {
    g_autoptr(GPtrArray) unplaced = g_ptr_array_new();
    for (unsigned i = 0; i < reading->nodes->len; i++) {
        V8Node *node = reading->nodes->pdata[i];
        for (; node && !node->place; node = node->parent) {
            if (unplaced->len == reading->nodes->len) {
                source_error(reading->profile->source, 0, "bad-profile",
                             "the parents of nodes[%u] form a circle", i);
                return;
            }
            g_ptr_array_add(unplaced, node);
        }
        CostNode *place = node ? node->place : reading->event->tree->root;
        while (unplaced->len) {
            node = g_ptr_array_steal_index(unplaced, unplaced->len - 1);
            place = profile_call(reading->profile, reading->event, place, node->frame.function);
            node->place = place;
        }
    }
}

static int compare_samples(const void *a, const void *b) {
    return number_compare(((const Sample *)a)->at_us, ((const Sample *)b)->at_us);
}

/* A sample lasts until the next in time, which need not be the next in the file. */
static void time_samples(const Reading *reading, const Value *document, double start_us,
                         double end_us) {
    const Value *ids = value_get(document, "samples"), *deltas = value_get(document, "timeDeltas");
    const Value *times = value_get(document, "timestamps");
    g_autoptr(GArray) samples = array_new(Sample);
    double at_us = has_value(start_us) ? start_us : 0;
    for (size_t i = 0; i < value_length(ids); i++) {
        at_us =
            deltas ? at_us + value_number(value_at(deltas, i)) : value_number(value_at(times, i));
        Sample sample = {at_us, node_with_id(reading, value_at(ids, i))};
        if (!sample.node || !has_value(at_us)) {
            source_error(reading->profile->source, 0, "bad-profile", "samples[%zu] %s", i,
                         sample.node ? "has no time" : "is not the id of a node");
            return;
        }
        array_push(samples, &sample);
    }
    array_sort(samples, compare_samples);
    ARRAY_FOREACH (const Sample, sample, samples) {
        double next_us = sample + 1 < ARRAY_END(Sample, samples) ? sample[1].at_us : end_us;
        sample->node->self_us += fmax(0, next_us - sample->at_us);
        reading->event->record.samples += !sample->node->is_idle;
    }
}

/* Without times, the hits share the duration evenly. */
static void time_hits(const Reading *reading, double duration_us) {
    double hits = 0;
    POINTERS_FOREACH (V8Node, node, reading->nodes) {
        node->self_us = fmax(0, value_get_number(node->value, "hitCount"));
        hits += node->self_us;
        reading->event->record.samples += node->is_idle ? 0 : ceil(node->self_us);
    }
    if (hits > 0 && !(duration_us > 0))
        source_error(reading->profile->source, 0, "bad-profile",
                     "the profile has neither timeDeltas nor a startTime and an endTime");
    for (unsigned i = 0; hits > 0 && i < reading->nodes->len; i++)
        ((V8Node *)reading->nodes->pdata[i])->self_us *= duration_us / hits;
}

static void add_cost(const Reading *reading, const V8Node *node) {
    node->place->self += node->self_us;
    const Value *lines = value_get(node->value, "positionTicks");
    double ticks = 0;
    for (size_t i = 0; i < value_length(lines); i++)
        ticks += fabs(value_get_number(value_at(lines, i), "ticks"));
    for (size_t i = 0; i < value_length(lines); i++) {
        CodeLine at = node->frame;
        at.line = (long)fmin(fmax(0, value_get_number(value_at(lines, i), "line")), G_MAXINT);
        profile_add_line(reading->event, at,
                         node->self_us *
                             ratio(value_get_number(value_at(lines, i), "ticks"), ticks));
    }
}

static void read_file(Source *source, Dataset *records) {
    g_autoptr(Value) whole = json_read_document(source);
    /* The inspector's reply wraps the profile. */
    const Value *document = value_get(whole, "profile") ? value_get(whole, "profile") : whole;
    g_autoptr(StackProfile) profile = profile_new(source, "V8");
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(number_hash, g_double_equal);
    Reading reading = {profile, profile_event(profile, "time", "us"), nodes, by_id};
    const Value *head = value_get(document, "head"), *list = value_get(document, "nodes");
    if (head)
        add_node(&reading, head, NULL);
    for (size_t i = 0; i < value_length(list); i++)
        add_node(&reading, value_at(list, i), NULL);
    link_nodes(&reading);
    if (!source->failed)
        place_nodes(&reading);
    if (source->failed)
        return;

    double scale = head ? 1e6 : 1; /* older files give these two in seconds */
    double start_us = scale * value_get_number(document, "startTime");
    double end_us = scale * value_get_number(document, "endTime");
    if (value_length(value_get(document, "samples")) &&
        json_find(document, "timeDeltas|timestamps"))
        time_samples(&reading, document, start_us, end_us);
    else
        time_hits(&reading, end_us - start_us);
    POINTERS_FOREACH (const V8Node, node, nodes)
        if (!node->is_idle)
            add_cost(&reading, node);
    profile_finish(profile, records);
}

const Reader cpuprofile_reader = {
    .name = "cpuprofile",
    .description = "V8's CPU profiles, from Node.js, Deno or Chrome",
    .command = "node --cpu-prof --cpu-prof-name=app.cpuprofile app.js",
    .probe = probe,
    .read = read_file,
};
