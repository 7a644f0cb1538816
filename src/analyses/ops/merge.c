/* Turns a file's rows into one sequence of ops, with the markers' places in it. */
#include "analyses/ops/profile.h"

#include "base/number.h"
#include "stats/align.h"

/* Consecutive ops of one device. */
typedef struct {
    const OpEvent *const *events;
    size_t count;
} DeviceCalls;

static GPtrArray *events_of_kind(const OpProfile *profile, OpEventKind kind) {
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
static void join(const OpProfile *profile, Op *op, const OpEvent *event) {
    profile->next_device[event - profile->events] = op->first;
    op->first = event;
    op->line = MIN(op->line, event->line);
    op->devices++;
}

static size_t *find_partners(const GArray *ops, DeviceCalls device) {
    g_autofree const void **names = g_new(const void *, ops->len + device.count);
    for (guint i = 0; i < ops->len; i++)
        names[i] = g_array_index(ops, Op, i).first->name;
    for (size_t i = 0; i < device.count; i++)
        names[ops->len + i] = device.events[i]->name;
    size_t *partners = g_new(size_t, device.count);
    stats_align(names, ops->len, names + ops->len, device.count, partners);
    return partners;
}

/* Replaces `ops` by a sequence that holds the device's calls too. */
static GArray *merge_device(const OpProfile *profile, GArray *ops, DeviceCalls device) {
    g_autofree size_t *partners = find_partners(ops, device);
    GArray *merged = g_array_sized_new(FALSE, FALSE, sizeof(Op), ops->len);
    size_t paired = 0; /* the device's next op that has a partner */
    for (size_t old = 0, added = 0; old < ops->len || added < device.count;) {
        Op op = old < ops->len ? g_array_index(ops, Op, old) : (Op){.line = G_MAXUINT32};
        while (paired < device.count && (paired < added || partners[paired] == UNMATCHED))
            paired++;
        bool is_paired = paired < device.count && partners[paired] == old;
        /* Between pairs, the ops that only one side has keep the file's order. */
        if (added < paired && (is_paired || device.events[added]->line < op.line)) {
            op = op_of(device.events[added++]);
        } else {
            if (is_paired)
                join(profile, &op, device.events[added++]);
            old++;
        }
        array_push(merged, &op);
    }
    g_array_unref(ops);
    return merged;
}

/* Merges the rows before `end_line`, and removes them from `devices`. */
static void merge_until(OpProfile *profile, GArray *devices, guint32 end_line) {
    g_autoptr(GArray) ops = array_new(Op);
    for (guint i = devices->len; i-- > 0;) {
        DeviceCalls *device = &g_array_index(devices, DeviceCalls, i), part = {device->events, 0};
        while (part.count < device->count && device->events[part.count]->line < end_line)
            part.count++;
        if (part.count)
            ops = merge_device(profile, ops, part);
        *device = (DeviceCalls){.events = device->events + part.count,
                                .count = device->count - part.count};
    }
    /* An op of a device whose rows come later in the file stays between its neighbours. */
    for (guint i = ops->len; i-- > 1;) {
        Op *op = &g_array_index(ops, Op, i);
        op[-1].line = MIN(op[-1].line, op->line);
    }
    g_array_append_vals(profile->ops, ops->data, ops->len);
}

/* For devices that agree: their nth ops are one. */
static void merge_by_position(OpProfile *profile, GArray *devices) {
    const DeviceCalls *highest = &g_array_index(devices, DeviceCalls, devices->len - 1);
    for (size_t i = 0; i < highest->count; i++) {
        Op op = op_of(highest->events[i]);
        for (guint device = devices->len - 1; device-- > 0;)
            join(profile, &op, g_array_index(devices, DeviceCalls, device).events[i]);
        array_push(profile->ops, &op);
    }
}

static bool devices_agree(const GArray *devices) {
    const DeviceCalls *first = &g_array_index(devices, DeviceCalls, 0);
    ARRAY_FOREACH (const DeviceCalls, device, devices) {
        if (device->count != first->count)
            return false;
        for (size_t i = 0; i < device->count; i++)
            if (device->events[i]->name != first->events[i]->name)
                return false;
    }
    return true;
}

static guint32 first_line_of(const GArray *devices) {
    guint32 line = G_MAXUINT32;
    ARRAY_FOREACH (const DeviceCalls, device, devices)
        line = device->count ? MIN(line, device->events[0]->line) : line;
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
static void merge_pass(OpProfile *profile, GArray *devices, const GPtrArray *signposts) {
    if (devices_agree(devices)) {
        merge_by_position(profile, devices);
        return;
    }
    for (guint32 line; (line = first_line_of(devices)) != G_MAXUINT32;)
        merge_until(profile, devices, next_signpost_line(signposts, line));
}

int compare_passes(const OpEvent *a, const OpEvent *b) {
    if (a->launch->trace != b->launch->trace)
        return number_compare(a->launch->trace, b->launch->trace);
    return number_compare(a->launch->replay, b->launch->replay);
}

static int compare_pass_and_device(gconstpointer first, gconstpointer second, gpointer unused) {
    const OpEvent *a = first, *b = second;
    int order = compare_passes(a, b);
    return order ? order : number_compare(a->device, b->device);
}

/* A tree from the first call of each pass and device to all of its calls, in the file's order. */
static GTree *calls_by_pass_and_device(const GPtrArray *calls) {
    GTree *devices =
        g_tree_new_full(compare_pass_and_device, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < calls->len; i++) {
        GPtrArray *device = g_tree_lookup(devices, calls->pdata[i]);
        if (!device) {
            device = g_ptr_array_new();
            g_tree_insert(devices, calls->pdata[i], device);
        }
        g_ptr_array_add(device, calls->pdata[i]);
    }
    return devices;
}

static int compare_lines(gconstpointer a, gconstpointer b) {
    return number_compare(((const Op *)a)->line, ((const Op *)b)->line);
}

static void merge_devices(OpProfile *profile, const GPtrArray *calls) {
    g_autoptr(GPtrArray) signposts = events_of_kind(profile, EVENT_SIGNPOST);
    g_autoptr(GArray) devices = array_new(DeviceCalls);
    g_autoptr(GTree) by_device = calls_by_pass_and_device(calls);
    for (GTreeNode *node = g_tree_node_first(by_device), *next; node; node = next) {
        const GPtrArray *device = g_tree_node_value(node);
        array_push(devices, &(DeviceCalls){.events = (const OpEvent *const *)device->pdata,
                                           .count = device->len});
        next = g_tree_node_next(node);
        if (!next || compare_passes(g_tree_node_key(node), g_tree_node_key(next)) != 0) {
            merge_pass(profile, devices, signposts);
            g_array_set_size(devices, 0);
        }
    }
    array_sort(profile->ops, compare_lines);
    for (guint i = 0, op = 0; i < signposts->len; i++) {
        const OpEvent *signpost = signposts->pdata[i];
        while (op < profile->ops->len && g_array_index(profile->ops, Op, op).line < signpost->line)
            op++;
        array_push(profile->markers, &(OpMarker){.event = signpost, .first = op, .end = op});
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

static void order_by_start(OpProfile *profile, GPtrArray *calls) {
    g_autoptr(GPtrArray) annotations = events_of_kind(profile, EVENT_ANNOTATION);
    sort_unless_sorted(calls, compare_starts);
    g_ptr_array_sort(annotations, compare_starts);
    for (guint i = 0; i < calls->len; i++) {
        Op op = op_of(calls->pdata[i]);
        array_push(profile->ops, &op);
    }
    for (guint i = 0; i < annotations->len; i++) {
        const OpEvent *span = annotations->pdata[i];
        array_push(profile->markers,
                   &(OpMarker){.event = span,
                               .first = calls_before(calls, span->device, span->start),
                               .end = calls_before(calls, span->device, span->end)});
    }
}

void profile_merge(OpProfile *profile) {
    g_autoptr(GPtrArray) calls = events_of_kind(profile, EVENT_DEVICE_OP);
    profile->next_device = g_new0(const OpEvent *, profile->event_count);
    if (profile->capture->in_lockstep)
        merge_devices(profile, calls);
    else
        order_by_start(profile, calls);
    profile->end = profile->ops->len;
}
