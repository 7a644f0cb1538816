/* Each device's share of the work: its own time, and how long the others wait for it. */
#include "analyses/ops/profile.h"

#include "base/number.h"

typedef struct {
    double ops, time_ns;
    double slowest_ops, lag_ns;
} Device;

typedef struct {
    GPtrArray *by_id; /* Device, or NULL */
    double compared_ops, skew_ns;
    GHashTable *lags_by_name; /* a short name to a GArray of each device's lag in nanoseconds */
} Devices;

static Device *device_of(const Devices *devices, const OpEvent *event) {
    if (event->device >= devices->by_id->len)
        g_ptr_array_set_size(devices->by_id, event->device + 1);
    if (!devices->by_id->pdata[event->device])
        devices->by_id->pdata[event->device] = g_memdup2(&(Device){.time_ns = NAN}, sizeof(Device));
    return devices->by_id->pdata[event->device];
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
static void add_skew(const OpProfile *profile, Devices *devices, const Op *op, double weight) {
    DeviceTimes times = op_device_times(profile, op, profile->on_kernel_time);
    if (times.timed < 2 || profile_name(profile, op->first->name)->role == OP_COLLECTIVE)
        return;
    double lag_ns = weight * MAX(times.most - times.mean, 0);
    int as_slow = 0;
    for (const OpEvent *event = op->first; event; event = next_device(profile, event))
        as_slow += profile_time(profile, event) == times.most;
    devices->compared_ops += weight;
    devices->skew_ns += lag_ns;
    if (lag_ns > 0)
        add_lag(devices, profile_name(profile, op->first->name)->short_name, times.slowest->device,
                lag_ns);
    if (as_slow == 1) {
        device_of(devices, times.slowest)->slowest_ops += weight;
        device_of(devices, times.slowest)->lag_ns += lag_ns;
    }
}

static void add_op(const OpProfile *profile, Devices *devices, const Op *op, double weight) {
    add_skew(profile, devices, op, weight);
    for (const OpEvent *event = op->first; event; event = next_device(profile, event)) {
        Device *device = device_of(devices, event);
        device->ops += weight;
        device->time_ns = add_present(device->time_ns, weight * profile_time(profile, event));
    }
}

static void add_row(OpProfile *profile, const Devices *devices, guint id) {
    const Device *device = devices->by_id->pdata[id];
    OpDevice *row = dataset_append(profile->computation->results, &op_devices_schema);
    row->source = profile->capture->source;
    row->device = id;
    row->ops = round(device->ops);
    row->total_us = device->time_ns / 1e3;
    if (devices->compared_ops > 0) {
        row->slowest_pct = 100 * (device->slowest_ops / devices->compared_ops);
        row->lag_us = device->lag_ns / 1e3;
    }
    profile->summary.devices = add_present(profile->summary.devices, 1);
}

static void add_skew_rows(const OpProfile *profile, const Devices *devices) {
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
    dataset_append_table(profile->computation->results, rows);
}

void profile_add_devices(OpProfile *profile) {
    g_autoptr(GPtrArray) by_id = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) lags =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Devices devices = {.by_id = by_id, .lags_by_name = lags};
    ARRAY_FOREACH (const Pass, pass, profile->passes)
        for (guint i = 0; pass->weight > 0 && i < pass->ops->len; i++)
            add_op(profile, &devices, pass->ops->pdata[i], pass->weight);
    for (guint id = 0; id < by_id->len; id++)
        if (by_id->pdata[id])
            add_row(profile, &devices, id);
    add_skew_rows(profile, &devices);
    if (devices.compared_ops > 0)
        profile->summary.skew_us = devices.skew_ns / 1e3;
}
