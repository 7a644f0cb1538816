/* Each op's time over its devices, and the op_times table. */
#include "analyses/ops/profile.h"

#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

DeviceTimes op_device_times(const OpProfile *profile, const Op *op, bool on_kernel_time) {
    DeviceTimes times = {
        .counted = NAN, .least = NAN, .mean = NAN, .most = NAN, .slowest = op->first};
    double sum = 0;
    for (const OpEvent *event = op->first; event; event = next_device(profile, event)) {
        double time = on_kernel_time ? event->kernel_ns : event->duration_ns;
        if (!has_value(time))
            continue;
        if (!times.timed++ || time > times.most) {
            times.most = time;
            times.slowest = event;
        }
        if (!(times.least < time))
            times.least = time;
        sum += time;
    }
    times.mean = ratio(sum, times.timed);
    times.counted = times.most;
    if (times.timed > 1 && profile_name(profile, op->first->name)->role == OP_COLLECTIVE) {
        const char *rule = setting_text(profile->computation->settings, "ops.collectives");
        if (text_equal(rule, "min"))
            times.counted = times.least;
        else if (text_equal(rule, "mean"))
            times.counted = times.mean;
    }
    return times;
}

double op_gap_ns(const OpProfile *profile, const Op *op) {
    double sum = 0, count = 0;
    for (const OpEvent *event = op->first; event; event = next_device(profile, event)) {
        sum += event->gap_ns > 0 ? event->gap_ns : 0;
        count += has_value(event->gap_ns);
    }
    return ratio(sum, count);
}

static void choose_duration(OpProfile *profile) {
    bool has_firmware = false, has_kernel = false;
    for (size_t i = 0; i < profile->event_count; i++) {
        const OpEvent *event = &profile->events[i];
        has_firmware |= event->kind == EVENT_DEVICE_OP && has_value(event->duration_ns);
        has_kernel |= has_value(event->kernel_ns);
    }
    bool wants_kernel = setting_is(profile->computation->settings, "ops.duration", "kernel");
    profile->is_timed = has_firmware || has_kernel;
    profile->on_kernel_time = has_kernel && (wants_kernel || !has_firmware);
    if (!profile->is_timed || !profile->capture->in_lockstep)
        return;
    profile->summary.duration = profile->on_kernel_time ? "kernel" : "fw";
    if (has_firmware != has_kernel)
        diag_note(profile->computation->diagnostics, "op-one-duration", profile_place(profile, 0),
                  "only the %s durations are filled in, so they are used",
                  has_kernel ? "kernel" : "firmware");
}

void profile_time_ops(OpProfile *profile) {
    choose_duration(profile);
    ARRAY_FOREACH (Op, op, profile->ops)
        op->time_ns = op_device_times(profile, op, profile->on_kernel_time).counted;
}

static const Samples *each_device_time(const OpProfile *profile, const Op *op) {
    if (op->devices < 2)
        return NULL;
    g_autofree double *times = g_new(double, op->devices);
    size_t count = 0;
    for (const OpEvent *event = op->first; event; event = next_device(profile, event))
        times[count++] = profile_time(profile, event) / 1e3;
    return samples_new(times, count);
}

static long first_line(const OpProfile *profile, const Op *op) {
    guint32 line = op->first->line;
    for (const OpEvent *event = op->first; event; event = next_device(profile, event))
        line = MIN(line, event->line);
    return line;
}

static void fill_time(const OpProfile *profile, const Op *op, const DeviceTimes *times,
                      OpTime *row) {
    static const char *const reasons[] = {[LEFT_OUT_FIRST] = SKIPPED_FIRST,
                                          [LEFT_OUT_LAST] = SKIPPED_LAST,
                                          [LEFT_OUT_NOT_REPLAYED] = "not replayed",
                                          [LEFT_OUT_INCOMPLETE] = "incomplete replay"};
    row->source = profile->capture->source;
    row->index = (double)(op - selection_start(profile));
    row->line = (double)first_line(profile, op);
    row->op = op->first->name;
    row->detail = op->first->launch->instance;
    row->time_us = op->time_ns / 1e3;
    row->min_us = times->least / 1e3;
    row->max_us = times->most / 1e3;
    row->included = !op->left_out;
    row->left_out = reasons[op->left_out];
    row->device = times->slowest->device;
    row->device_us = each_device_time(profile, op);
    row->gap_us = op_gap_ns(profile, op) / 1e3;
    if (op->first->launch->replay != NOT_REPLAYED) {
        row->trace = op->first->launch->trace;
        row->replay = op->first->launch->replay;
    }
}

/* Ops that a warning is about. */
typedef struct {
    double count;
    long line;
    GPtrArray *names; /* the first few */
} OpList;

static void list_op(OpList *list, const OpTime *row) {
    enum { MOST_NAMES = 100 };
    if (!list->count++)
        list->line = (long)row->line;
    if (list->names->len < MOST_NAMES && !g_ptr_array_find(list->names, row->op, NULL))
        g_ptr_array_add(list->names, (gpointer)row->op);
}

static void warn_of_ops(const OpProfile *profile, const OpList *list, const char *code,
                        const char *problem, const char *consequence) {
    if (list->count)
        diag_warn(profile->computation->diagnostics, code, profile_place(profile, list->line),
                  "%s %s (%s); %s", format_count(list->count, "op", "ops"), problem,
                  text_list(list->names, 5), consequence);
}

void profile_add_times(OpProfile *profile) {
    Table *table = dataset_table(profile->computation->results, &op_times_schema);
    g_autoptr(GPtrArray) uneven_names = g_ptr_array_new();
    g_autoptr(GPtrArray) untimed_names = g_ptr_array_new();
    OpList uneven = {.names = uneven_names}, untimed = {.names = untimed_names};
    for (Op *op = selection_start(profile); op < selection_end(profile); op++) {
        DeviceTimes times = op_device_times(profile, op, profile->on_kernel_time);
        OpTime *row = table_append(table);
        fill_time(profile, op, &times, row);
        matmul_fill_rates(profile, op, row);
        if (profile->capture->in_lockstep && op->devices < profile->summary.devices)
            list_op(&uneven, row);
        if (profile->is_timed && !op->left_out && times.timed < op->devices)
            list_op(&untimed, row);
    }
    warn_of_ops(profile, &uneven, "op-uneven-devices", "did not run on every device",
                "the devices are aligned by name, and an op counts for those that ran it");
    warn_of_ops(profile, &untimed, "op-missing-time",
                profile->capture->in_lockstep ? "had no time on some device"
                                              : "had no measured time",
                "totals and means have only the times that are there");
}
