/* ONNX Runtime's profile: an array of Chrome trace events. A node's event is timed on the host. A
 * build with GPU profiling adds the kernels, which are then the ops. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/ops/events.h"
#include "readers/reader.h"

#include <string.h>

#define NODE_SUFFIX "_kernel_time"

typedef struct {
    Source *source;
    OpCapture *capture;
    TimeOrigin origin;
    GHashTable *launches;
    Table *nodes, *kernels, *runs; /* OpEvent */
    const char *gpu_provider;      /* one whose nodes only launch their work; or NULL */
} Session;

static bool probe(Source *source) {
    return source_first_char(source) == '[' && json_probe(source, "cat") &&
           (source_head_has(source, "\"model_loading_") ||
            source_head_has(source, "\"session_initialization\"") ||
            (source_head_has(source, NODE_SUFFIX "\"") && json_probe(source, "op_name")));
}

static void describe_node(Session *session, const Value *item, OpEvent *node, OpLaunch *launch) {
    const Value *args = value_get(item, "args");
    const char *type = value_get_text(args, "op_name"),
               *provider = value_get_text(args, "provider");
    launch->instance = intern_n(node->name, strlen(node->name) - strlen(NODE_SUFFIX));
    node->name = type ? type : launch->instance;
    launch->stream = stream_id(value_get_number(item, "tid"));
    static const char *const on_gpu[] = {"CUDA*", "ROCM*", "Tensorrt*", "MIGraphX*", "Dml*", NULL};
    if (provider && text_glob_any(on_gpu, provider))
        session->gpu_provider = provider;
}

static void add_item(Session *session, const Value *item, long line) {
    const char *category = value_get_text(item, "cat"), *name = value_get_text(item, "name");
    OpEvent event = event_at(session->capture, EVENT_DEVICE_OP, name, line);
    OpLaunch launch = plain_launch;
    Table *table;
    if (name && g_str_has_suffix(name, NODE_SUFFIX)) {
        describe_node(session, item, &event, &launch);
        table = session->nodes;
    } else if (name && text_equal(category, "Kernel")) {
        launch.instance = value_get_text(value_get(item, "args"), "op_name");
        launch.stream = stream_id(value_get_number(value_get(item, "args"), "stream"));
        table = session->kernels;
    } else if (text_equal(name, "model_run")) {
        event.kind = EVENT_ANNOTATION;
        table = session->runs;
    } else {
        return;
    }
    event.launch = launches_keep(session->launches, &launch);
    if (event_read_chrome_times(&event, item, &session->origin))
        table_append_copy(table, &event);
    else
        source_skip_row(session->source, line, "bad-row",
                        "this event lacks its start or a possible duration");
}

static int compare_ends(gconstpointer a, gconstpointer b) {
    return number_compare(((const OpEvent *)a)->end, ((const OpEvent *)b)->end);
}

/* If, Loop and Scan enclose the nodes of their subgraphs, which must not count twice. */
static void drop_enclosing_nodes(Table *nodes) {
    g_array_sort(nodes->rows, compare_ends);
    guint kept = 0;
    for (guint i = 0; i < table_length(nodes); i++) {
        const OpEvent *node = table_row(nodes, i),
                      *before = kept ? table_row(nodes, kept - 1) : NULL;
        if (!(before &&
              text_is_one_of(node->name, "If|Loop|Scan|BeamSearch|GreedySearch|Sampling") &&
              before->start >= node->start && before->end > node->start))
            *(OpEvent *)table_row(nodes, kept++) = *node;
    }
    g_array_set_size(nodes->rows, kept);
}

static void read_profile(Source *source, Dataset *records) {
    g_autoptr(Table) nodes = table_new(&op_events_schema);
    g_autoptr(Table) kernels = table_new(&op_events_schema);
    g_autoptr(Table) runs = table_new(&op_events_schema);
    g_autoptr(GHashTable) launches = launches_new();
    Session session = {.source = source,
                       .capture = capture_new(source, "ONNX Runtime"),
                       .launches = launches,
                       .nodes = nodes,
                       .kernels = kernels,
                       .runs = runs};
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items))
        add_item(&session, json_items_value(items), json_items_place(items).line);
    drop_enclosing_nodes(nodes);
    session.capture->warms_up = true;
    session.capture->on_host = !table_length(kernels);
    const Table *ops = session.capture->on_host ? nodes : kernels;
    if (!table_length(ops))
        return;
    if (session.capture->on_host && session.gpu_provider)
        diag_warn(source->diagnostics, "op-host-times", (Place){source->path, 0},
                  "the nodes of %s are timed on the host, which only launches their work",
                  text_shorten(session.gpu_provider, 40))
            ->hint =
            "for device times, build ONNX Runtime with --enable_cuda_profiling, or use nsys";
    dataset_append_table(records, ops);
    dataset_append_table(records, runs);
}

const Reader onnxruntime_reader = {
    .name = "onnxruntime",
    .description = "ONNX Runtime's profile",
    .command = "a session with SessionOptions.enable_profiling set",
    .probe = probe,
    .read = read_profile,
};
