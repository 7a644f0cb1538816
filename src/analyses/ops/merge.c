/* Turns a file's rows into one sequence of ops, with the markers' places in it. */
#include "analyses/ops/profile.h"

#include "base/number.h"
#include "stats/align.h"

/* Consecutive ops of one device. */
typedef struct {
    const OpEvent *const *events;
    size_t count;
} Lane;

static GPtrArray *events_of_kind(const Profile *profile, OpEventKind kind) {
    GPtrArray *events = g_ptr_array_new();
    for (size_t i = 0; i < profile->event_count; i++)
        if (profile->events[i].kind == kind)
            g_ptr_array_add(events, (gpointer)&profile->events[i]);
    return events;
}

static Op op_of(const OpEvent *event) {
    return (Op){.first = event, .line = event->line, .devices = 1};
}

/* Devices join from the highest down, so that each op's list starts at the lowest. */
static void join(const Profile *profile, Op *op, const OpEvent *event) {
    profile->next_device[event - profile->events] = op->first;
    op->first = event;
    op->line = MIN(op->line, event->line);
    op->devices++;
}

static size_t *find_partners(const GArray *ops, Lane lane) {
    g_autofree const void **names = g_new(const void *, ops->len + lane.count);
    for (guint i = 0; i < ops->len; i++)
        names[i] = g_array_index(ops, Op, i).first->name;
    for (size_t i = 0; i < lane.count; i++)
        names[ops->len + i] = lane.events[i]->name;
    size_t *partners = g_new(size_t, lane.count);
    stats_align(names, ops->len, names + ops->len, lane.count, partners);
    return partners;
}

/* Replaces `ops` by a sequence that holds the lane too. */
static GArray *merge_lane(const Profile *profile, GArray *ops, Lane lane) {
    g_autofree size_t *partners = find_partners(ops, lane);
    GArray *merged = g_array_sized_new(FALSE, FALSE, sizeof(Op), ops->len);
    size_t paired = 0; /* the lane's next op that has a partner */
    for (size_t old = 0, added = 0; old < ops->len || added < lane.count;) {
        Op op = old < ops->len ? g_array_index(ops, Op, old) : (Op){.line = G_MAXUINT32};
        while (paired < lane.count && (paired < added || partners[paired] == UNMATCHED))
            paired++;
        bool is_paired = paired < lane.count && partners[paired] == old;
        /* Between pairs, the ops that only one side has keep the file's order. */
        if (added < paired && (is_paired || lane.events[added]->line < op.line)) {
            op = op_of(lane.events[added++]);
        } else {
            if (is_paired)
                join(profile, &op, lane.events[added++]);
            old++;
        }
        array_push(merged, &op);
    }
    g_array_unref(ops);
    return merged;
}

/* Merges, and takes off the lanes, the rows before `end_line`. */
static void merge_until(Profile *profile, GArray *lanes, guint32 end_line) {
    g_autoptr(GArray) ops = array_new(Op);
    for (guint i = lanes->len; i-- > 0;) {
        Lane *lane = &g_array_index(lanes, Lane, i), part = {lane->events, 0};
        while (part.count < lane->count && lane->events[part.count]->line < end_line)
            part.count++;
        if (part.count)
            ops = merge_lane(profile, ops, part);
        *lane = (Lane){lane->events + part.count, lane->count - part.count};
    }
    /* An op of a device whose rows come later in the file stays between its neighbours. */
    for (guint i = ops->len; i-- > 1;) {
        Op *op = &g_array_index(ops, Op, i);
        op[-1].line = MIN(op[-1].line, op->line);
    }
    g_array_append_vals(profile->ops, ops->data, ops->len);
}

/* For lanes that agree: their nth ops are one. */
static void merge_in_step(Profile *profile, GArray *lanes) {
    const Lane *highest = &g_array_index(lanes, Lane, lanes->len - 1);
    for (size_t i = 0; i < highest->count; i++) {
        Op op = op_of(highest->events[i]);
        for (guint lane = lanes->len - 1; lane-- > 0;)
            join(profile, &op, g_array_index(lanes, Lane, lane).events[i]);
        array_push(profile->ops, &op);
    }
}

static bool lanes_agree(const GArray *lanes) {
    const Lane *first = &g_array_index(lanes, Lane, 0);
    ARRAY_FOREACH (const Lane, lane, lanes) {
        if (lane->count != first->count)
            return false;
        for (size_t i = 0; i < lane->count; i++)
            if (lane->events[i]->name != first->events[i]->name)
                return false;
    }
    return true;
}

static guint32 first_line_of(const GArray *lanes) {
    guint32 line = G_MAXUINT32;
    ARRAY_FOREACH (const Lane, lane, lanes)
        line = lane->count ? MIN(line, lane->events[0]->line) : line;
    return line;
}

static guint32 next_signpost_line(const GPtrArray *signposts, guint32 line) {
    guint low = 0, high = signposts->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((const OpEvent *)signposts->pdata[middle])->line > line)
            high = middle;
        else
            low = middle + 1;
    }
    return low < signposts->len ? ((const OpEvent *)signposts->pdata[low])->line : G_MAXUINT32;
}

/* Where the devices disagree, signposts keep the alignment from slipping into another region. */
static void merge_pass(Profile *profile, GArray *lanes, const GPtrArray *signposts) {
    if (lanes_agree(lanes)) {
        merge_in_step(profile, lanes);
        return;
    }
    for (guint32 line; (line = first_line_of(lanes)) != G_MAXUINT32;)
        merge_until(profile, lanes, next_signpost_line(signposts, line));
}

int compare_passes(const OpEvent *a, const OpEvent *b) {
    if (a->launch->trace != b->launch->trace)
        return number_compare(a->launch->trace, b->launch->trace);
    return number_compare(a->launch->replay, b->launch->replay);
}

static int compare_lanes(gconstpointer first, gconstpointer second, gpointer unused) {
    const OpEvent *a = first, *b = second;
    int order = compare_passes(a, b);
    return order ? order : number_compare(a->device, b->device);
}

/* A tree from the first call of each pass and device to all of its calls, in the file's order. */
static GTree *calls_by_lane(const GPtrArray *calls) {
    GTree *lanes = g_tree_new_full(compare_lanes, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < calls->len; i++) {
        GPtrArray *lane = g_tree_lookup(lanes, calls->pdata[i]);
        if (!lane) {
            lane = g_ptr_array_new();
            g_tree_insert(lanes, calls->pdata[i], lane);
        }
        g_ptr_array_add(lane, calls->pdata[i]);
    }
    return lanes;
}

static int compare_lines(gconstpointer a, gconstpointer b) {
    return number_compare(((const Op *)a)->line, ((const Op *)b)->line);
}

static void merge_devices(Profile *profile, const GPtrArray *calls) {
    g_autoptr(GPtrArray) signposts = events_of_kind(profile, EVENT_SIGNPOST);
    g_autoptr(GArray) lanes = array_new(Lane);
    g_autoptr(GTree) by_lane = calls_by_lane(calls);
    for (GTreeNode *node = g_tree_node_first(by_lane), *next; node; node = next) {
        const GPtrArray *lane = g_tree_node_value(node);
        array_push(lanes, &(Lane){(const OpEvent *const *)lane->pdata, lane->len});
        next = g_tree_node_next(node);
        if (!next || compare_passes(g_tree_node_key(node), g_tree_node_key(next)) != 0) {
            merge_pass(profile, lanes, signposts);
            g_array_set_size(lanes, 0);
        }
    }
    array_sort(profile->ops, compare_lines);
    for (guint i = 0, op = 0; i < signposts->len; i++) {
        const OpEvent *signpost = signposts->pdata[i];
        while (op < profile->ops->len && g_array_index(profile->ops, Op, op).line < signpost->line)
            op++;
        array_push(profile->markers, &(Marker){signpost, op, op});
    }
}

/* By device, then by start; of two that start together, the longer encloses the other. */
static int compare_starts(gconstpointer first, gconstpointer second) {
    const OpEvent *a = *(const OpEvent *const *)first, *b = *(const OpEvent *const *)second;
    if (a->device != b->device)
        return number_compare(a->device, b->device);
    if (!has_value(a->start) || !has_value(b->start))
        return has_value(b->start) - has_value(a->start);
    return a->start != b->start ? number_compare(a->start, b->start)
                                : number_compare(b->end, a->end);
}

/* How many of the sorted calls start before `time` on `device`, or on a lower device. */
static guint calls_before(const GPtrArray *calls, int device, double time) {
    guint low = 0, high = calls->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        const OpEvent *call = calls->pdata[middle];
        if (call->device < device || (call->device == device && call->start < time))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void order_by_start(Profile *profile, GPtrArray *calls) {
    g_autoptr(GPtrArray) annotations = events_of_kind(profile, EVENT_ANNOTATION);
    sort_unless_sorted(calls, compare_starts);
    g_ptr_array_sort(annotations, compare_starts);
    for (guint i = 0; i < calls->len; i++) {
        Op op = op_of(calls->pdata[i]);
        array_push(profile->ops, &op);
    }
    for (guint i = 0; i < annotations->len; i++) {
        const OpEvent *span = annotations->pdata[i];
        array_push(profile->markers, &(Marker){span, calls_before(calls, span->device, span->start),
                                               calls_before(calls, span->device, span->end)});
    }
}

void profile_merge(Profile *profile) {
    g_autoptr(GPtrArray) calls = events_of_kind(profile, EVENT_DEVICE_OP);
    profile->next_device = g_new0(const OpEvent *, profile->event_count);
    if (profile->capture->in_lockstep)
        merge_devices(profile, calls);
    else
        order_by_start(profile, calls);
    profile->end = profile->ops->len;
}
