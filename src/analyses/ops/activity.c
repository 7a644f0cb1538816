/* How long each device is busy and idle, and how much of its communication overlaps compute. */
#include "analyses/ops/schedule.h"

#include "base/number.h"
#include "table/format.h"

/* Of one device, in ticks, as the weighted sum over the passes. */
typedef struct {
    double span, busy, sum_of_calls, communication, overlap;
    bool is_partial;
} Activity;

static void add_overlap(const OpProfile *profile, const GPtrArray *calls, double weight,
                        Activity *activity) {
    Coverage compute = NO_COVERAGE, communication = NO_COVERAGE, either = NO_COVERAGE;
    POINTERS_FOREACH (const OpEvent, call, calls) {
        OpRole role = profile_name(profile, call->name)->role;
        if (role == OP_COPIES)
            continue;
        coverage_add(role == OP_COLLECTIVE ? &communication : &compute, call);
        coverage_add(&either, call);
    }
    activity->communication += weight * communication.length;
    activity->overlap += weight * fmax(0, compute.length + communication.length - either.length);
}

static void add_schedule(const OpProfile *profile, const DeviceSchedule *schedule, double weight,
                         Activity *activity) {
    Coverage busy = NO_COVERAGE;
    POINTERS_FOREACH (const OpEvent, call, schedule->calls) {
        coverage_add(&busy, call);
        activity->sum_of_calls += weight * (call->end - call->start);
    }
    activity->is_partial |= schedule->is_partial;
    activity->busy += weight * busy.length;
    activity->span =
        add_present(activity->span, weight * (schedule->span.end - schedule->span.start));
    /* A Tenstorrent op's firmware overlaps its neighbour's while it merely waits. */
    if (!profile->capture->in_lockstep)
        add_overlap(profile, schedule->calls, weight, activity);
}

/* Replays may carry the same time stamps, so a pass that joins several has no span. */
static bool has_one_clock(const Pass *pass) {
    const OpEvent *first = NULL;
    for (guint i = 0; i < pass->ops->len; i++) {
        const OpEvent *event = ((const Op *)pass->ops->pdata[i])->first;
        if (first && compare_passes(first, event) != 0)
            return false;
        first = event;
    }
    return true;
}

static void fill_device(const OpProfile *profile, const Activity *activity, bool has_span,
                        OpDevice *device) {
    if (activity->is_partial || !has_value(device->total_us))
        return;
    device->busy_us = ticks_to_us(profile, activity->busy);
    if (has_span) {
        device->span_us = ticks_to_us(profile, activity->span);
        device->idle_us = ticks_to_us(profile, MAX(activity->span - activity->busy, 0));
        device->busy_pct = 100 * ratio(activity->busy, activity->span);
    }
    if (activity->communication > 0) {
        device->communication_us = ticks_to_us(profile, activity->communication);
        device->overlap_pct = 100 * activity->overlap / activity->communication;
    }
}

/* Devices in lockstep do one job together, so the busiest stands for all; GPUs are added up. */
static void summarise(OpProfile *profile, const Rows *devices) {
    OpSummary *summary = &profile->summary;
    const OpDevice *busiest = rows_largest(devices, "busy_us");
    bool adds_up = !profile->capture->in_lockstep;
    summary->span_us = busiest->span_us;
    summary->busy_us = adds_up ? rows_sum(devices, "busy_us") : busiest->busy_us;
    summary->idle_us = adds_up ? rows_sum(devices, "idle_us") : busiest->idle_us;
    summary->busy_pct = 100 * ratio(summary->busy_us, summary->busy_us + summary->idle_us);
    summary->communication_us = rows_sum(devices, "communication_us");
    double overlap_us = NAN;
    ROWS_FOREACH (const OpDevice, device, devices)
        overlap_us = add_present(overlap_us, device->communication_us * device->overlap_pct / 100);
    summary->overlap_pct = 100 * ratio(overlap_us, summary->communication_us);
}

static void warn_of_firmware_overlap(const OpProfile *profile, const GArray *activities) {
    double worst = 0;
    ARRAY_FOREACH (const Activity, activity, activities)
        worst = fmax(worst, ratio(activity->sum_of_calls, activity->busy));
    if (profile->capture->in_lockstep && !profile->on_kernel_time && worst > OVERLAP_TOLERANCE)
        diag_warn(profile->computation->diagnostics, "op-overlap", profile_place(profile, 0),
                  "firmware spans overlap: their sum is %s more than the time that they cover, so "
                  "the total is too high; set ops.duration to kernel (--duration kernel)",
                  format_quantity(100 * (worst - 1), "%"));
}

void profile_add_activity(OpProfile *profile) {
    g_autoptr(Rows) devices = profile_rows(profile, &op_devices_schema);
    const OpDevice *highest = rows_largest(devices, "device");
    if (!highest)
        return;
    g_autoptr(GArray) activities = g_array_new(FALSE, TRUE, sizeof(Activity));
    g_array_set_size(activities, (guint)highest->device + 1);
    g_autoptr(GArray) schedules = NULL; /* of the last pass, in the end */
    bool has_span = true;
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        if (pass->weight == 0 || !pass->ops->len)
            continue;
        g_clear_pointer(&schedules, g_array_unref);
        schedules = schedules_of(profile, pass);
        has_span &= has_one_clock(pass);
        ARRAY_FOREACH (const DeviceSchedule, schedule, schedules)
            add_schedule(profile, schedule, pass->weight,
                         &g_array_index(activities, Activity, schedule->device));
    }
    warn_of_firmware_overlap(profile, activities);
    bool knows_all = true;
    ROWS_FOREACH (OpDevice, device, devices) {
        fill_device(profile, &g_array_index(activities, Activity, (guint)device->device), has_span,
                    device);
        knows_all &= has_value(device->busy_us);
    }
    if (knows_all)
        summarise(profile, devices);
    if (schedules && profile->summary.span_us > 0) {
        profile_add_gaps(profile, schedules);
        profile_add_timeline(profile, schedules);
    }
}
