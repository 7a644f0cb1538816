/* Each stream's work over time. Ops too short to see are joined into bars that are as long as
 * their sum, so that the bars cover the same share of the span as the ops do. */
#include "analyses/ops/schedule.h"

#include "base/keyed.h"
#include "base/number.h"

/* Below this busy share the work is hard to see, so a closer view is added. */
#define ZOOM_BELOW_PCT 10

enum { SLICES = 250, MOST_STREAMS = 12, ZOOM_FACTOR = 20 };
typedef enum { COMPUTE, COMMUNICATION, COPY, WORK_KINDS } Work;

typedef struct {
    const DeviceSchedule *schedule;
    int id;
    GPtrArray *calls; /* OpEvent, by start */
    Coverage busy;
} Stream;

static void stream_free(gpointer stream) {
    g_ptr_array_unref(((Stream *)stream)->calls);
    g_free(stream);
}

static void add_streams(const DeviceSchedule *schedule, GPtrArray *streams) {
    g_autoptr(Keyed) by_id = keyed_new(NULL);
    POINTERS_FOREACH (OpEvent, call, schedule->calls) {
        int id = call->launch->stream;
        Stream *stream =
            KEYED_GET(by_id, GINT_TO_POINTER(id), Stream, schedule, id, .busy = NO_COVERAGE);
        if (!stream->calls)
            stream->calls = g_ptr_array_new();
        g_ptr_array_add(stream->calls, call);
        coverage_add(&stream->busy, call);
    }
    g_ptr_array_extend(streams, by_id->items, NULL, NULL);
}

static int compare_busy_times(gconstpointer a, gconstpointer b) {
    return number_compare_falling((*(Stream *const *)a)->busy.length,
                                  (*(Stream *const *)b)->busy.length);
}

static double stream_number(const Stream *stream) {
    return stream->id == NO_STREAM ? NAN : (double)stream->id;
}

static void add_stream_row(const OpProfile *profile, const Stream *stream) {
    Interval span = stream->schedule->span;
    OpStream row = {.source = profile->capture->source,
                    .device = stream->schedule->device,
                    .stream = stream_number(stream),
                    .ops = stream->calls->len,
                    .busy_us = ticks_to_us(profile, stream->busy.length),
                    .busy_pct = 100 * ratio(stream->busy.length, span.end - span.start)};
    dataset_append_copy(profile->computation->results, &op_streams_schema, &row);
}

static Work work_of(const OpProfile *profile, const OpEvent *call) {
    switch (profile_name(profile, call->name)->role) {
    case OP_COLLECTIVE:
        return COMMUNICATION;
    case OP_COPIES:
        return COPY;
    default:
        return COMPUTE;
    }
}

/* Neighbouring calls of one stream. */
typedef struct {
    double start;
    struct {
        double ticks, ops;
        const OpEvent *longest;
    } work[WORK_KINDS];
} Slice;

static void add_bars(const OpProfile *profile, const Stream *stream, const Slice *slice,
                     bool zoomed) {
    static const char *const names[] = {WORK_COMPUTE, WORK_COMMUNICATION, WORK_COPY};
    double start = slice->start - stream->schedule->span.start;
    for (int i = 0; i < WORK_KINDS; i++) {
        if (!slice->work[i].longest)
            continue;
        OpTimelineBar bar = {.source = profile->capture->source,
                             .zoomed = zoomed,
                             .device = stream->schedule->device,
                             .stream = stream_number(stream),
                             .work = names[i],
                             .start_us = ticks_to_us(profile, start),
                             .end_us = ticks_to_us(profile, start + slice->work[i].ticks),
                             .ops = slice->work[i].ops,
                             .longest_op =
                                 profile_name(profile, slice->work[i].longest->name)->short_name};
        dataset_append_copy(profile->computation->results, &op_timeline_schema, &bar);
        start += slice->work[i].ticks;
    }
}

/* The bars of the calls that start within `window`. */
static void add_stream_bars(const OpProfile *profile, const Stream *stream, Interval window,
                            bool zoomed) {
    double slice_ticks = (window.end - window.start) / SLICES;
    Coverage busy = NO_COVERAGE;
    Slice slice = {.start = -INFINITY};
    POINTERS_FOREACH (const OpEvent, call, stream->calls) {
        if (call->start < window.start || call->start > window.end)
            continue;
        double ticks = coverage_add(&busy, call), start = busy.end - ticks;
        if (start >= slice.start + slice_ticks || ticks >= slice_ticks) {
            add_bars(profile, stream, &slice, zoomed);
            slice = (Slice){.start = start};
        }
        Work work = work_of(profile, call);
        const OpEvent *longest = slice.work[work].longest;
        slice.work[work].ticks += ticks;
        slice.work[work].ops++;
        if (!longest || call->end - call->start > longest->end - longest->start)
            slice.work[work].longest = call;
    }
    add_bars(profile, stream, &slice, zoomed);
}

/* Within a twentieth of the span, the calls of a device that have the most compute time. */
static Interval busiest_window(const OpProfile *profile, const DeviceSchedule *schedule) {
    double width = (schedule->span.end - schedule->span.start) / ZOOM_FACTOR;
    const OpEvent *const *calls = (const OpEvent *const *)schedule->calls->pdata;
    Interval best = {NAN, NAN};
    double ticks = 0, most_ticks = 0;
    for (guint first = 0, last = 0; last < schedule->calls->len; last++) {
        if (work_of(profile, calls[last]) == COMPUTE)
            ticks += calls[last]->end - calls[last]->start;
        for (; calls[last]->start - calls[first]->start > width; first++)
            if (work_of(profile, calls[first]) == COMPUTE)
                ticks -= calls[first]->end - calls[first]->start;
        if (ticks > most_ticks) {
            most_ticks = ticks;
            best = (Interval){calls[first]->start, calls[last]->end};
        }
    }
    return best;
}

void profile_add_timeline(const OpProfile *profile, const GArray *schedules) {
    g_autoptr(GPtrArray) streams = g_ptr_array_new_with_free_func(stream_free);
    ARRAY_FOREACH (const DeviceSchedule, schedule, schedules) {
        add_streams(schedule, streams);
        if (profile->capture->in_lockstep)
            break; /* the others run the same ops */
    }
    if (!streams->len)
        return;
    g_ptr_array_sort(streams, compare_busy_times);
    Interval window = {NAN, NAN};
    if (profile->summary.busy_pct < ZOOM_BELOW_PCT)
        window = busiest_window(profile, ((const Stream *)streams->pdata[0])->schedule);
    for (guint i = 0; i < streams->len; i++) {
        const Stream *stream = streams->pdata[i];
        add_stream_row(profile, stream);
        if (i < MOST_STREAMS)
            add_stream_bars(profile, stream, stream->schedule->span, false);
        if (i < MOST_STREAMS && has_value(window.start))
            add_stream_bars(profile, stream, window, true);
    }
}
