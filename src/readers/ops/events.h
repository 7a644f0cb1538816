/* What the readers of op profiles share. */
#pragma once

#include "input/source.h"
#include "records/ops.h"

/* No op takes a day: such a duration comes from a counter that wrapped. */
#define LONGEST_DURATION_NS 86400e9

/* A capture whose ticks are nanoseconds. */
OpCapture *capture_new(const Source *source, const char *profiler);

/* An event with nothing measured yet. */
OpEvent event_at(const OpCapture *capture, OpEventKind kind, const char *name, long line);

/* Timestamps have more digits than a double holds, so they are counted from a file's first. */
typedef struct {
    bool is_set;
    guint64 first;
} TimeOrigin;

/* The timestamp `text`, which reads as `value`, less the origin; missing if `value` is. */
double origin_subtract(TimeOrigin *origin, const char *text, double value);

/* NO_STREAM unless `number` is a possible id. */
int stream_id(double number);

/* A set of the launches of one file, and its lasting copy of `launch`. */
GHashTable *launches_new(void);
const OpLaunch *launches_keep(GHashTable *launches, const OpLaunch *launch);

/* Takes `ts` and `dur`, in microseconds, from an event in Chrome's trace format. False if either is
 * missing or impossible. Two zeros stand for an event that was not timed. */
bool event_read_chrome_times(OpEvent *event, const Value *item, TimeOrigin *origin);

/* For a call that the profiler failed to time: it still counts as a call. */
void event_clear_times(OpEvent *event);
