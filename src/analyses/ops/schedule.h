/* When the calls of one pass ran on each device. Times are in the capture's ticks. */
#pragma once

#include "analyses/ops/profile.h"
#include "stats/summary.h"

typedef struct {
    guint device;
    GPtrArray *calls; /* OpEvent: those with time stamps, by start; possibly none */
    bool is_partial;  /* some call has a duration but no time stamps */
    Interval span;    /* of all GPUs, which share a clock; a Tenstorrent device has its own */
} DeviceSchedule;

/* A GArray of DeviceSchedule, by device. */
GArray *schedules_of(const OpProfile *profile, const Pass *pass);

/* The length of a union of intervals that are added in the order of their starts. */
typedef struct {
    double length, end;
} Coverage;

#define NO_COVERAGE ((Coverage){0, -INFINITY})

/* Returns how much of the call was not covered yet. */
double coverage_add(Coverage *coverage, const OpEvent *call);

static inline double ticks_to_us(const OpProfile *profile, double ticks) {
    return ticks / profile->capture->ticks_per_ns / 1e3;
}

/* gaps.c and timeline.c */
void profile_add_gaps(const OpProfile *profile, const GArray *schedules);
void profile_add_timeline(const OpProfile *profile, const GArray *schedules);
