#include "readers/ops/events.h"

#include "base/intern.h"
#include "base/number.h"

enum { MOST_DIGITS = 19 }; /* that always fit 64 bits */

OpCapture *capture_new(const Source *source, const char *profiler) {
    OpCapture *capture = intern_alloc(sizeof *capture);
    *capture = (OpCapture){.source = source->path, .profiler = profiler, .ticks_per_ns = 1};
    return capture;
}

OpEvent event_at(const OpCapture *capture, OpEventKind kind, const char *name, long line) {
    return (OpEvent){.capture = capture,
                     .name = name,
                     .start = NAN,
                     .end = NAN,
                     .duration_ns = NAN,
                     .kernel_ns = NAN,
                     .gap_ns = NAN,
                     .launch = &plain_launch,
                     .line = (guint32)MIN(line, G_MAXINT32),
                     .kind = (guint8)kind};
}

static guint hash_launch(gconstpointer key) {
    const OpLaunch *launch = key;
    double size =
        launch->matmul.m + 3 * launch->matmul.k + 7 * launch->matmul.n + fmax(launch->bytes, 0);
    guint hash = g_direct_hash(launch->instance) ^ g_direct_hash(launch->framework_op) ^
                 31 * g_direct_hash(launch->shapes) ^ (guint)fmod(size, G_MAXINT32);
    const int ids[] = {launch->stream, launch->trace, launch->replay, launch->cores};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        hash = hash * 8191 + (guint)ids[i];
    return hash;
}

static bool same_number(double a, double b) {
    return a == b || (!has_value(a) && !has_value(b));
}

static bool same_work(const MatmulWork *a, const MatmulWork *b) {
    return a->batch == b->batch && a->m == b->m && a->k == b->k && a->n == b->n &&
           same_number(a->dram_bytes, b->dram_bytes) && a->fidelity == b->fidelity &&
           a->dram_sharded == b->dram_sharded;
}

static gboolean same_launch(gconstpointer first, gconstpointer second) {
    const OpLaunch *a = first, *b = second;
    return a->instance == b->instance && a->framework_op == b->framework_op &&
           a->shapes == b->shapes && same_work(&a->matmul, &b->matmul) &&
           same_number(a->bytes, b->bytes) && a->stream == b->stream && a->trace == b->trace &&
           a->replay == b->replay && a->cores == b->cores && a->compiled == b->compiled;
}

GHashTable *launches_new(void) {
    return g_hash_table_new(hash_launch, same_launch);
}

const OpLaunch *launches_keep(GHashTable *launches, const OpLaunch *launch) {
    OpLaunch *kept = g_hash_table_lookup(launches, launch);
    if (!kept) {
        kept = intern_alloc(sizeof *kept);
        *kept = *launch;
        g_hash_table_add(launches, kept);
    }
    return kept;
}

int stream_id(double number) {
    return number >= 0 && number <= G_MAXINT32 ? (int)number : NO_STREAM;
}

bool event_read_chrome_times(OpEvent *event, const Value *item, TimeOrigin *origin) {
    Value *start = value_get(item, "ts");
    event->duration_ns = 1e3 * value_get_number(item, "dur");
    if (value_number(start) == 0 && event->duration_ns == 0) {
        event_clear_times(event);
        return true;
    }
    event->start =
        1e3 * origin_subtract(origin, json_object_get_string(start), value_number(start));
    event->end = event->start + event->duration_ns;
    return has_value(event->start) && event->duration_ns >= 0 &&
           event->duration_ns <= LONGEST_DURATION_NS;
}

void event_clear_times(OpEvent *event) {
    event->start = event->end = event->duration_ns = NAN;
}

double origin_subtract(TimeOrigin *origin, const char *text, double value) {
    if (!has_value(value))
        return NAN;
    guint64 whole = 0;
    const char *rest = text;
    for (; g_ascii_isdigit(*rest) && rest - text < MOST_DIGITS; rest++)
        whole = whole * 10 + (guint64)(*rest - '0');
    double fraction = 0;
    if (*rest)
        fraction = *rest == '.' ? number_parse(rest) : NAN;
    bool is_plain = fabs((double)whole + fraction - value) <= 1e-15 * value;
    if (!origin->is_set)
        *origin = (TimeOrigin){.is_set = true, .first = is_plain ? whole : 0};
    if (!is_plain)
        return value - (double)origin->first;
    if (whole < origin->first)
        return fraction - (double)(origin->first - whole);
    return fraction + (double)(whole - origin->first);
}
