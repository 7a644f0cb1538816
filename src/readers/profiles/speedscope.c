/* speedscope's JSON: sampled or evented profiles, often one a thread, over shared frames. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/profiles/profile.h"

typedef struct {
    StackProfile *profile;
    GArray *frames; /* CodeLine */
    size_t index;   /* of the profile that is being read */
    ProfileEvent *event;
    double scale; /* from its unit to the event's */
} Reading;

static bool probe(Source *source) {
    if (source_first_char(source) != '{')
        return false;
    if (json_probe(source, "$schema"))
        return source_head_has(source, "speedscope.app");
    return (json_probe(source, "shared") && json_probe(source, "frames")) ||
           (json_probe(source, "profiles") && json_probe(source, "startValue"));
}

static void fail(const Reading *reading, const char *list, size_t item, const char *problem) {
    source_error(reading->profile->source, 0, "bad-profile", "profiles[%zu].%s[%zu] %s",
                 reading->index, list, item, problem);
}

static const CodeLine *frame_at(const Reading *reading, const Value *index) {
    double number = value_number(index);
    if (number >= 0 && number < reading->frames->len && number == floor(number))
        return &g_array_index(reading->frames, CodeLine, (size_t)number);
    return NULL;
}

static void read_samples(const Reading *reading, const Value *samples, const Value *weights) {
    ProfileEvent *event = reading->event;
    for (size_t i = 0; i < value_length(samples); i++) {
        const Value *stack = value_at(samples, i);
        double cost = value_number(value_at(weights, i)) * reading->scale;
        if (!(cost >= 0) || !value_is_list(stack)) {
            fail(reading, "samples", i, "is not a stack with a weight of 0 or more");
            return;
        }
        CostNode *node = event->tree->root;
        const CodeLine *frame = NULL;
        for (size_t depth = 0; depth < value_length(stack); depth++) {
            frame = frame_at(reading, value_at(stack, depth));
            if (!frame) {
                fail(reading, "samples", i, "names a frame that shared.frames lacks");
                return;
            }
            node = profile_call(reading->profile, event, node, frame->function);
        }
        node->self += cost;
        event->record.samples += text_equal(event->record.unit, "samples") ? ceil(cost) : 1;
        if (frame)
            profile_add_line(event, *frame, cost);
    }
}

typedef struct {
    const CodeLine *frame;
    CostNode *node;
} OpenFrame;

/* The time between two events belongs to the frame that is on top. */
static void read_events(const Reading *reading, const Value *events) {
    g_autoptr(GArray) open = array_new(OpenFrame);
    double before = -INFINITY;
    for (size_t i = 0; i < value_length(events); i++) {
        const Value *item = value_at(events, i);
        const CodeLine *frame = frame_at(reading, value_get(item, "frame"));
        const char *type = value_get_text(item, "type");
        double at = value_get_number(item, "at");
        if (!frame || !(at >= before)) {
            fail(reading, "events", i,
                 frame ? "has no time, or is earlier than the event before it"
                       : "names a frame that shared.frames lacks");
            return;
        }
        OpenFrame top = {NULL, reading->event->tree->root};
        if (open->len) {
            top = g_array_index(open, OpenFrame, open->len - 1);
            top.node->self += (at - before) * reading->scale;
        }
        before = at;
        if (text_equal(type, "O")) {
            CostNode *node =
                profile_call(reading->profile, reading->event, top.node, frame->function);
            array_push(open, &(OpenFrame){frame, node});
        } else if (text_equal(type, "C") && top.frame == frame) {
            g_array_set_size(open, open->len - 1);
        } else {
            fail(reading, "events", i, "neither opens a frame nor closes the one on top");
            return;
        }
    }
    if (open->len)
        fail(reading, "events", value_length(events) - 1, "is the last, but leaves frames open");
}

static void read_profile(Reading *reading, const Value *profile) {
    const char *type = value_get_text(profile, "type"), *unit = value_get_text(profile, "unit");
    bool is_sampled = text_equal(type, "sampled");
    const Value *items = value_get(profile, is_sampled ? "samples" : "events");
    bool is_time = unit && has_value(unit_seconds(unit));
    const char *problem = NULL;
    if (!value_is_list(items))
        problem = "is neither 'sampled' with samples nor 'evented' with events";
    else if (unit && !is_time && !text_is_one_of(unit, "bytes|none"))
        problem = "has a unit that is neither a time, 'bytes' nor 'none'";
    if (problem) {
        source_error(reading->profile->source, 0, "bad-profile", "profiles[%zu] %s", reading->index,
                     problem);
        return;
    }
    reading->scale = 1;
    if (is_time) {
        reading->scale = unit_ratio(unit, "ns");
        reading->event = profile_event(reading->profile, "time", "ns");
    } else if (text_equal(unit, "bytes")) {
        reading->event = profile_event(reading->profile, "memory", "B");
    } else if (is_sampled) {
        reading->event = profile_event(reading->profile, "samples", "samples");
    } else {
        reading->event = profile_event(reading->profile, "cost", NULL);
    }
    if (is_sampled)
        read_samples(reading, items, value_get(profile, "weights"));
    else
        read_events(reading, items);
}

static void read_file(Source *source, Dataset *records) {
    g_autoptr(Value) document = json_read_document(source);
    g_autoptr(StackProfile) profile = profile_new(source, "speedscope");
    g_autoptr(GArray) frames = array_new(CodeLine);
    const Value *shared = value_get(document, "shared.frames");
    for (size_t i = 0; i < value_length(shared); i++) {
        const Value *frame = value_at(shared, i);
        CodeLine parsed =
            frame_in_file(value_get_text(frame, "name"), value_get_text(frame, "file"),
                          value_get_number(frame, "line"));
        array_push(frames, &parsed);
    }
    const Value *profiles = value_get(document, "profiles");
    Reading reading = {profile, frames};
    for (; reading.index < value_length(profiles) && !source->failed; reading.index++)
        read_profile(&reading, value_at(profiles, reading.index));
    profile_finish(profile, records);
}

const Reader speedscope_reader = {
    .name = "speedscope",
    .description = "speedscope's JSON, sampled or evented",
    .command = "py-spy record -f speedscope -o app.speedscope.json -- python app.py",
    .probe = probe,
    .read = read_file,
};
