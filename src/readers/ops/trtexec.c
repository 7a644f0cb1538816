/* TensorRT's `trtexec --exportProfile`: the number of inferences, then each layer in order. */
#include "base/intern.h"
#include "base/number.h"
#include "input/json.h"
#include "readers/ops/events.h"
#include "readers/reader.h"

#include <string.h>

static bool probe(Source *source) {
    return source_first_char(source) == '[' && json_probe(source, "timeMs") &&
           json_probe(source, "averageMs") && json_probe(source, "name");
}

static void add_layer(Source *source, OpEvent layer, Dataset *records) {
    if (layer.name && *layer.name && layer.duration_ns >= 0 &&
        layer.duration_ns <= LONGEST_DURATION_NS)
        dataset_append_copy(records, &op_events_schema, &layer);
    else
        source_skip_row(source, layer.line, "bad-row",
                        "this layer lacks its name or a possible averageMs");
}

/* trtexec writes a layer a line, and does not escape the quotes and backslashes in a name. */
static void read_lines(Source *source, const OpCapture *capture, Dataset *records) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^, \\{ \"name\" : \"(.*)\", \"timeMs\" : [^,]*, \"averageMs\" : ([^,]*),.*\\}",
                    0, 0, NULL);
    bool is_closed = false;
    for (char *line; (line = source_next_line(source));) {
        is_closed |= *line == ']';
        if (*line != ',')
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        OpEvent layer = event_at(capture, EVENT_DEVICE_OP, NULL, source->line);
        if (g_regex_match(pattern, line, 0, &match)) {
            g_autofree char *average_ms = g_match_info_fetch(match, 2);
            layer.name = intern_take(g_match_info_fetch(match, 1));
            layer.duration_ns = 1e6 * number_parse(average_ms);
        }
        add_layer(source, layer, records);
    }
    if (!is_closed && !source->failed)
        source_error(source, source->line, "json-cut-short", "the JSON is cut short")->hint =
            CUT_SHORT_HINT;
}

/* The same after another program has rewritten it. */
static void read_json(Source *source, const OpCapture *capture, Dataset *records) {
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items)) {
        const Value *item = json_items_value(items);
        OpEvent layer = event_at(capture, EVENT_DEVICE_OP, value_get_text(item, "name"),
                                 json_items_place(items).line);
        layer.duration_ns = 1e6 * value_get_number(item, "averageMs");
        if (layer.name || !value_get(item, "count"))
            add_layer(source, layer, records);
    }
}

static void read_profile(Source *source, Dataset *records) {
    const OpCapture *capture = capture_new(source, "trtexec");
    if (source_head_has(source, "\n, { \"name\" : \""))
        read_lines(source, capture, records);
    else
        read_json(source, capture, records);
}

const Reader trtexec_reader = {
    .name = "trtexec",
    .description = "TensorRT's layer times",
    .command = "trtexec --loadEngine=ENGINE --exportProfile=FILE",
    .probe = probe,
    .read = read_profile,
};
