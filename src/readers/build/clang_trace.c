/* clang's -ftime-trace: one file of nested events for each translation unit. */
#include "base/array.h"
#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/build/clang_names.h"
#include "readers/reader.h"
#include "records/build.h"
#include "stats/summary.h"

#include <string.h>

#define MOST_MICROSECONDS 1e15

/* The parsing of one header, or one instantiation of a template. */
typedef struct {
    const char *name;
    double start_us, end_us;
    const char *kind;
} Event;

typedef struct {
    Source *source;
    GArray *compiles, *frontends, *backends; /* Interval */
    GArray *events;                          /* Event */
    GArray *open_headers;                    /* Event, whose end is still to come */
} Trace;

static const char *const wanted_names[] = {
    "\"Source\"",  "\"InstantiateFunction\"", "\"InstantiateClass\"", "\"Frontend\"",
    "\"Backend\"", "\"ExecuteCompiler\"",
};

/* Events are written as they end, so the head of a long trace has only the innermost. */
static bool probe(Source *source) {
    if (!json_probe(source, "traceEvents"))
        return false;
    return source_head_has(source, "\"ExecuteCompiler\"") ||
           (json_probe(source, "detail") &&
            (source_head_has(source, "\"Source\"") || source_head_has(source, "\"ParseClass\"") ||
             source_head_has(source, "\"InstantiateFunction\"") ||
             source_head_has(source, "\"InstantiateClass\"")));
}

/* Spares most of the back end's events from being parsed. */
static bool may_be_wanted(const JsonItems *items) {
    size_t length;
    const char *text = json_items_text(items, &length);
    for (size_t i = 0; i < G_N_ELEMENTS(wanted_names); i++)
        if (memmem(text, length, wanted_names[i], strlen(wanted_names[i])))
            return true;
    return false;
}

/* Not interned, as the names of instantiations are long and many. */
static const char *detail_of(const Value *event) {
    const char *detail = json_object_get_string(value_get(event, "args.detail"));
    return detail && *detail ? detail : "(unnamed)";
}

static void close_header(const Trace *trace, double end_us) {
    if (!trace->open_headers->len)
        return;
    Event *header = array_push(trace->events, ARRAY_END(Event, trace->open_headers) - 1);
    header->end_us = fmax(end_us, header->start_us);
    g_array_set_size(trace->open_headers, trace->open_headers->len - 1);
}

static void read_event(Trace *trace, const Value *event, Place place) {
    const char *name = value_get_text(event, "name"), *phase = value_get_text(event, "ph");
    double start_us = value_get_number(event, "ts");
    double duration_us = text_equal(phase, "X") ? value_get_number(event, "dur") : 0;
    if (!name ||
        !(start_us >= 0 && duration_us >= 0 && start_us + duration_us < MOST_MICROSECONDS)) {
        source_skip_row(trace->source, place.line, "bad-row",
                        "an event lacks its name or its times");
        return;
    }
    Event span = {.start_us = start_us, .end_us = start_us + duration_us};
    Interval interval = {span.start_us, span.end_us};
    if (text_equal(name, "ExecuteCompiler")) {
        array_push(trace->compiles, &interval);
    } else if (text_equal(name, "Frontend")) {
        array_push(trace->frontends, &interval);
    } else if (text_equal(name, "Backend")) {
        array_push(trace->backends, &interval);
    } else if (text_equal(name, "Source") && text_equal(phase, "e")) {
        close_header(trace, start_us);
    } else if (text_equal(name, "Source")) {
        span.name = clang_header_name(detail_of(event));
        span.kind = intern(DETAIL_HEADER);
        array_push(text_equal(phase, "b") ? trace->open_headers : trace->events, &span);
    } else if (g_str_has_prefix(name, "Instantiate")) {
        span.name = clang_template_name(detail_of(event));
        span.kind = intern(DETAIL_TEMPLATE);
        array_push(trace->events, &span);
    }
}

/* An event comes before those within it. */
static int compare_events(gconstpointer first, gconstpointer second) {
    const Event *a = first, *b = second;
    if (a->start_us != b->start_us)
        return number_compare(a->start_us, b->start_us);
    return number_compare(b->end_us, a->end_us);
}

/* The sums for one name, and where its latest outermost event ends. */
typedef struct {
    CompileDetail detail;
    double counted_until_us;
} Total;

static Total *total_of(Keyed *totals, const Event *event) {
    return KEYED_GET(totals, event->name, Total,
                     .detail = {.name = event->name, .kind = event->kind});
}

/* The innermost of the `open` events that is around this one, which then joins them. It is empty if
 * there is none. */
static Event enter(GArray *open, const Event *event) {
    while (open->len && ARRAY_END(Event, open)[-1].end_us <= event->start_us)
        g_array_set_size(open, open->len - 1);
    Event around = open->len ? ARRAY_END(Event, open)[-1] : (Event){0};
    array_push(open, event);
    return around;
}

/* Adds up the events by name. One within another of the same name, as in a recursive template,
 * adds nothing to the inclusive time. */
static void add_details(const Trace *trace, Dataset *records) {
    g_autoptr(Keyed) totals = keyed_new(g_free);
    g_autoptr(GArray) open = array_new(Event);
    g_autoptr(GArray) headers = array_new(Event);
    g_autoptr(GArray) templates = array_new(Event);
    g_array_sort(trace->events, compare_events);
    ARRAY_FOREACH (const Event, event, trace->events) {
        double seconds = (event->end_us - event->start_us) / 1e6;
        Event parent = enter(open, event);
        Event alike = enter(text_equal(event->kind, DETAIL_HEADER) ? headers : templates, event);
        if (parent.name)
            total_of(totals, &parent)->detail.own_s -= seconds;
        if (alike.name)
            total_of(totals, &alike)->detail.self_s -= seconds;
        Total *total = total_of(totals, event);
        if (total->detail.count++ == 0)
            total->detail.parent = parent.name;
        total->detail.self_s += seconds;
        total->detail.own_s += seconds;
        if (event->start_us >= total->counted_until_us) {
            total->detail.duration_s += seconds;
            total->counted_until_us = event->end_us;
        }
    }
    POINTERS_FOREACH (const Total, total, totals->items) {
        CompileDetail *detail =
            dataset_append_copy(records, &compile_details_schema, &total->detail);
        detail->source = trace->source->path;
        detail->self_s = fmax(detail->self_s, 0); /* times are rounded to microseconds */
        detail->own_s = fmax(detail->own_s, 0);
    }
}

/* Building a module nests one compile in another, so overlaps count once. */
static double covered_seconds(const GArray *intervals) {
    return intervals->len
               ? stats_union_length((Interval *)(void *)intervals->data, intervals->len) / 1e6
               : 0;
}

static void read_trace(Source *source, Dataset *records) {
    g_autoptr(GArray) events = array_new(Event);
    g_autoptr(GArray) open_headers = array_new(Event);
    g_autoptr(GArray) compiles = array_new(Interval);
    g_autoptr(GArray) frontends = array_new(Interval);
    g_autoptr(GArray) backends = array_new(Interval);
    Trace trace = {.source = source,
                   .compiles = compiles,
                   .frontends = frontends,
                   .backends = backends,
                   .events = events,
                   .open_headers = open_headers};
    g_autoptr(JsonItems) items = json_items_open(source, "traceEvents");
    while (json_items_next(items)) {
        const Value *event = may_be_wanted(items) ? json_items_value(items) : NULL;
        if (event)
            read_event(&trace, event, json_items_place(items));
    }
    if (!source->failed && !compiles->len)
        source_error(source, 0, "no-rows", "the trace has no ExecuteCompiler event")->hint =
            "lower clang's -ftime-trace-granularity";
    if (source->failed)
        return;
    double start_s = value_get_number(json_items_members(items), "beginningOfTime") / 1e6;
    Compile compile = {
        .source = source->path,
        .duration_s = covered_seconds(compiles),
        .frontend_s = covered_seconds(frontends),
        .backend_s = covered_seconds(backends),
        .start_s = start_s > 0 && start_s < 1e11 ? start_s : NAN,
    };
    dataset_append_copy(records, &compiles_schema, &compile);
    add_details(&trace, records);
}

const Reader clang_trace_reader = {
    .name = "clang-time-trace",
    .description = "clang's time trace, a JSON file for each object",
    .command = "clang++ -ftime-trace -c SOURCE",
    .probe = probe,
    .read = read_trace,
};
