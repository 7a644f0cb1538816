/* Each device's share of the work: its busy time, and how often the others wait for it. */
#include "analyses/ops/profile.h"

#include "base/number.h"
#include "stats/summary.h"
#include "table/format.h"

#define OVERLAP_TOLERANCE 1.05

typedef struct {
    double ops, time_ns;
    double span_ticks, busy_ticks; /* the sum of its ops' spans, and their union */
    bool lacks_span;
    double slowest_ops, lag_ns;
    GArray *spans; /* Interval, of the current pass */
} Device;

typedef struct {
    GPtrArray *by_id;  /* Device, or NULL */
    GPtrArray *in_use; /* Device: those with spans in the current pass */
    double compared_ops, skew_ns;
    GHashTable *lags_by_name; /* an own name to a GArray of each device's lag in nanoseconds */
} Devices;

static void device_free(gpointer data) {
    Device *device = data;
    if (device)
        g_array_unref(device->spans);
    g_free(device);
}

static Device *device_of(const Devices *devices, const OpEvent *event) {
    if (event->device >= devices->by_id->len)
        g_ptr_array_set_size(devices->by_id, event->device + 1);
    if (!devices->by_id->pdata[event->device])
        devices->by_id->pdata[event->device] =
            g_memdup2(&(Device){.time_ns = NAN, .spans = array_new(Interval)}, sizeof(Device));
    return devices->by_id->pdata[event->device];
}

static void add_event(const Profile *profile, Devices *devices, const OpEvent *event,
                      double weight) {
    Device *device = device_of(devices, event);
    device->ops += weight;
    device->time_ns = add_present(device->time_ns, weight * profile_time(profile, event));
    if (!(event->end >= event->start)) {
        device->lacks_span |= has_value(event->duration_ns);
        return;
    }
    if (!device->spans->len)
        g_ptr_array_add(devices->in_use, device);
    array_push(device->spans, &(Interval){event->start, event->end});
    device->span_ticks += weight * (event->end - event->start);
}

static void add_lag(const Devices *devices, const char *name, guint device, double lag_ns) {
    GArray *lags = g_hash_table_lookup(devices->lags_by_name, name);
    if (!lags) {
        lags = g_array_new(FALSE, TRUE, sizeof(double));
        g_hash_table_insert(devices->lags_by_name, (gpointer)name, lags);
    }
    g_array_set_size(lags, MAX(lags->len, device + 1));
    g_array_index(lags, double, device) += lag_ns;
}

/* In a collective the slowest device is the one that came first and waited, so it says nothing. */
static void add_skew(const Profile *profile, Devices *devices, const Op *op) {
    Spread spread = op_spread(profile, op, profile->on_kernel_time);
    if (spread.timed < 2 || profile_name(profile, op->first->name)->role == OP_COLLECTIVE)
        return;
    double lag_ns = op->weight * MAX(spread.most - spread.mean, 0);
    int as_slow = 0;
    for (const OpEvent *event = op->first; event; event = next_device(profile, event))
        as_slow += profile_time(profile, event) == spread.most;
    devices->compared_ops += op->weight;
    devices->skew_ns += lag_ns;
    if (lag_ns > 0)
        add_lag(devices, profile_name(profile, op->first->name)->own, spread.slowest->device,
                lag_ns);
    if (as_slow == 1) {
        device_of(devices, spread.slowest)->slowest_ops += op->weight;
        device_of(devices, spread.slowest)->lag_ns += lag_ns;
    }
}

/* Replays may carry the same timestamps, so spans are joined only within a pass. */
static void add_pass(const Profile *profile, Devices *devices, const Pass *pass) {
    for (guint i = 0; i < pass->ops->len; i++) {
        const Op *op = pass->ops->pdata[i];
        add_skew(profile, devices, op);
        for (const OpEvent *event = op->first; event; event = next_device(profile, event))
            add_event(profile, devices, event, op->weight);
    }
    for (guint i = 0; i < devices->in_use->len; i++) {
        Device *device = devices->in_use->pdata[i];
        device->busy_ticks +=
            pass->weight *
            stats_union_length((Interval *)(void *)device->spans->data, device->spans->len);
        g_array_set_size(device->spans, 0);
    }
    g_ptr_array_set_size(devices->in_use, 0);
}

static void add_row(const Profile *profile, const Devices *devices, guint id) {
    const Device *device = devices->by_id->pdata[id];
    bool has_spans = !device->lacks_span && has_value(device->time_ns);
    dataset_append_copy(
        profile->computation->results, &op_devices_schema,
        &(OpDevice){profile->capture->source, id, round(device->ops), device->time_ns / 1e3,
                    has_spans ? ratio(device->busy_ticks, profile->capture->ticks_per_ns) / 1e3
                              : NAN,
                    100 * ratio(device->slowest_ops, devices->compared_ops),
                    devices->compared_ops > 0 ? device->lag_ns / 1e3 : NAN});
}

static void add_skew_rows(const Profile *profile, const Devices *devices) {
    g_autoptr(Table) rows = table_new(&op_skew_schema);
    GHashTableIter names;
    gpointer name, value;
    g_hash_table_iter_init(&names, devices->lags_by_name);
    while (g_hash_table_iter_next(&names, &name, &value)) {
        const GArray *lags = value;
        OpSkew row = {.source = profile->capture->source, .name = name};
        for (guint id = 0; id < lags->len; id++) {
            double lag_us = g_array_index(lags, double, id) / 1e3;
            row.skew_us += lag_us;
            if (lag_us > row.device_lag_us) {
                row.device = id;
                row.device_lag_us = lag_us;
            }
        }
        table_append_copy(rows, &row);
    }
    table_sort(rows, "-skew_us name");
    TABLE_FOREACH (const OpSkew, row, rows)
        dataset_append_copy(profile->computation->results, &op_skew_schema, row);
}

static void warn_of_overlap(const Profile *profile, const Devices *devices) {
    double worst = 0;
    for (guint id = 0; id < devices->by_id->len; id++) {
        const Device *device = devices->by_id->pdata[id];
        worst = device ? fmax(worst, ratio(device->span_ticks, device->busy_ticks)) : worst;
    }
    if (profile->capture->in_lockstep && !profile->on_kernel_time && worst > OVERLAP_TOLERANCE)
        diag_warn(profile->computation->diagnostics, "op-overlap", profile_place(profile, 0),
                  "firmware spans overlap: their sum is %s more than the time that they cover, so "
                  "the total is too high; set ops.duration to kernel (--duration kernel)",
                  format_quantity(100 * (worst - 1), "%"));
}

static void summarise(Profile *profile, const Devices *devices) {
    g_autoptr(Rows) rows = profile_rows(profile, &op_devices_schema);
    size_t count = rows_length(rows);
    OpSummary *summary = &profile->summary;
    summary->devices = count ? (double)count : NAN;
    summary->skew_us = devices->compared_ops > 0 ? devices->skew_ns / 1e3 : NAN;
    if (count && rows_length(rows_keep_present(rows, "busy_us")) == count)
        summary->busy_us = profile->capture->in_lockstep
                               ? ((const OpDevice *)rows_largest(rows, "busy_us"))->busy_us
                               : rows_sum(rows, "busy_us");
}

void profile_add_devices(Profile *profile) {
    g_autoptr(GPtrArray) by_id = g_ptr_array_new_with_free_func(device_free);
    g_autoptr(GPtrArray) in_use = g_ptr_array_new();
    g_autoptr(GHashTable) lags =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Devices devices = {by_id, in_use, .lags_by_name = lags};
    ARRAY_FOREACH (const Pass, pass, profile->passes)
        if (pass->weight > 0)
            add_pass(profile, &devices, pass);
    for (guint id = 0; id < by_id->len; id++)
        if (by_id->pdata[id])
            add_row(profile, &devices, id);
    add_skew_rows(profile, &devices);
    warn_of_overlap(profile, &devices);
    summarise(profile, &devices);
}
