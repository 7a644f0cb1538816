/* The PyTorch profiler's Chrome trace. Most of it is about the host, and is only scanned. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/ops/events.h"
#include "readers/ops/pytorch_host.h"
#include "readers/reader.h"

#include <string.h>

#define STEP_PREFIX "ProfilerStep#"

typedef struct {
    Source *source;
    const OpCapture *capture;
    Table *events;
    TimeOrigin origin;
    HostOps *host;
    GHashTable *launches;
    GHashTable *annotations; /* "device id name" to the index of its event */
} Trace;

static bool probe(Source *source) {
    return json_probe(source, "traceEvents") &&
           (json_probe(source, "schemaVersion") || json_probe(source, "deviceProperties") ||
            source_head_has(source, "\"cpu_op\"") || source_head_has(source, "\"kernel\"") ||
            source_head_has(source, "\"gpu_"));
}

/* Early versions capitalise their categories. */
static bool is_device_category(const char *category) {
    return text_is_one_of(category, "kernel|gpu_memcpy|gpu_memset|Kernel|Memcpy|Memset");
}

/* Whether any "cat" in the event's text is followed by a category that may be the device's. An
 * event of the host is noted on the way. */
static bool may_be_wanted(const Trace *trace, const JsonItems *items) {
    size_t length;
    const char *start = json_items_text(items, &length), *text = start, *end = start + length;
    while ((text = memmem(text, end - text, "\"cat\"", strlen("\"cat\"")))) {
        text += strlen("\"cat\"");
        text += strspn(text, " \t\n:");
        if (text < end && *text == '"' && text[1] && strchr("kgKM", text[1]))
            return true;
        if (text < end && *text == '"')
            host_ops_add(trace->host, text + 1, start, length);
    }
    return false;
}

static bool read_event(Trace *trace, const Value *item, OpEvent *event) {
    const Value *args = value_get(item, "args");
    double device = value_get_number(args, "device"), stream = value_get_number(args, "stream");
    if (!has_value(device))
        device = value_get_number(item, "pid");
    event->name = value_get_text(item, "name");
    event->device = device >= 0 && device <= LARGEST_DEVICE_ID ? (guint16)device : 0;
    OpLaunch launch = plain_launch;
    launch.stream = stream_id(has_value(stream) ? stream : value_get_number(item, "tid"));
    launch.bytes = value_get_number(args, "bytes");
    event->launch = launches_keep(trace->launches, &launch);
    return event_read_chrome_times(event, item, &trace->origin) && event->name;
}

/* An annotation is written once for each stream that it covers; those make one span. */
static void add_annotation(Trace *trace, const Value *item, OpEvent *event) {
    double id = value_get_number(value_get(item, "args"), "External id");
    g_autofree char *key = g_strdup_printf("%d %.0f %s", event->device, id, event->name);
    gpointer index;
    if (has_value(id) && g_hash_table_lookup_extended(trace->annotations, key, NULL, &index)) {
        OpEvent *first = table_row(trace->events, GPOINTER_TO_SIZE(index));
        first->start = MIN(first->start, event->start);
        first->end = MAX(first->end, event->end);
        return;
    }
    g_hash_table_insert(trace->annotations, g_steal_pointer(&key),
                        GSIZE_TO_POINTER(table_length(trace->events)));
    if (g_str_has_prefix(event->name, STEP_PREFIX)) /* the steps are repeats of one region */
        event->name = intern_n(STEP_PREFIX, strlen(STEP_PREFIX) - 1);
    table_append_copy(trace->events, event);
}

static void add_item(Trace *trace, const Value *item, long line) {
    const char *category = value_get_text(item, "cat"), *phase = value_get_text(item, "ph");
    bool is_annotation = text_equal(category, "gpu_user_annotation");
    if (!category || !(is_annotation || is_device_category(category)) ||
        (phase && text_is_one_of(phase, "s|t|f|M|i|I|C"))) /* arrows, names and counters */
        return;
    OpEvent event =
        event_at(trace->capture, is_annotation ? EVENT_ANNOTATION : EVENT_DEVICE_OP, NULL, line);
    if (!read_event(trace, item, &event)) {
        source_skip_row(trace->source, line, "bad-row",
                        "this %s event lacks its name, its start or a possible duration", category);
        return;
    }
    /* A small copy can take under a microsecond and round to 0, but no kernel does. */
    if (event.duration_ns == 0 && text_is_one_of(category, "kernel|Kernel"))
        event_clear_times(&event);
    if (!is_annotation) {
        host_ops_add_kernel(trace->host, table_length(trace->events),
                            value_get_number(value_get(item, "args"), "correlation"));
        table_append_copy(trace->events, &event);
    } else if (has_value(event.start)) {
        add_annotation(trace, item, &event);
    }
}

static void read_trace(Source *source, Dataset *records) {
    g_autoptr(JsonItems) items = json_items_open(source, "traceEvents");
    g_autoptr(GHashTable) annotations =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) launches = launches_new();
    g_autoptr(HostOps) host = host_ops_new();
    Trace trace = {.source = source,
                   .host = host,
                   .capture = capture_new(source, "PyTorch"),
                   .events = dataset_table(records, &op_events_schema),
                   .launches = launches,
                   .annotations = annotations};
    while (json_items_next(items))
        if (may_be_wanted(&trace, items))
            add_item(&trace, json_items_value(items), json_items_place(items).line);
    host_ops_finish(host, trace.events, launches);
    if (!table_length(trace.events) && !source->failed && !source->partial)
        source_skip_file(source, "a trace with no GPU events",
                         "profile with ProfilerActivity.CUDA among the activities");
}

const Reader pytorch_reader = {
    .name = "pytorch-trace",
    .description = "The PyTorch profiler's Chrome trace",
    .command = "export_chrome_trace(FILE) of torch.profiler.profile",
    .probe = probe,
    .read = read_trace,
};
