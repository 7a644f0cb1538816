/* The longest times in which a device runs nothing, and the ops around them. */
#include "analyses/ops/schedule.h"

#include "base/number.h"

enum { MOST_GAPS = 20 };

typedef struct {
    const DeviceSchedule *schedule;
    const OpEvent *before, *after;
    double device_idle; /* in ticks */
} Gap;

static double gap_ticks(const Gap *gap) {
    return gap->after->start - gap->before->end;
}

/* `longest` stays sorted and short. */
static void keep_if_long(GArray *longest, const Gap *gap) {
    guint place = longest->len;
    while (place && gap_ticks(&g_array_index(longest, Gap, place - 1)) < gap_ticks(gap))
        place--;
    if (place == MOST_GAPS)
        return;
    g_array_insert_vals(longest, place, gap, 1);
    g_array_set_size(longest, MIN(longest->len, MOST_GAPS));
}

static void find_gaps(const DeviceSchedule *schedule, GArray *longest) {
    Coverage busy = NO_COVERAGE;
    const OpEvent *last_to_end = NULL;
    POINTERS_FOREACH (const OpEvent, call, schedule->calls) {
        if (last_to_end && call->start > last_to_end->end)
            keep_if_long(longest,
                         &(Gap){.schedule = schedule, .before = last_to_end, .after = call});
        if (!last_to_end || call->end > last_to_end->end)
            last_to_end = call;
        coverage_add(&busy, call);
    }
    ARRAY_FOREACH (Gap, gap, longest)
        if (gap->schedule == schedule)
            gap->device_idle = schedule->span.end - schedule->span.start - busy.length;
}

void profile_add_gaps(const OpProfile *profile, const GArray *schedules) {
    g_autoptr(GArray) longest = array_new(Gap);
    ARRAY_FOREACH (const DeviceSchedule, schedule, schedules) {
        find_gaps(schedule, longest);
        if (profile->capture->in_lockstep)
            break; /* the others have the same gaps */
    }
    double rank = 0;
    ARRAY_FOREACH (const Gap, gap, longest) {
        OpGap row = {.source = profile->capture->source,
                     .rank = ++rank,
                     .device = gap->schedule->device,
                     .start_us = ticks_to_us(profile, gap->before->end - gap->schedule->span.start),
                     .gap_us = ticks_to_us(profile, gap_ticks(gap)),
                     .idle_pct = 100 * ratio(gap_ticks(gap), gap->device_idle),
                     .before = profile_name(profile, gap->before->name)->short_name,
                     .after = profile_name(profile, gap->after->name)->short_name,
                     .line = gap->after->line};
        dataset_append_copy(profile->computation->results, &op_gaps_schema, &row);
    }
}
