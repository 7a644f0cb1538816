#include "readers/ops/pytorch_host.h"

#include "base/intern.h"
#include "base/number.h"
#include "readers/ops/events.h"

#include <string.h>

enum { LONGEST_DIMENSIONS = 200 };

/* An op; or a runtime call, which has no name. */
typedef struct {
    double thread, start, end, correlation;
    const char *name, *dimensions;
} HostEvent;

typedef struct {
    double correlation;
    size_t index;
} Kernel;

struct HostOps {
    GArray *events;  /* HostEvent */
    GArray *kernels; /* Kernel */
};

HostOps *host_ops_new(void) {
    HostOps *host = g_new(HostOps, 1);
    *host = (HostOps){array_new(HostEvent), array_new(Kernel)};
    return host;
}

void host_ops_free(HostOps *host) {
    g_array_unref(host->events);
    g_array_unref(host->kernels);
    g_free(host);
}

/* Where the value of the quoted `key` starts; or NULL. */
static const char *value_after(const char *key, const char *text, const char *end) {
    const char *at = memmem(text, end - text, key, strlen(key));
    for (at = at ? at + strlen(key) : end; at < end && strchr(" \t\r\n:", *at);)
        at++;
    return at < end ? at : NULL;
}

/* Early versions quote a thread's number. */
static double number_after(const char *key, const char *text, const char *end) {
    const char *value = value_after(key, text, end);
    double number = value ? g_ascii_strtod(value + (*value == '"'), NULL) : NAN;
    return isfinite(number) ? number : NAN;
}

static const char *name_in(const char *text, const char *end) {
    const char *name = value_after("\"name\"", text, end);
    const char *quote = name && *name++ == '"' ? memchr(name, '"', end - name) : NULL;
    return quote && quote > name ? intern_n(name, quote - name) : NULL;
}

/* "64×3, 3×8" for [[64, 3], [3, 8], []]. */
static const char *dimensions_in(const char *text, const char *end) {
    char shapes[LONGEST_DIMENSIONS], *out = shapes;
    const char *at = value_after("\"Input Dims\"", text, end), *between = "";
    for (int depth = 0; at && at < end && out + 4 < shapes + sizeof shapes; at++) {
        depth += (*at == '[') - (*at == ']');
        if (depth <= 0)
            return out > shapes ? intern_n(shapes, out - shapes) : NULL;
        if (g_ascii_isdigit(*at)) {
            out = g_stpcpy(out, out > shapes ? between : "");
            *out++ = *at;
            between = "";
        } else if (*at == '[') {
            between = ", ";
        } else if (!*between) {
            between = "×";
        }
    }
    return NULL;
}

static bool starts_with(const char *text, const char *end, const char *prefix) {
    return (size_t)(end - text) >= strlen(prefix) && !memcmp(text, prefix, strlen(prefix));
}

void host_ops_add(HostOps *host, const char *category, const char *text, size_t length) {
    const char *end = text + length;
    bool is_op = starts_with(category, end, "cpu_op") || starts_with(category, end, "Operator");
    if (!is_op && !starts_with(category, end, "cuda_") && !starts_with(category, end, "Runtime"))
        return;
    HostEvent event = {.thread = number_after("\"tid\"", text, end),
                       .start = number_after("\"ts\"", text, end)};
    event.end = event.start + number_after("\"dur\"", text, end);
    if (is_op) {
        event.name = name_in(text, end);
        event.dimensions = dimensions_in(text, end);
    } else {
        event.correlation = number_after("\"correlation\"", text, end);
    }
    bool is_step = event.name && g_str_has_prefix(event.name, "ProfilerStep#");
    if (has_value(event.thread + event.end + event.correlation) && is_op == !!event.name &&
        !is_step)
        array_push(host->events, &event);
}

void host_ops_add_kernel(HostOps *host, size_t index, double correlation) {
    if (has_value(correlation))
        array_push(host->kernels, &(Kernel){correlation, index});
}

/* An event comes before those within it, and an op before a call of the same times. */
static int compare_events(gconstpointer first, gconstpointer second) {
    const HostEvent *a = first, *b = second;
    if (a->thread != b->thread)
        return number_compare(a->thread, b->thread);
    if (a->start != b->start)
        return number_compare(a->start, b->start);
    return a->end != b->end ? number_compare(b->end, a->end) : !a->name - !b->name;
}

/* From each call's correlation id to its op. */
static GHashTable *ops_by_correlation(GArray *events) {
    GHashTable *ops = g_hash_table_new(number_hash, g_double_equal);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    array_sort(events, compare_events);
    ARRAY_FOREACH (HostEvent, event, events) {
        HostEvent *around = NULL;
        while (open->len && !around) {
            around = open->pdata[open->len - 1];
            if (around->thread != event->thread || around->end <= event->start) {
                around = NULL;
                g_ptr_array_set_size(open, (gint)open->len - 1);
            }
        }
        if (event->name)
            g_ptr_array_add(open, event);
        else if (around)
            g_hash_table_insert(ops, &event->correlation, around);
    }
    return ops;
}

void host_ops_finish(HostOps *host, Table *events, GHashTable *launches) {
    g_autoptr(GHashTable) ops = ops_by_correlation(host->events);
    ARRAY_FOREACH (const Kernel, kernel, host->kernels) {
        const HostEvent *op = g_hash_table_lookup(ops, &kernel->correlation);
        if (!op)
            continue;
        OpEvent *event = table_row(events, kernel->index);
        OpLaunch launch = *event->launch;
        launch.framework_op = op->name;
        launch.shapes = op->dimensions;
        event->launch = launches_keep(launches, &launch);
    }
}
