#include "readers/ops/events.h"

#include "base/intern.h"
#include "base/number.h"

enum { MOST_DIGITS = 19 }; /* that always fit 64 bits */

OpCapture *capture_new(const Source *source, const char *profiler) {
    OpCapture *capture = intern_alloc(sizeof *capture);
    *capture = (OpCapture){source->path, profiler, .ticks_per_ns = 1};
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
                     .bytes = NAN,
                     .stream = NO_STREAM,
                     .line = (guint32)MIN(line, G_MAXINT32),
                     .trace = NOT_REPLAYED,
                     .replay = NOT_REPLAYED,
                     .kind = (guint8)kind};
}

gint32 stream_id(double number) {
    return number >= 0 && number <= G_MAXINT32 ? (gint32)number : NO_STREAM;
}

bool event_read_chrome_times(OpEvent *event, const Value *item, Origin *origin) {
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

double origin_subtract(Origin *origin, const char *text, double value) {
    if (!has_value(value))
        return NAN;
    guint64 whole = 0;
    const char *rest = text;
    for (; g_ascii_isdigit(*rest) && rest - text < MOST_DIGITS; rest++)
        whole = whole * 10 + (guint64)(*rest - '0');
    double fraction = !*rest ? 0 : *rest == '.' ? number_parse(rest) : NAN;
    bool is_plain = fabs((double)whole + fraction - value) <= 1e-15 * value;
    if (!origin->is_set)
        *origin = (Origin){true, is_plain ? whole : 0};
    if (!is_plain)
        return value - (double)origin->first;
    return fraction + (whole >= origin->first ? (double)(whole - origin->first)
                                              : -(double)(origin->first - whole));
}
