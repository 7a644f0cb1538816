#include "readers/profiles/call_graph.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"

/* The number of paths grows exponentially. Those below the first share of the whole are gathered
 * under their nearest caller that has the second. */
#define LEAST_SHARE 2e-4
#define GATHERING_SHARE 0.01

enum { MANY_NODES = 500000 }; /* beyond which all calls are gathered under the root */

typedef struct {
    Routine *caller, *callee;
    double costs[]; /* inclusive */
} Call;

/* A routine's part of the tree. Its shares add up to 1. */
typedef struct {
    CostNode *node;
    double share;
    CostNode *gatherer; /* of the small calls below it */
} Placement;

struct Routine {
    const char *function;
    bool adds_to_total, is_visited;
    double calls;
    GPtrArray *out, *in; /* Call */
    unsigned next_call;  /* of a walk in depth */
    Routine *cycle;      /* one of those that it both reaches and is reached by; or itself */
    double cycle_cost;   /* of such a one: all that those and their callees cost */
    unsigned rank;       /* its place with callers first */
    double inflow;       /* what it cost uncalled, and in the calls from those of a lower rank */
    double weight;       /* of all its nodes in the tree, with what lies below them */
    GArray *placements;
    double self[];
};

struct CallGraph {
    StackProfile *profile;
    unsigned events;
    Keyed *routines;
    GHashTable *calls;
};

static guint hash_call(const void *call) {
    return g_direct_hash(((const Call *)call)->caller) * 31 +
           g_direct_hash(((const Call *)call)->callee);
}

static gboolean calls_equal(const void *first, const void *second) {
    const Call *a = first, *b = second;
    return a->caller == b->caller && a->callee == b->callee;
}

static void routine_free(void *data) {
    Routine *routine = data;
    g_ptr_array_unref(routine->out);
    g_ptr_array_unref(routine->in);
    g_array_unref(routine->placements);
    g_free(routine);
}

CallGraph *call_graph_new(StackProfile *profile) {
    CallGraph *graph = g_new(CallGraph, 1);
    *graph = (CallGraph){profile, profile->events->len, keyed_new(routine_free),
                         g_hash_table_new_full(hash_call, calls_equal, g_free, NULL)};
    return graph;
}

void call_graph_free(CallGraph *graph) {
    if (!graph)
        return;
    keyed_free(graph->routines);
    g_hash_table_unref(graph->calls);
    g_free(graph);
}

Routine *call_graph_routine(CallGraph *graph, const char *key, const char *function,
                            bool adds_to_total) {
    Routine *routine = keyed_find(graph->routines, key);
    if (routine)
        return routine;
    routine = g_malloc0(sizeof *routine + graph->events * sizeof(double));
    routine->function = function;
    routine->adds_to_total = adds_to_total;
    routine->out = g_ptr_array_new();
    routine->in = g_ptr_array_new();
    routine->placements = array_new(Placement);
    return keyed_add(graph->routines, key, routine);
}

void call_graph_add_self(const CallGraph *graph, Routine *routine, const double *costs) {
    for (unsigned i = 0; i < graph->events; i++)
        routine->self[i] += costs[i];
}

void call_graph_add_calls(CallGraph *graph, Routine *caller, Routine *callee, double count,
                          const double *costs) {
    callee->calls += count;
    if (caller == callee) /* their cost is in its self cost and its other calls already */
        return;
    Call *call = g_hash_table_lookup(graph->calls, &(Call){caller, callee});
    if (!call) {
        call = g_malloc0(sizeof *call + graph->events * sizeof(double));
        *call = (Call){caller, callee};
        g_hash_table_add(graph->calls, call);
        g_ptr_array_add(caller->out, call);
        g_ptr_array_add(callee->in, call);
    }
    for (unsigned i = 0; i < graph->events; i++)
        call->costs[i] += fmax(0, costs[i]);
}

static double cost_of_calls(const GPtrArray *calls, unsigned event) {
    double sum = 0;
    for (unsigned i = 0; i < calls->len; i++)
        sum += ((const Call *)calls->pdata[i])->costs[event];
    return sum;
}

static double inclusive_cost(const Routine *routine, unsigned event) {
    return routine->self[event] + cost_of_calls(routine->out, event);
}

/* What it cost without being called: as the start of a thread, or of the recording. */
static double uncalled_cost(const Routine *routine, unsigned event) {
    double cost = inclusive_cost(routine, event), rest = cost - cost_of_calls(routine->in, event);
    return rest > cost / 100 ? rest : 0; /* the last instructions of a program are in no call */
}

static int compare_calls(const void *a, const void *b) {
    return number_compare_falling((*(Call *const *)a)->costs[0], (*(Call *const *)b)->costs[0]);
}

/* The routines with callers before their callees, but for the calls that close a cycle. */
static GPtrArray *callers_first(const CallGraph *graph) {
    GPtrArray *order = g_ptr_array_new();
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    unsigned count = graph->routines->items->len, left = count;
    g_ptr_array_set_size(order, (gint)count);
    /* Twice through: from those that nothing calls, and then from any that remain. */
    for (unsigned i = 0; i < 2 * count; i++) {
        Routine *start = graph->routines->items->pdata[i < count ? i : i - count];
        if (!start->is_visited && (i >= count || !start->in->len))
            g_ptr_array_add(path, start);
        while (path->len) {
            Routine *top = path->pdata[path->len - 1];
            if (!top->is_visited)
                g_ptr_array_sort(top->out, compare_calls);
            top->is_visited = true;
            if (top->next_call == top->out->len) {
                top->rank = --left;
                order->pdata[left] = g_ptr_array_steal_index(path, path->len - 1);
                continue;
            }
            const Call *call = top->out->pdata[top->next_call++];
            if (!call->callee->is_visited)
                g_ptr_array_add(path, call->callee);
        }
    }
    return order;
}

/* Kosaraju's algorithm: in that order, the unclaimed callers of a routine are in its cycle. */
static void find_cycles(const GPtrArray *order) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (unsigned i = 0; i < order->len; i++) {
        g_ptr_array_add(waiting, order->pdata[i]);
        while (waiting->len) {
            Routine *routine = g_ptr_array_steal_index(waiting, waiting->len - 1);
            if (routine->cycle)
                continue;
            routine->cycle = order->pdata[i];
            for (unsigned j = 0; j < routine->in->len; j++)
                g_ptr_array_add(waiting, ((Call *)routine->in->pdata[j])->caller);
        }
    }
}

/* Calls within a cycle count the same cost many times, so the cycle's cost is the limit. */
static void add_totals(const GPtrArray *order, ProfileEvent *event, unsigned index) {
    POINTERS_FOREACH (Routine, routine, order) {
        if (routine->cycle == routine)
            routine->cycle_cost = 0;
        routine->cycle->cycle_cost += routine->self[index];
        POINTERS_FOREACH (const Call, call, routine->out)
            if (call->callee->cycle != routine->cycle)
                routine->cycle->cycle_cost += call->costs[index];
    }
    POINTERS_FOREACH (const Routine, routine, order) {
        double total = fmin(inclusive_cost(routine, index), routine->cycle->cycle_cost);
        if (routine->function && routine->adds_to_total && total > 0)
            array_push(event->totals, &(FunctionFact){routine->function, total, NULL, NAN});
    }
}

/* The filling of one event's tree. */
typedef struct {
    StackProfile *profile;
    ProfileEvent *event;
    unsigned index;
    double whole;
} Filling;

/* `under` has the caller's node, and the routine's share there. */
static void place(const Filling *filling, Routine *routine, Placement under) {
    if (!(under.share > 0))
        return;
    Placement *placement = array_push(routine->placements, &under);
    placement->node = profile_call(filling->profile, filling->event, under.node, routine->function);
    if (under.share * routine->weight >= GATHERING_SHARE * filling->whole)
        placement->gatherer = placement->node;
}

static void place_at_root(const Filling *filling, Routine *routine, double share) {
    CostNode *root = filling->event->tree->root;
    place(filling, routine, (Placement){root, share, root});
}

/* Passes each routine's weight up to its callers, in proportion to what their calls cost. */
static void weigh(const GPtrArray *order, unsigned index) {
    for (unsigned i = order->len; i-- > 0;) {
        Routine *routine = order->pdata[i];
        routine->inflow = uncalled_cost(routine, index);
        POINTERS_FOREACH (const Call, call, routine->in)
            routine->inflow += call->caller->rank < i ? call->costs[index] : 0;
        routine->weight = routine->self[index];
        POINTERS_FOREACH (const Call, call, routine->out)
            if (call->callee->rank > i && call->costs[index] > 0)
                routine->weight += call->callee->weight * call->costs[index] / call->callee->inflow;
    }
}

static int compare_gatherers(const void *a, const void *b) {
    return number_compare(((const Placement *)a)->gatherer->index,
                          ((const Placement *)b)->gatherer->index);
}

static void place_small_calls(const Filling *filling, Routine *routine, GArray *small) {
    array_sort(small, compare_gatherers);
    ARRAY_FOREACH (Placement, call, small) {
        if (call + 1 < ARRAY_END(Placement, small) && call[1].gatherer == call->gatherer) {
            call[1].share += call->share;
            continue;
        }
        call->node =
            profile_call(filling->profile, filling->event, call->gatherer, intern(SMALL_CALLS));
        place(filling, routine, *call);
    }
}

/* Under each place of each caller that has been placed. */
static void place_under_callers(const Filling *filling, Routine *routine) {
    if (!(routine->inflow > 0)) {
        place_at_root(filling, routine, 1);
        return;
    }
    place_at_root(filling, routine, uncalled_cost(routine, filling->index) / routine->inflow);
    const CostTree *tree = filling->event->tree;
    bool is_full = tree->nodes->len > MANY_NODES;
    g_autoptr(GArray) small = array_new(Placement);
    POINTERS_FOREACH (const Call, call, routine->in) {
        ARRAY_FOREACH (const Placement, caller, call->caller->placements) {
            Placement under = *caller;
            under.share *= call->costs[filling->index] / routine->inflow;
            if (under.share * routine->weight >= LEAST_SHARE * filling->whole && !is_full)
                place(filling, routine, under);
            else if (under.share > 0)
                array_push(small,
                           &(Placement){NULL, under.share, is_full ? tree->root : under.gatherer});
        }
    }
    place_small_calls(filling, routine, small);
}

/* Counts are shared out in whole numbers, so that they add up exactly. */
static void share_out(const Routine *routine, double self) {
    double reached = 0, self_given = 0, calls_given = 0;
    ARRAY_FOREACH (const Placement, placement, routine->placements) {
        bool is_last = placement + 1 == ARRAY_END(Placement, routine->placements);
        reached = is_last ? 1 : fmin(1, reached + placement->share);
        double self_due = is_last ? self : floor(self * reached);
        double calls_due = floor(routine->calls * reached);
        placement->node->self += self_due - self_given;
        placement->node->calls += calls_due - calls_given;
        self_given = self_due;
        calls_given = calls_due;
    }
}

static void fill_tree(const CallGraph *graph, const GPtrArray *order, unsigned index) {
    ProfileEvent *event = graph->profile->events->pdata[index];
    double whole = 0;
    POINTERS_FOREACH (Routine, routine, order) {
        whole += fabs(routine->self[index]);
        g_array_set_size(routine->placements, 0);
    }
    weigh(order, index);
    Filling filling = {graph->profile, event, index, whole};
    for (unsigned i = 0; i < order->len && whole > 0; i++) {
        Routine *routine = order->pdata[i];
        place_under_callers(&filling, routine);
        share_out(routine, routine->self[index]);
    }
}

void call_graph_finish(CallGraph *graph) {
    g_autoptr(GPtrArray) order = callers_first(graph);
    find_cycles(order);
    for (unsigned i = 0; i < graph->events; i++) {
        ProfileEvent *event = graph->profile->events->pdata[i];
        event->record.apportioned = g_hash_table_size(graph->calls) > 0;
        add_totals(order, event, i);
        fill_tree(graph, order, i);
    }
}
