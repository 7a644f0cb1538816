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
                     .line = (guint32)MIN(line, G_MAXINT32),
                     .trace = NOT_REPLAYED,
                     .replay = NOT_REPLAYED,
                     .kind = (guint8)kind};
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
