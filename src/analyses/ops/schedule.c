#include "analyses/ops/schedule.h"

#include "base/number.h"

static void clear_schedule(gpointer schedule) {
    g_clear_pointer(&((DeviceSchedule *)schedule)->calls, g_ptr_array_unref);
}

static void add_call(GArray *by_device, const OpEvent *call) {
    if (call->device >= by_device->len)
        g_array_set_size(by_device, call->device + 1);
    DeviceSchedule *schedule = &g_array_index(by_device, DeviceSchedule, call->device);
    if (!schedule->calls)
        *schedule = (DeviceSchedule){
            .device = call->device, .calls = g_ptr_array_new(), .span = {NAN, NAN}};
    if (call->end >= call->start) {
        g_ptr_array_add(schedule->calls, (gpointer)call);
        schedule->span.start = fmin(schedule->span.start, call->start);
        schedule->span.end = fmax(schedule->span.end, call->end);
    } else if (has_value(call->duration_ns)) {
        schedule->is_partial = true;
    }
}

static int compare_starts(gconstpointer a, gconstpointer b) {
    return number_compare((*(const OpEvent *const *)a)->start, (*(const OpEvent *const *)b)->start);
}

static void share_span(GArray *schedules) {
    Interval whole = {NAN, NAN};
    ARRAY_FOREACH (const DeviceSchedule, schedule, schedules)
        whole = (Interval){fmin(whole.start, schedule->span.start),
                           fmax(whole.end, schedule->span.end)};
    ARRAY_FOREACH (DeviceSchedule, schedule, schedules)
        schedule->span = whole;
}

GArray *schedules_of(const OpProfile *profile, const Pass *pass) {
    g_autoptr(GArray) by_device = g_array_new(FALSE, TRUE, sizeof(DeviceSchedule));
    POINTERS_FOREACH (const Op, op, pass->ops) {
        for (const OpEvent *call = op->first; call; call = next_device(profile, call))
            add_call(by_device, call);
    }
    GArray *schedules = array_new(DeviceSchedule);
    g_array_set_clear_func(schedules, clear_schedule);
    ARRAY_FOREACH (const DeviceSchedule, schedule, by_device) {
        if (schedule->calls) {
            sort_unless_sorted(schedule->calls, compare_starts);
            array_push(schedules, schedule);
        }
    }
    if (!profile->capture->in_lockstep)
        share_span(schedules);
    return schedules;
}

double coverage_add(Coverage *coverage, const OpEvent *call) {
    if (call->end <= coverage->end)
        return 0;
    double added = call->end - fmax(call->start, coverage->end);
    coverage->length += added;
    coverage->end = call->end;
    return added;
}
